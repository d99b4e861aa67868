"""What each open page of a table is to be sent. This is the hub's work in the database, off its event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from tables.models import Seat, Table
from tables.projection import Projection, Update

T = TypeVar("T")

_workers = ThreadPoolExecutor(2, "delivery")


async def with_database(work: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return work()
        finally:
            # Back to the pool. SQLite's stays open, or its last closing would fold the log in after every request.
            if connection.vendor != "sqlite":
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_workers, run)


@dataclass(eq=False)
class Listener:
    """One open page. Its outbox holds messages to send, or a code to close with."""

    table_id: int
    user_id: int
    session_key: str
    password: str  # its hash, when the page connected
    after: int
    panels: int | None = None  # a hash of the last that it was sent
    present: list[int] | None = None
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)


def updates_for(table_id: int, listeners: list[Listener]) -> list[Update | None]:
    """None for whoever has lost their seat or signed out since they connected."""
    projection = Projection(Table.objects.get(pk=table_id))
    seats = {
        s.user_id: s
        for s in Seat.objects.filter(table=table_id, user__is_active=True).select_related("user", "character")
    }
    sessions = Session.objects.filter(
        pk__in=[each.session_key for each in listeners], expire_date__gt=timezone.now()
    )
    signed_in = set(sessions.values_list("pk", flat=True))

    def update(listener: Listener) -> Update | None:
        seat = seats.get(listener.user_id)
        if not seat or listener.session_key not in signed_in or seat.user.password != listener.password:
            return None
        return projection.update(seat, listener.after, with_panels=listener.panels is None)

    return [update(listener) for listener in listeners]
