"""Copies a site's rows, ids and all, between two databases that are migrated alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

from zurpg_site import environment

_APPS = ("accounts", "compendium", "characters", "tables", "combat", "adventures", "quests")
# The tables, by how their names begin, whose rows no backup holds: sign-ins, lockouts, the answers to recent
# forms, and what `zurpg_site` keeps in place of the data folder.
LEFT_BEHIND = ("django_session", "axes_", "accounts_receipt", "zurpg_site_")
_AT_A_TIME = 500


def site_models(among: Apps = apps) -> list[type[Model]]:
    labels = [*_APPS, *(game.rpartition(".")[2] for game in settings.GAMES)]
    return [
        model
        for model in among.get_models(include_auto_created=True)
        if model._meta.app_label in labels and not model._meta.db_table.startswith(LEFT_BEHIND)
    ]


@contextmanager
def sqlite_at(file: Path) -> Iterator[str]:
    database, alias = environment.sqlite(file), "copy"
    connections[alias] = ConnectionHandler({"default": database, alias: database})[alias]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def make_tables(target: str, migrations: list[tuple[str, str]]) -> Apps:
    """Gives an empty database the tables that those migrations leave, and returns the models as they were then.

    It runs none of them: one that changes rows would do so in the site's own database.
    """
    loader, recorder = MigrationLoader(None), MigrationRecorder(connections[target])
    models = loader.project_state([each for each in migrations if each in loader.graph.nodes]).apps
    with connections[target].schema_editor() as editor:  # one transaction, so it is done whole or not at all
        for model in models.get_models():
            editor.create_model(model)
        for app, name in migrations:
            recorder.record_applied(app, name)
    return models


def replace(models: list[type[Model]], *, source: str, target: str) -> None:
    """Replaces the target database's rows of these models with the source's.

    It needs a transaction on the target, at whose end the foreign keys are checked.
    """
    to, quote = connections[target], connections[target].ops.quote_name
    with to.cursor() as cursor:
        for model in models:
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
        for statement in to.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
