"""This module searches in the database.

What is stored and what is typed are both folded by `rules.words.folded`.
"""

from collections.abc import Sequence
from typing import Any

from django.db import models
from django.db.models import Q

from rules.words import folded


class FoldedField(models.TextField):  # type: ignore[type-arg]
    """Stores the folded text of the columns in `sources`.

    `save()` keeps it up to date, and `update()` does not.
    """

    def __init__(self, sources: Sequence[str], **options: Any) -> None:
        self.sources = sources
        super().__init__(**{"default": "", "editable": False, **options})

    def deconstruct(self) -> Any:
        name, path, arguments, options = super().deconstruct()
        return name, path, [self.sources, *arguments], options

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        text = folded(" ".join(getattr(model_instance, source) for source in self.sources))
        setattr(model_instance, self.attname, text)
        return text


def mentioning(words: str, *columns: str) -> Q:
    """Matches the rows that have each word in one of these folded columns."""
    found = Q()
    for word in folded(words).split():
        found &= Q(*((f"{column}__contains", word) for column in columns), _connector=Q.OR)
    return found
