"""A backup is a zip of a data folder on SQLite, whichever database it came from.

So a restore can upgrade an old one as any site is upgraded, aside, before it touches this site.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from quests.models import Quest
from zurpg_site import archives, rows
from zurpg_site.archives import DATABASE, UPLOADS
from zurpg_site.models import Upload


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _is_new() -> bool:
    return not MigrationExecutor(connection).loader.applied_migrations


def refuse_if_newer() -> None:
    loader = MigrationExecutor(connection).loader
    ours = {app for app, _ in loader.disk_migrations}
    if any(app in ours and (app, name) not in loader.disk_migrations for app, name in loader.applied_migrations):
        raise CommandError("That data is from a newer ZURPG than this one. Install the newer one.")


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    # Not the system's, which may be a small disk in memory.
    with TemporaryDirectory(prefix="scratch-", dir=settings.DATA_FOLDER) as folder:
        yield Path(folder)


def _migrate(folder: Path) -> None:
    variables = {
        **os.environ,
        "ZURPG_DATA": str(folder),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "zurpg_site.settings",
    }
    done = subprocess.run(
        [sys.executable, "-m", "zurpg_site", "migrate", "--skip-checks"],
        env=variables,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: "))


def _uploads(folder: Path) -> dict[str, Path]:
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}


def _copy_sqlite(folder: Path) -> None:
    def copy_uploads() -> None:
        for name, file in _uploads(Path(settings.MEDIA_ROOT)).items():
            if not (copy := folder / UPLOADS / name).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                with suppress(FileNotFoundError):
                    shutil.copyfile(file, copy)

    # Before and after, so that a picture which is replaced meanwhile is there for either moment.
    copy_uploads()
    connection.ensure_connection()
    with closing(sqlite3.connect(folder / DATABASE)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA secure_delete=ON")
        if "django_session" in connection.introspection.table_names():
            copy.execute("DELETE FROM django_session")
            copy.commit()
    copy_uploads()


def _copy_postgresql(folder: Path) -> None:
    refuse_if_newer()
    if is_behind():
        raise CommandError("The database is from an older ZURPG. Back it up with that one, or with pg_dump.")
    _migrate(folder)
    with rows.sqlite_at(folder / DATABASE) as copy, transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        with transaction.atomic(using=copy):
            rows.replace(source=connection.alias, target=copy)
        for upload in Upload.objects.iterator(20):
            (file := folder / UPLOADS / upload.name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(upload.content)


def back_up(file: Path) -> None:
    """One moment of the site, while it runs."""
    if _is_new():
        raise CommandError(f"There is no site to back up in {settings.DATABASE_PLACE}.")
    archives.refuse_to_overwrite(file)
    with _scratch_folder() as folder:
        (_copy_sqlite if connection.vendor == "sqlite" else _copy_postgresql)(folder)
        archives.pack(folder, file)


def before_upgrade() -> Path | None:
    if connection.vendor != "sqlite" or _is_new() or not is_behind():
        return None
    file = settings.DATA_FOLDER / "backups" / f"before-upgrade-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
    file.parent.mkdir(exist_ok=True)
    back_up(file)
    return Path(file)


def _refuse_if_used() -> None:
    tables = connection.introspection.table_names()
    if any(model._meta.db_table in tables and model._default_manager.exists() for model in (User, Quest)):
        raise CommandError(
            f"There is already a site in {settings.DATABASE_PLACE}, and nothing was changed. "
            "Restore into an empty data folder or database."
        )


def restore(file: Path) -> None:
    _refuse_if_used()
    with _scratch_folder() as folder:
        archives.unpack(file, folder)
        _migrate(folder)
        call_command("migrate", interactive=False, verbosity=0)
        stored = []
        try:
            with rows.sqlite_at(folder / DATABASE) as copy, transaction.atomic():
                if connection.vendor == "postgresql":  # or someone could sign up meanwhile
                    connection.cursor().execute(f"LOCK TABLE {User._meta.db_table}")
                _refuse_if_used()
                rows.replace(source=copy, target=connection.alias)
                for name, upload in _uploads(folder / UPLOADS).items():
                    default_storage.delete(name)  # as left by a restore that was cut off
                    with upload.open("rb") as content:
                        stored.append(default_storage.save(name, File(content)))
        except (DatabaseError, OSError) as error:
            for name in stored:
                default_storage.delete(name)
            raise CommandError(f"{file} could not be restored, and nothing was changed: {error}") from None
