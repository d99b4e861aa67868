"""Copies a site's rows, ids and all, between two databases that are migrated alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections
from django.db.models import Model
from django.db.utils import ConnectionHandler

from zurpg_site import environment

# Sign-ins and lockouts stay behind, and so does what `zurpg_site` keeps in place of the data folder.
_APPS = ("accounts", "characters", "tables", "combat", "quests")
_AT_A_TIME = 500


def site_models() -> list[type[Model]]:
    return [model for app in _APPS for model in apps.get_app_config(app).get_models(include_auto_created=True)]


@contextmanager
def sqlite_at(file: Path) -> Iterator[str]:
    database, alias = environment.sqlite(file), "copy"
    connections[alias] = ConnectionHandler({"default": database, alias: database})[alias]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def replace(*, source: str, target: str) -> None:
    """Needs a transaction on the target, at whose end the foreign keys are checked."""
    to, quote = connections[target], connections[target].ops.quote_name
    with to.cursor() as cursor:
        for model in site_models():
            table, fields = quote(model._meta.db_table), model._meta.concrete_fields
            columns, marks = ", ".join(quote(str(each.column)) for each in fields), ", ".join(["%s"] * len(fields))
            cursor.execute(f"DELETE FROM {table}")
            found = (
                model._base_manager.using(source).order_by("pk").values_list(*(each.attname for each in fields))
            )
            left = found.iterator(_AT_A_TIME)
            # Not bulk_create, which would stamp each row with the time of the copy.
            while batch := list(islice(left, _AT_A_TIME)):
                cursor.executemany(
                    f"INSERT INTO {table} ({columns}) VALUES ({marks})",
                    [
                        [each.get_db_prep_save(value, to) for each, value in zip(fields, row, strict=True)]
                        for row in batch
                    ],
                )
        for statement in to.ops.sequence_reset_sql(no_style(), site_models()):
            cursor.execute(statement)
