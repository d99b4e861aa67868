"""This module opens the folder that holds the database, uploads and the secret key."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

_PRIVATE = ("zurpg.sqlite3*", "secret_key", "uploads", "backups")
_OTHERS = 0o077


class DataFolderError(SystemExit):
    """Ends the program with one sentence and no traceback."""


def _make_private(folder: Path) -> None:
    """Closes what an earlier release, or a copy, left open to others. The folder itself may be shared."""
    for each in (found for pattern in _PRIVATE for found in folder.glob(pattern)):
        try:
            if os.name == "posix" and each.stat().st_mode & _OTHERS:
                for path in (*each.rglob("*"), each):
                    path.chmod(path.stat().st_mode & ~_OTHERS)
        except FileNotFoundError:  # SQLite's own files come and go
            continue
        except OSError as error:  # as on a disk that has no owners
            print(f"Other users may be able to read {each} ({str(error.strerror).lower()}).", file=sys.stderr)


def open_data_folder() -> Path:
    """Makes the folder if need be. From here on, whatever this process writes is for its user alone."""
    os.umask(_OTHERS)
    folder = Path(os.environ.get("ZURPG_DATA") or platformdirs.user_data_dir("zurpg", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror).lower()
        raise DataFolderError(
            f"ZURPG cannot write to its data folder {folder} ({why}); set ZURPG_DATA to a folder that it can."
        ) from None
    _make_private(folder)
    return folder


@contextmanager
def served_alone() -> Iterator[None]:
    """Refuses a second server: on SQLite, the players at one would not hear of moves at the other."""
    folder = open_data_folder()
    lock = FileLock(folder / "serving.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise DataFolderError(f"ZURPG is already running on {folder}; use that one, or stop it first.") from None
    except OSError as error:
        raise _not_ours(lock.lock_file, error) from None
    try:
        yield
    finally:
        lock.release()


def _not_ours(file: object, error: OSError) -> DataFolderError:
    why = str(error.strerror).lower()
    return DataFolderError(
        f"ZURPG cannot use {file} ({why}); the user who runs it must own all of its data folder."
    )


def keep_secret_key(folder: Path, key: str) -> None:
    # Written aside and then moved, so that a crash cannot leave half a key.
    handle, draft = tempfile.mkstemp(dir=folder)
    with os.fdopen(handle, "w") as out:
        out.write(key)
    Path(draft).replace(folder / "secret_key")


def secret_key(folder: Path) -> str:
    file = folder / "secret_key"
    try:
        if not file.exists() or not file.stat().st_size:
            keep_secret_key(folder, secrets.token_urlsafe(50))
        return file.read_text().strip()
    except OSError as error:
        raise _not_ours(file, error) from None
