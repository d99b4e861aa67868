"""What is in the data folder on SQLite, and in the database where several machines must share it."""

from django.db import models


class SecretKey(models.Model):
    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"


class Upload(models.Model):
    name = models.TextField(unique=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
