"""Delivers a table's changes to the sockets that this process holds."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.utils import timezone

from tables.models import Seat, Table
from tables.projection import Projection, Update, encode

T = TypeVar("T")
logger = logging.getLogger(__name__)

BACKLOG = 64  # messages that a socket may fall behind before it is dropped; it then catches up by itself
TRY_AGAIN = 1013
NO_SEAT = 4403

_workers = ThreadPoolExecutor(2, "delivery")


async def with_database(work: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return work()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_workers, run)


@dataclass(eq=False)
class Listener:
    """One open page. Its outbox holds messages to send, or a code to close with."""

    table_id: int
    user_id: int
    session_key: str
    session_hash: str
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
        if not seat or listener.session_key not in signed_in:
            return None
        if seat.user.get_session_auth_hash() != listener.session_hash:  # the password has changed
            return None
        return projection.update(seat, listener.after, with_panels=listener.panels is None)

    return [update(listener) for listener in listeners]


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[int, set[Listener]] = {}
        self._pumps: dict[int, asyncio.Task[None]] = {}
        self._stale: set[int] = set()

    def join(self, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        self._listeners.setdefault(listener.table_id, set()).add(listener)
        self._wake(listener.table_id)

    def leave(self, listener: Listener) -> None:
        room = self._listeners.get(listener.table_id, set())
        room.discard(listener)
        if not room:
            self._listeners.pop(listener.table_id, None)
        self._wake(listener.table_id)

    def wake(self, table_id: int) -> None:
        """Says that a table has changed. Safe from any thread."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, table_id)

    def _wake(self, table_id: int) -> None:
        if table_id in self._listeners:
            self._stale.add(table_id)
            # One pump for each table keeps its updates in order.
            if table_id not in self._pumps:
                self._pumps[table_id] = asyncio.create_task(self._pump(table_id))

    async def _pump(self, table_id: int) -> None:
        try:
            while table_id in self._stale:
                self._stale.discard(table_id)
                await self._deliver(table_id, list(self._listeners.get(table_id, ())))
        finally:
            del self._pumps[table_id]

    async def _deliver(self, table_id: int, listeners: list[Listener]) -> None:
        try:
            updates = await with_database(lambda: updates_for(table_id, listeners))
        except Exception:
            logger.exception("Could not deliver table %s", table_id)
            for listener in listeners:
                self._drop(listener, TRY_AGAIN)
            return
        present = sorted({listener.user_id for listener in listeners})
        for listener, update in zip(listeners, updates, strict=True):
            if update is None:
                self._drop(listener, NO_SEAT)
            elif listener.outbox.qsize() >= BACKLOG:
                self._drop(listener, TRY_AGAIN)
            else:
                self._send(listener, update, present)

    def _send(self, listener: Listener, update: Update, present: list[int]) -> None:
        """Only what is news: an empty push would tell the table that someone has just whispered."""
        panels = hash(tuple(update.panels.values())) if update.panels else listener.panels
        if update.lines or update.more or (panels, present) != (listener.panels, listener.present):
            update.present = present if present != listener.present else None
            listener.after, listener.panels, listener.present = update.upto, panels, present
            listener.outbox.put_nowait(encode(update))
        if update.more:
            self._stale.add(listener.table_id)

    def _drop(self, listener: Listener, code: int) -> None:
        self.leave(listener)
        listener.outbox.put_nowait(code)


hub = Hub()
