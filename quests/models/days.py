"""This model lets one process at a time make a day's dungeon."""

from django.db import models


class Digging(models.Model):
    """Records that a process is making a day's dungeon. It lapses, in case that process has been killed."""

    day = models.DateField(unique=True)
    lapses_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"The making of the dungeon of {self.day}"
