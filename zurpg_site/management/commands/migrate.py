from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from characters.built_in import install_built_in
from zurpg_site import backups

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


class Command(migrate.Command):
    """Backs up an older SQLite site, migrates, and then brings the built-in compendium up to date."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with _one_machine_at_a_time():
            backups.refuse_if_newer()
            if file := backups.before_upgrade():
                self.stdout.write(f"The site is backed up in {file} before its upgrade.")
            super().handle(*args, **options)
            if not backups.is_behind():
                with transaction.atomic():
                    install_built_in()
