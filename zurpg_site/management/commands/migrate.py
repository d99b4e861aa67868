"""This command is Django's `migrate`, which here also takes a backup and installs what comes with the site."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from adventures.built_in import install_adventures
from compendium.built_in import install_built_in
from quests.jobs.built_in import install_jobs
from zurpg_site import upgrades
from zurpg_site.backups import rows, saving

_LOCK = 0x5A55_5250  # any number, as long as every machine uses it


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])


def _make_tables_if_new() -> None:
    """Gives an empty database the latest tables at once, since running every migration takes many seconds."""
    if not connection.introspection.table_names():
        rows.make_tables(connection.alias, list(MigrationLoader(None).graph.nodes))


class Command(migrate.Command):
    """Backs up an older site, migrates, and then brings the built-in entries, adventures and jobs up to date."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--without-backup", action="store_true", help="Upgrades with no backup first.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with _one_machine_at_a_time():
            if not options["app_label"]:
                _make_tables_if_new()
            upgrades.refuse_if_newer()
            with nullcontext() if options["without_backup"] else saving.around_upgrade() as file:
                if file:
                    self.stdout.write(f"The site is backed up in {file} before its upgrade.")
                super().handle(*args, **options)
            if not upgrades.is_behind():
                with transaction.atomic():
                    install_built_in()
                    install_adventures()
                    install_jobs()
