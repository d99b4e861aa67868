"""Delivers a table's changes to the sockets that this process holds."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from django.db import DatabaseError

from tables.realtime import relay
from tables.realtime.delivery import Reader, drawn_for, with_database
from tables.realtime.presence import Elsewhere
from tables.realtime.relay import TableChanged
from tables.updates import Update, encode

logger = logging.getLogger(__name__)

BACKLOG = 16  # messages that a socket may fall behind before it is dropped; it then catches up by itself
MOST_PAGES = 10  # of one user at one table; one more closes the oldest
TRY_AGAIN = 1013
NO_SEAT = 4403


@dataclass(eq=False)
class Listener:
    """Stands for one open page. Its outbox holds messages to send, or a code to close with."""

    reader: Reader
    present: list[int] | None = None
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)


@dataclass
class Room:
    table_id: int
    listeners: list[Listener] = field(default_factory=list)
    is_stale: bool = False
    pump: asyncio.Task[None] | None = None
    elsewhere: Elsewhere = field(default_factory=Elsewhere)
    announced: list[int] | None = None  # who the other processes think is here

    @property
    def here(self) -> list[int]:
        return sorted({listener.reader.user_id for listener in self.listeners})


class Writer:
    """Encodes updates. Most of a table is sent the same as its neighbour."""

    _last: tuple[Update | None, str] = None, ""

    def __call__(self, update: Update) -> str:
        if update != self._last[0]:
            self._last = update, encode(update)
        return self._last[1]


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self.rooms: dict[int, Room] = {}
        # By table, also where no page is open here: a POST may reach any process.
        self._heard: dict[int, Elsewhere] = {}
        self._beating: asyncio.Task[None] | None = None
        self._turns = asyncio.Semaphore(2)  # one table is being drawn, and the next is ready

    def soon(self, work: Callable[..., object], *arguments: object) -> None:
        """Runs the work on the hub's event loop. It may be called from any thread."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(work, *arguments)

    def wake(self, table_id: int) -> None:
        """Says that a table has changed. It is safe from any thread."""
        self.soon(self._wake, table_id)

    def _wake(self, table_id: int) -> None:
        if room := self.rooms.get(table_id):
            self._stir(room)

    def is_present(self, table_id: int, user_id: int) -> bool:
        """Says whether a user has the table open, here or at another process. It is safe from any thread."""
        if user_id in self._heard.get(table_id, Elsewhere()).together_with(()):
            return True
        listeners = room.listeners[:] if (room := self.rooms.get(table_id)) else []
        return any(user_id in (each.present or ()) for each in listeners)

    def start(self) -> None:
        """Starts listening to the other processes.

        Call it before any socket comes, because the relay is also what notices that the database has restarted.
        """
        self._loop = asyncio.get_running_loop()
        relay.listen(*(partial(self.soon, work) for work in (self._hear, self._catch_up, self._beat)))

    def join(self, listener: Listener) -> None:
        reader = listener.reader
        room = self.rooms.setdefault(reader.table_id, Room(reader.table_id))
        room.listeners.append(listener)
        for oldest in [each for each in room.listeners if each.reader.user_id == reader.user_id][:-MOST_PAGES]:
            self._drop(oldest, TRY_AGAIN)
        self._stir(room)

    def leave(self, listener: Listener) -> None:
        if (room := self.rooms.get(listener.reader.table_id)) and listener in room.listeners:
            room.listeners.remove(listener)
            self._stir(room)

    def _hear(self, change: TableChanged) -> None:
        if change.present is not None:
            self._heard.setdefault(change.table_id, Elsewhere()).hear(change.process, change.present)
        if not (room := self.rooms.get(change.table_id)):
            return
        before = room.elsewhere.together_with(())
        if change.present is not None and room.elsewhere.hear(change.process, change.present):
            room.announced = None
        if change.present is None or room.announced is None or before != room.elsewhere.together_with(()):
            self._stir(room)

    def _catch_up(self) -> None:
        for room in self.rooms.values():
            room.announced = None
            self._stir(room)

    def _beat(self) -> None:
        for elsewhere in self._heard.values():
            elsewhere.forget_the_silent()
        self._heard = {table: each for table, each in self._heard.items() if each.together_with(())}
        for room in self.rooms.values():
            if room.elsewhere.forget_the_silent():
                self._stir(room)
        self._beating = asyncio.create_task(self._announce(list(self.rooms.values())))

    async def _announce(self, rooms: list[Room]) -> None:
        for room in rooms:
            room.announced = room.here
        changes = [TableChanged(room.table_id, room.here) for room in rooms]
        with suppress(DatabaseError):  # the relay says it all again when the database is back
            await with_database(lambda: relay.send(changes))

    def _stir(self, room: Room) -> None:
        room.is_stale = True
        # One pump for each table keeps its updates in order.
        room.pump = room.pump or asyncio.create_task(self._pump(room))

    async def _pump(self, room: Room) -> None:
        try:
            while room.is_stale:
                await self._deliver(room)
                if relay.is_needed() and room.announced != room.here:
                    await self._announce([room])
        finally:
            room.pump = None
            if not room.listeners:
                del self.rooms[room.table_id]

    async def _deliver(self, room: Room) -> None:
        """Draws a table when its turn comes. That covers all that came while it queued, as after a restart."""
        try:
            async with self._turns:
                room.is_stale = False  # first, so that what comes later is drawn again
                listeners = room.listeners[:]
                updates = await drawn_for(room.table_id, [each.reader for each in listeners]) if listeners else []
            self._hand_out(room, listeners, updates)
        except Exception as error:
            is_a_fault = not isinstance(error, DatabaseError | BrokenExecutor)
            logger.error("Could not deliver table %s: %s", room.table_id, error, exc_info=is_a_fault)
            for listener in room.listeners[:]:
                self._drop(listener, TRY_AGAIN)

    def _hand_out(self, room: Room, listeners: list[Listener], updates: list[Update | None]) -> None:
        present = room.elsewhere.together_with(room.here)
        written = Writer()
        for listener, update in zip(listeners, updates, strict=True):
            if update is None:
                self._drop(listener, NO_SEAT)
            elif listener.outbox.qsize() >= BACKLOG:
                self._drop(listener, TRY_AGAIN)
            else:
                self._send(listener, update, present, written)
                room.is_stale |= update.more

    def _send(self, listener: Listener, update: Update, present: list[int], written: Writer) -> None:
        """Queues an update only if it is news: an empty push would tell the table that someone has whispered."""
        reader = listener.reader
        panels = reader.panels | {name: hash(html) for name, html in update.panels.items()}
        is_news = update.lines or update.revised or update.more
        if is_news or (panels, present) != (reader.panels, listener.present):
            update.present = present if present != listener.present else None
            reader.after, reader.panels, listener.present = update.upto, panels, present
            listener.outbox.put_nowait(written(update))

    def _drop(self, listener: Listener, code: int) -> None:
        self.leave(listener)
        while not listener.outbox.empty():
            listener.outbox.get_nowait()
        listener.outbox.put_nowait(code)


hub = Hub()
