"""This module saves and restores backups. Each is a zip of a data folder on SQLite, from either database.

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

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from accounts.models import GUEST_KEY_PREFIX, User
from quests.models import Quest
from zurpg_site import disk_space, upgrades
from zurpg_site.backups import archives, replacing, rows, scratch
from zurpg_site.backups.archives import DATABASE, UPLOADS
from zurpg_site.backups.replacing import Summary
from zurpg_site.models import Upload

_LEAST_SHARING_FILE = 32_768  # bytes; a shorter one is left by a try that found no room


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
    with connection.cursor() as cursor:  # rows and not pages, in which what was deleted can still be read
        cursor.execute("VACUUM INTO %s", [str(folder / DATABASE)])
    copy_uploads()
    with closing(sqlite3.connect(folder / DATABASE)) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        for (table,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table.startswith(rows.LEFT_BEHIND):
                copy.execute(f'DELETE FROM "{table}"')


def _copy_postgresql(folder: Path) -> None:
    upgrades.refuse_if_newer()
    with rows.sqlite_at(folder / DATABASE) as copy, transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        models = rows.make_tables(copy, upgrades.applied())
        with transaction.atomic(using=copy):
            rows.replace(rows.site_models(models), source=connection.alias, target=copy)
        if Upload._meta.db_table in connection.introspection.table_names():
            for name, content in Upload.objects.values_list("name", "content").iterator(20):
                (file := folder / UPLOADS / name).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)


class NotReplaced(CommandError):
    """Signals that the file holds a backup that the new one is no successor to."""


def _refuse_to_replace(file: Path, new: Summary, folder: Path) -> None:
    if not (earlier := archives.database_of(file, folder / "earlier")):
        return
    old = replacing.summary_of(*earlier)
    shutil.rmtree(folder / "earlier")
    if why := replacing.why_not(new, old):
        raise NotReplaced(
            f"{file} {why}, so it was left alone. It holds {old}{f', from {old.source}' if old.source else ''}, "
            f"and {new.source} holds {new}. Check ZURPG_DATA and DATABASE_URL. "
            "If they are right, as after a restore, name another file or move that one away."
        )


def _connect_even_without_room() -> None:
    """Lets SQLite open on a full disk, by not sharing the database.

    The first to open it makes a file by which others share it, and there may be no room for that.
    """
    sharing = settings.DATA_FOLDER / f"{DATABASE}-shm"
    is_shared = sharing.exists() and sharing.stat().st_size >= _LEAST_SHARING_FILE
    if not is_shared and disk_space.is_data_folder_full():
        options = connection.settings_dict["OPTIONS"]
        options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"


def back_up(file: Path) -> Summary:
    """Saves one moment of a running site. It needs room beside the file, and none in the data folder."""
    _connect_even_without_room()
    if not upgrades.applied():
        raise CommandError(f"There is no site to back up in {settings.DATABASE_PLACE}.")
    try:
        archives.refuse_to_overwrite(file)
        scratch.sweep_data_folder(settings.DATA_FOLDER)
        with scratch.folder_in(file.parent) as folder:
            if connection.vendor == "sqlite":
                _copy_sqlite(folder)
            else:
                _copy_postgresql(folder)
            summary = replacing.summary_of(folder / DATABASE, settings.DATABASE_PLACE)
            _refuse_to_replace(file, summary, folder)
            archives.pack(folder, file, summary.source)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        why = (
            "its disk is full"
            if disk_space.is_for_lack_of_room(error)
            else getattr(error, "strerror", None) or error
        )
        raise CommandError(f"{file} could not be written, and nothing was changed: {why}.") from None
    return summary


def _unused(folder: Path, stem: str) -> Path:
    """Returns a name that no backup has, since two starts can fall within one second."""
    taken = len([*folder.glob(f"{stem}*.zip")])
    return folder / (f"{stem}-{taken + 1}.zip" if taken else f"{stem}.zip")


@contextmanager
def around_upgrade() -> Iterator[Path | None]:
    """Backs up a site that is behind. An upgrade that fails keeps its one backup, however often it is tried."""
    folder, done = settings.DATA_FOLDER / "backups", len(upgrades.applied())
    unfinished = folder / "unfinished-upgrade"  # holds the backup's name, and how many migrations that has
    file = None
    if done and upgrades.is_behind():
        folder.mkdir(exist_ok=True)
        name, _, done_then = unfinished.read_text().partition(" ") if unfinished.exists() else ("", "", "")
        new_file = _unused(folder, f"before-upgrade-{datetime.now(UTC):%Y-%m-%d-%H%M%S}")
        file = folder / name if (folder / name).is_file() else new_file
        # Until a migration has gone through, the older release may have served the site since.
        if not file.exists() or done_then == str(done):
            try:
                back_up(file)
            except NotReplaced:  # an earlier database has been put back, and both are kept
                back_up(file := new_file)
            unfinished.write_text(f"{file.name} {done}")
    yield file
    unfinished.unlink(missing_ok=True)


def _migrate(folder: Path) -> None:
    variables = {
        **os.environ,
        "ZURPG_DATA": str(folder),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "zurpg_site.settings",
    }
    done = subprocess.run(
        [sys.executable, "-m", "zurpg_site", "migrate", "--skip-checks", "--without-backup"],
        env=variables,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: "))


def _refuse_if_used() -> None:
    tables = connection.introspection.table_names()
    # Not `User.objects`, which reads a column that an older site lacks.
    members = User._base_manager.exclude(name_key__startswith=GUEST_KEY_PREFIX)
    if any(found.model._meta.db_table in tables and found.exists() for found in (members, Quest.objects.all())):
        raise CommandError(
            f"There is already a site in {settings.DATABASE_PLACE}, and nothing was changed. "
            "Restore into an empty data folder or database."
        )


def restore(file: Path) -> Summary:
    _refuse_if_used()
    with scratch.folder_in(settings.DATA_FOLDER) as folder:
        archives.unpack(file, folder)
        _migrate(folder)
        call_command("migrate", interactive=False, verbosity=0, without_backup=True)
        try:
            with rows.sqlite_at(folder / DATABASE) as copy, transaction.atomic():
                if connection.vendor == "postgresql":  # or someone could sign up meanwhile
                    connection.cursor().execute(f"LOCK TABLE {User._meta.db_table}")
                _refuse_if_used()
                rows.replace(rows.site_models(), source=copy, target=connection.alias)
                for name, upload in _uploads(folder / UPLOADS).items():
                    default_storage.delete(name)  # as left by a restore that was cut off
                    with upload.open("rb") as content:
                        default_storage.save(name, File(content))
        except (DatabaseError, OSError) as error:
            raise CommandError(f"{file} could not be restored, and nothing was changed: {error}") from None
        return replacing.summary_of(folder / DATABASE, settings.DATABASE_PLACE)
