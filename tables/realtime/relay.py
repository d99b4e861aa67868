"""On PostgreSQL, tells the other processes which table has changed, and who has it open here."""

import logging
import secrets
import time
from collections.abc import Callable, Iterable
from threading import Thread
from typing import Any

import msgspec
import psycopg
from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

CHANNEL = "zurpg_tables"
BEAT_SECONDS = 15
_RETRY_SECONDS = 0.5
_THIS_PROCESS = secrets.token_hex(6)
# A network that has silently gone must not hold the listener for ever.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}


class TableChanged(msgspec.Struct, array_like=True):
    """Tells other processes that a table has changed.

    It holds no news of play: whoever hears it reads the table.
    """

    table_id: int
    present: list[int] | None = None
    process: str = _THIS_PROCESS


def is_needed() -> bool:
    # Not from `connection`, which would make a new one in each task of the event loop.
    return "postgresql" in str(settings.DATABASES["default"]["ENGINE"])


def send(changes: Iterable[TableChanged]) -> None:
    """Sends the changes to the other processes. In a transaction, they go when it commits."""
    if is_needed() and (texts := [msgspec.json.encode(change).decode() for change in changes]):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, change) FROM unnest(%s::text[]) AS change", [CHANNEL, texts])


def _listen(hear: Callable[[TableChanged], None], catch_up: Callable[[], None], beat: Callable[[], None]) -> None:
    database: Any = connection
    was_lost = False
    while True:
        try:
            with psycopg.connect(**_KEEPALIVES | database.get_connection_params(), autocommit=True) as line:
                line.execute(f"LISTEN {CHANNEL}")
                if was_lost:
                    logger.warning("The database is back.")
                    database.pool.drain()  # its connections are dead too, and it would find that out slowly
                was_lost = False
                catch_up()  # on what was said while nobody listened
                while True:
                    for notice in line.notifies(timeout=BEAT_SECONDS):
                        if (
                            change := msgspec.json.decode(notice.payload, type=TableChanged)
                        ).process != _THIS_PROCESS:
                            hear(change)
                    beat()
        except (psycopg.Error, msgspec.DecodeError) as error:
            if not was_lost:
                logger.warning("Lost the database, and will keep trying: %s", str(error).partition("\n")[0])
            was_lost = True
            time.sleep(_RETRY_SECONDS)


def listen(hear: Callable[[TableChanged], None], catch_up: Callable[[], None], beat: Callable[[], None]) -> None:
    """Listens to other processes, and calls these on a thread of its own for as long as this process lives."""
    if is_needed():
        Thread(target=_listen, args=(hear, catch_up, beat), name="relay", daemon=True).start()
