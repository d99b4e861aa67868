"""This module works out what each open page of a table is to be sent.

This is the hub's work in the database, off its event loop.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from tables.models import Table
from tables.projection import Projection
from tables.updates import Update, UpdateBuilder

T = TypeVar("T")

_workers = ThreadPoolExecutor(2, "delivery")


async def with_database(work: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return work()
        finally:
            connection.close_if_unusable_or_obsolete()  # on PostgreSQL, back to the pool

    return await asyncio.get_running_loop().run_in_executor(_workers, run)


@dataclass(eq=False)
class Listener:
    """Stands for one open page. Its outbox holds messages to send, or a code to close with."""

    table_id: int
    user_id: int
    session_key: str
    password: str  # its hash, when the page connected
    after: int
    panels: dict[str, int] = field(default_factory=dict)  # a hash of each, as it was last sent
    present: list[int] | None = None
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)


def updates_for(table_id: int, listeners: list[Listener]) -> list[Update | None]:
    """Returns each page's update, or None for whoever has lost their seat or signed out since they connected."""
    if connection.vendor != "sqlite":
        return _read_updates(table_id, listeners)
    with connection.reading_in_turn():  # type: ignore[attr-defined]
        return _read_updates(table_id, listeners)


def _read_updates(table_id: int, listeners: list[Listener]) -> list[Update | None]:
    try:
        table = Table.objects.get(pk=table_id)
    except Table.DoesNotExist:
        return [None for _ in listeners]
    # Seats are read after the table, so that whoever was removed before one of its lines does not get that line.
    seats = {user_id: seat for user_id, seat in table.seated.items() if seat.user.is_active}
    sessions = Session.objects.filter(
        pk__in=[each.session_key for each in listeners], expire_date__gt=timezone.now()
    )
    signed_in = set(sessions.values_list("pk", flat=True))
    # Most of the options are under "More", which most turns never open. A page asks for them if it does.
    builder = UpdateBuilder(Projection(table), with_more=False)

    def update(listener: Listener) -> Update | None:
        seat = seats.get(listener.user_id)
        if not seat or seat.user.password != listener.password or listener.session_key not in signed_in:
            return None
        return builder.update(seat, listener.after, all_panels=not listener.panels)

    return [update(listener) for listener in listeners]
