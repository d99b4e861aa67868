"""This module checks how the database stands to this release's migrations."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder


def applied() -> list[tuple[str, str]]:
    return list(MigrationRecorder(connection).applied_migrations())


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_if_newer() -> None:
    loader = MigrationExecutor(connection).loader
    ours = {app for app, _ in loader.disk_migrations}
    if any(app in ours and (app, name) not in loader.disk_migrations for app, name in loader.applied_migrations):
        raise CommandError("That data is from a newer ZURPG than this one. Install the newer one.")


def no_site() -> str:
    return f"No site has been started in {settings.DATABASE_PLACE}; check ZURPG_DATA and DATABASE_URL."


def refuse_unless_current() -> None:
    if not applied():
        raise CommandError(no_site())
    refuse_if_newer()
    if is_behind():
        raise CommandError(
            f"The site in {settings.DATABASE_PLACE} is from an older ZURPG. Start it once, to upgrade it."
        )
