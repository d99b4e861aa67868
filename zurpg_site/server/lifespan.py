"""This module holds what each serving process does as it starts, and before it ends.

Not at exit: uvicorn ends a worker by raising its signal again, which skips Python's own cleaning up.
"""

import asyncio
import logging
from concurrent.futures import Executor

from django.db import DatabaseError, connection

from accounts.notices import mail
from combat.outages import watch
from tables.realtime import drawing
from tables.realtime.hub import hub
from tables.realtime.socket import Receive, Send

logger = logging.getLogger(__name__)


def _empty_the_write_ahead_log() -> None:
    """Empties SQLite's write-ahead log, after which `zurpg.sqlite3` is the whole database."""
    if connection.vendor != "sqlite":
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            is_held_up, _, _ = cursor.fetchone()
        if is_held_up:
            logger.warning("Another program is using the database, so zurpg.sqlite3-wal still holds some of it.")
    except DatabaseError as error:
        logger.warning("zurpg.sqlite3-wal still holds some of the database: %s", error)
    finally:
        connection.close()


def _finish(pages: Executor) -> None:
    pages.shutdown()  # waits for those that are being worked on, even if their readers have gone
    drawing.stop()
    mail.finish()
    _empty_the_write_ahead_log()


async def lifespan(pages: Executor, receive: Receive, send: Send) -> None:
    await receive()
    hub.start()
    watch.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(_finish, pages)
    await send({"type": "lifespan.shutdown.complete"})
