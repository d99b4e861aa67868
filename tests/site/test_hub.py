import asyncio
import json

import pytest

from tables import hub as hubs
from tables import relay, right_of_way, socket
from tables.delivery import Courier, Listener, with_database
from tables.projection import Update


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

    def updates_for(_, listeners, move):
        return [
            Update(each.after, table.last, [(n + 1, "") for n in range(each.after, table.last)])
            for each in listeners
        ]

    async def at_once(work, gives_way=False):
        return work()

    table = Table()
    monkeypatch.setattr(Courier, "updates_for", updates_for)
    monkeypatch.setattr(relay, "is_needed", lambda: False)
    monkeypatch.setattr(socket, "hub", table.hub)
    monkeypatch.setattr(socket, "_admit", lambda scope: Listener(1, scope["user"], "", "", 0))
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


def test_buttons_give_way_to_a_move_but_not_for_ever(monkeypatch):
    done = []

    async def play():
        monkeypatch.setattr(right_of_way, "PATIENCE", 60)
        with right_of_way.taken():
            buttons = asyncio.create_task(with_database(lambda: done.append("buttons"), gives_way=True))
            await asyncio.sleep(0.05)
            await with_database(lambda: done.append("move"))
        await asyncio.wait_for(buttons, 20)
        monkeypatch.setattr(right_of_way, "PATIENCE", 0.01)
        with right_of_way.taken():
            await asyncio.wait_for(with_database(lambda: done.append("out of patience"), gives_way=True), 20)

    asyncio.run(play())
    assert done == ["move", "buttons", "out of patience"]
