"""These models hold the secret key and uploads where machines share PostgreSQL.

On SQLite those are in the data folder.
"""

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
