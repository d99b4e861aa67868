"""This module makes the folders in which a backup is put together or taken apart.

One that a killed command left is removed later.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_PREFIX, _LOCK = ".zurpg-scratch-", "in-use.lock"


def sweep(parent: Path) -> None:
    for lock in parent.glob(f"{_PREFIX}*/{_LOCK}"):
        with suppress(OSError):  # it is in use, or it is another user's
            with FileLock(lock, blocking=False):
                pass
            shutil.rmtree(lock.parent)


def sweep_data_folder(folder: Path) -> None:
    for each in (folder, folder / "backups"):
        sweep(each)
    for database in folder.glob("scratch-????????/zurpg.sqlite3"):  # as version 0.1.0 named them
        shutil.rmtree(database.parent, ignore_errors=True)


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """Makes a scratch folder there, since the system's own may be a small disk in memory."""
    sweep(parent)
    with TemporaryDirectory(prefix=_PREFIX, dir=parent) as folder, FileLock(Path(folder, _LOCK)):
        yield Path(folder).absolute()
