"""Tells a full disk from other trouble."""

import errno
import sqlite3
import tempfile

import psycopg
from django.conf import settings
from django.db import connection

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_A_FEW_WRITES = 256 * 1024


def is_data_folder_full() -> bool:
    """Says whether the data folder's disk is full.

    It tries a write, since a quota does not show as a lack of free space. PostgreSQL keeps nothing there.
    """
    if connection.vendor != "sqlite":
        return False
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_FOLDER) as probe:
            probe.write(bytes(_A_FEW_WRITES))
    except OSError as error:
        return error.errno in _NO_ROOM
    return False


def is_for_lack_of_room(error: BaseException | None) -> bool:
    """Says whether a full disk caused the error.

    It looks at its causes too: Django wraps a database's errors, and a session's twice.
    """
    if error is None:
        return False
    if isinstance(error, psycopg.errors.DiskFull) or (isinstance(error, OSError) and error.errno in _NO_ROOM):
        return True
    if isinstance(error, sqlite3.OperationalError):  # which calls a quota an I/O error
        return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL or is_data_folder_full()
    return is_for_lack_of_room(error.__cause__ or error.__context__)
