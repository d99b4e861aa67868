"""Saves many rows at once."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Model


def insert_all(rows: Sequence[Model]) -> None:
    """Inserts the rows and gives each its id, which `bulk_create` alone does not on SQLite before 3.35."""
    if rows and connection.features.can_return_rows_from_bulk_insert:
        type(rows[0])._base_manager.bulk_create(rows)
    else:
        for row in rows:
            row.save()
