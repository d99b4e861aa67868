"""This module works out what each open page of a table is to be sent.

This is the hub's work in the database, off its event loop.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from tables.models import Table
from tables.projection import Projection
from tables.realtime import drawing
from tables.updates import Update, UpdateBuilder

T = TypeVar("T")

_workers = ThreadPoolExecutor(2, "delivery")


def _and_let_go(work: Callable[..., T], *arguments: object) -> T:
    try:
        return work(*arguments)
    finally:
        connection.close_if_unusable_or_obsolete()  # on PostgreSQL, back to the pool


async def with_database(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_workers, _and_let_go, work)


@dataclass(eq=False)
class Reader:
    """Says who reads one open page, and what it has been sent."""

    table_id: int
    user_id: int
    session_key: str
    password: str  # its hash, when the page connected
    after: int
    panels: dict[str, int] = field(default_factory=dict)  # a hash of each, as it was last sent


async def drawn_for(table_id: int, readers: list[Reader]) -> list[Update | None]:
    return await drawing.run(partial(_and_let_go, updates_for, table_id, readers))


def updates_for(table_id: int, readers: list[Reader]) -> list[Update | None]:
    """Returns each page's update, or None for whoever has lost their seat or signed out since they connected."""
    try:
        table = Table.objects.get(pk=table_id)
    except Table.DoesNotExist:
        return [None for _ in readers]
    # Seats are read after the table, so that whoever was removed before one of its lines does not get that line.
    seats = {user_id: seat for user_id, seat in table.seated.items() if seat.user.is_active}
    sessions = Session.objects.filter(
        pk__in=[each.session_key for each in readers], expire_date__gt=timezone.now()
    )
    signed_in = set(sessions.values_list("pk", flat=True))
    # Most of the options are under "More", which most turns never open. A page asks for them if it does.
    builder = UpdateBuilder(Projection(table), with_more=False)

    def update(reader: Reader) -> Update | None:
        seat = seats.get(reader.user_id)
        if not seat or seat.user.password != reader.password or reader.session_key not in signed_in:
            return None
        return builder.update(seat, reader.after, all_panels=not reader.panels)

    return [update(reader) for reader in readers]
