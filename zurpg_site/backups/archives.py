"""This module packs and unpacks a backup: a zip of the database, the uploads, and a list of their checksums."""

import hashlib
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, is_zipfile

import msgspec
from django.core.management import CommandError

DATABASE, UPLOADS, CONTENTS = "zurpg.sqlite3", "uploads", "zurpg-backup.json"
FORMAT = 1
_LONGEST_CONTENTS = 100_000_000


class Contents(msgspec.Struct):
    format: int
    files: dict[str, str] = {}  # by name, the SHA-256
    source: str = ""  # the data folder or database that it was made from


class _Damaged(Exception):
    pass


_DAMAGE = (_Damaged, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def _checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def refuse_to_overwrite(file: Path) -> None:
    """Refuses a place where a backup cannot be written. An earlier backup may be replaced, and nothing else."""
    if file.is_dir():
        raise CommandError(f"{file} is a folder. Name a file, such as {file / 'zurpg.zip'}.")
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}.")
    if file.exists() and (file.stat().st_size or not file.is_file()):
        if file.is_file() and is_zipfile(file):
            with ZipFile(file) as archive:
                if CONTENTS in archive.namelist():
                    return
        raise CommandError(f"{file} exists and is not a backup, so it was left alone.")


def pack(folder: Path, file: Path, source: str) -> None:
    """Zips the folder into the file. Both must be on one disk."""
    files = [folder / DATABASE, *sorted(each for each in (folder / UPLOADS).rglob("*") if each.is_file())]
    named = {each.relative_to(folder).as_posix(): each for each in files}
    # Written aside and then moved, so that a failure leaves the last backup whole.
    with (draft := folder / "draft.zip").open("wb") as out:
        with ZipFile(out, "w") as archive:
            sums = {name: _checksum(each) for name, each in named.items()}
            archive.writestr(CONTENTS, msgspec.json.encode(Contents(FORMAT, sums, source)))
            for name, each in named.items():
                archive.write(each, name, ZIP_DEFLATED if name == DATABASE else ZIP_STORED)
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)


def _is_ours(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return name == DATABASE or (parts[:1] == (UPLOADS,) and ".." not in parts and not set(name) & set("\\:\0"))


def _contents(archive: ZipFile) -> Contents:
    if CONTENTS not in archive.namelist() or archive.getinfo(CONTENTS).file_size > _LONGEST_CONTENTS:
        raise _Damaged("it has no list of contents")
    contents = msgspec.json.decode(archive.read(CONTENTS), type=Contents)
    if contents.format != FORMAT:
        raise CommandError("That backup is from a newer ZURPG than this one. Install the newer one.")
    if DATABASE not in contents.files or not all(map(_is_ours, contents.files)):
        raise _Damaged("its list of contents is wrong")
    if missing := contents.files.keys() - set(archive.namelist()):
        raise _Damaged(f"{min(missing)} is missing")
    return contents


def database_of(file: Path, folder: Path) -> tuple[Path, str] | None:
    """Unpacks an earlier backup's database, and returns it with its source, or None if there is no such backup."""
    if not file.exists() or not file.stat().st_size:
        return None
    try:
        with ZipFile(file) as archive:
            source = _contents(archive).source
            return Path(archive.extract(DATABASE, folder)), source
    except _DAMAGE as error:
        raise CommandError(
            f"{file} is a damaged backup ({error}), so it was left alone. Delete it, or name another file."
        ) from None


def _extract(archive: ZipFile, folder: Path) -> None:
    contents = _contents(archive)
    if sum(archive.getinfo(name).file_size for name in contents.files) > shutil.disk_usage(folder).free:
        raise CommandError("The data folder's disk has too little room to unpack that backup.")
    for name, checksum in contents.files.items():
        if _checksum(Path(archive.extract(name, folder))) != checksum:
            raise _Damaged(f"{name} does not match its checksum")


def unpack(file: Path, folder: Path) -> None:
    with file.open("rb") as content:
        try:
            with ZipFile(content) as archive:
                _extract(archive, folder)
            with closing(sqlite3.connect(folder / DATABASE)) as database:
                if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                    raise _Damaged("its database is corrupt")
                database.execute("SELECT 1 FROM django_migrations")
        except (*_DAMAGE, OSError, sqlite3.Error) as error:
            raise CommandError(
                f"{file} is damaged or is not a ZURPG backup ({error}), and nothing was changed."
            ) from None
