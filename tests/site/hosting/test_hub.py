import asyncio
import json

import pytest

from tables.realtime import hub as hubs
from tables.realtime import relay, socket
from tables.realtime.delivery import Reader
from tables.updates import Update


@pytest.fixture
def table(monkeypatch):
    """The hub and real socket handlers, over a table whose log is just a count."""

    class Table:
        last, hub = 0, hubs.Hub()

        async def grow(self):
            self.last += 1
            self.hub.wake(1)
            await asyncio.sleep(0.002)

        def connect(self, user, send):
            self.hub.start()
            messages = iter([{"type": "websocket.connect"}])

            async def receive():
                return next(messages, None) or await asyncio.Future()

            return asyncio.create_task(socket.table_socket({"user": user}, receive, send))

    async def drawn_for(table_id, readers):
        return [
            Update(each.after, table.last, [(n + 1, "") for n in range(each.after, table.last)])
            for each in readers
        ]

    async def at_once(work):
        return work()

    table = Table()
    monkeypatch.setattr(hubs, "drawn_for", drawn_for)
    monkeypatch.setattr(relay, "is_needed", lambda: False)
    monkeypatch.setattr(socket, "hub", table.hub)
    monkeypatch.setattr(socket, "_admit", lambda scope: Reader(1, scope["user"], "", "", 0))
    for module in (hubs, socket):
        monkeypatch.setattr(module, "with_database", at_once)
    return table


def test_a_page_that_stops_reading_holds_up_nobody_and_is_let_go(table, monkeypatch):
    monkeypatch.setattr(socket, "HEARTBEAT_SECONDS", 0.5)
    heard, queued = [], []

    async def reading(message):
        heard.extend(number for number, _ in json.loads(message.get("text", "{}")).get("lines", []))

    async def stalled(message):
        if message["type"] == "websocket.send":
            await asyncio.Future()

    async def play():
        fine, stuck = table.connect(1, reading), table.connect(2, stalled)
        await asyncio.sleep(0.01)
        outbox = table.hub.rooms[1].listeners[1].outbox
        for _ in range(100):
            await table.grow()
            queued.append(outbox.qsize())
        await asyncio.wait_for(stuck, 20)
        fine.cancel()
        await asyncio.sleep(0.01)

    asyncio.run(play())
    assert (heard, max(queued), queued[-1], table.hub.rooms) == (list(range(1, 101)), hubs.BACKLOG, 1, {})


def test_one_page_too_many_closes_the_oldest(table):
    closed = []

    async def play():
        def page(number):
            async def send(message):
                closed.extend([number] * (message["type"] == "websocket.close"))

            return send

        pages = [table.connect(1, page(number)) for number in range(hubs.MOST_PAGES + 2)]
        await asyncio.wait_for(asyncio.gather(*pages[:2]), 20)

    asyncio.run(play())
    assert sorted(closed) == [0, 1]
