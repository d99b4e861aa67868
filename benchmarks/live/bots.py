"""A table of six who read what their screens are sent, and press what it offers."""

import asyncio
import json
import re
from contextlib import suppress
from html import unescape
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

TOKEN = "t" * 32
GONE = (OSError, EOFError, WebSocketException)
_BUTTON = re.compile(r'<button [^>]*name="command" value="([^"]+)"[^>]*>(.*?)</button>', re.DOTALL)


class Timing(NamedTuple):
    seconds: float
    with_buttons: float
    is_attack: bool  # a player's
    is_mid_battle: bool  # and not a battle's start, last blow or payout, or a rest


class Refused(Exception):
    pass


def in_world(server, call):
    return json.loads(server.run(f"from benchmarks.live import world; world.{call}") or "null")


class Screen:
    """One person's page: a socket that reconnects as the real one does, and a connection for posts."""

    def __init__(self, port, table, session):
        self.port, self.table, self.cookie = port, table, f"zurpg_session={session}; csrftoken={TOKEN}"
        self.last, self.lines, self.panels, self.pings = 0, [], {}, 0
        self.heard_at, self.heard, self.is_live = 0.0, asyncio.Event(), False
        self.complete_at, self.is_complete = 0.0, False
        self._line, self._used_at = None, 0.0

    def _take(self, text, arrived_at):
        update = json.loads(text)
        self.heard_at = arrived_at if "ping" in update or update.get("lines") else self.heard_at
        if "panels" in update:
            self.complete_at, self.is_complete = arrived_at, "actions" in update["panels"]
        self.pings += "ping" in update
        self.lines += [number for number, _ in update.get("lines", ())]
        self.last = update.get("upto", self.last)
        self.panels |= update.get("panels", {})
        self.is_live = not update.get("more")
        self.heard.set()

    async def listen(self):
        options = {"origin": f"http://127.0.0.1:{self.port}", "additional_headers": {"Cookie": self.cookie}}
        while True:
            address = f"ws://127.0.0.1:{self.port}/tables/{self.table}/socket/?after={self.last}"
            with suppress(*GONE):
                async with connect(address, proxy=None, open_timeout=60, **options) as socket:
                    async for text in socket:
                        arrived_at = perf_counter()
                        await asyncio.sleep(0.002)  # real screens do not queue to read theirs
                        self._take(text, arrived_at)
            self.is_live = False
            self.hang_up()
            await asyncio.sleep(0.1)

    async def until(self, is_so):
        async with asyncio.timeout(60):
            while not is_so(self):
                self.heard.clear()
                await self.heard.wait()

    def hang_up(self):
        if self._line:
            self._line[1].close()
        self._line = None

    async def post(self, path, **data):
        if perf_counter() - self._used_at > 3:  # the server closes an idle connection after 5 seconds
            self.hang_up()
        reader, writer = self._line = self._line or await asyncio.open_connection("127.0.0.1", self.port)
        body = urlencode(data)
        head = f"Cookie: {self.cookie}\r\nX-CSRFToken: {TOKEN}\r\nX-Table-After: {self.last}\r\n"
        kind = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}"
        try:
            writer.write(f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{head}{kind}\r\n\r\n{body}".encode())
            answer = (await reader.readuntil(b"\r\n\r\n")).decode()
            length = re.search(r"(?i)content-length: (\d+)", answer)
            await reader.readexactly(int(length[1]) if length else 0)
        except GONE:
            self.hang_up()
            raise
        self._used_at = perf_counter()
        return int(answer.split()[1])


class Party:
    def __init__(self, port, *, table, quest, cookies, foes):
        self.table, self.quest, self.foes = table, quest, foes
        self.screens = [Screen(port, table, session) for session in cookies]
        self.dm, self.is_rested = self.screens[0], True
        self.moves, self.acknowledged = 0, []  # each as its path, its data, and the last line before it

    async def sit_down(self):
        self._listening = [asyncio.create_task(screen.listen()) for screen in self.screens]
        await self.in_step()

    def leave(self):
        for task, screen in zip(self._listening, self.screens, strict=True):
            task.cancel()
            screen.hang_up()

    async def in_step(self):
        for _ in range(2):
            for screen in self.screens:
                await screen.until(
                    lambda each: (
                        each.is_live and each.is_complete and each.last >= max(s.last for s in self.screens)
                    )
                )

    async def timed(self, screen, path, data, has_arrived):
        """Seconds from sending until the last screen has it, and until the next turn's buttons have followed."""
        start, before = perf_counter(), screen.last
        if (status := await screen.post(path, **data)) != 204:
            raise Refused(f"{path} answered {status} to {data}")
        self.acknowledged.append((path, data, before))
        self.is_rested |= path.endswith(("/rest/", "/respawn/"))
        self.moves += 1
        for each in self.screens:
            await each.until(lambda each: (has_arrived(each) and each.is_complete) or not each.is_live)
        return max(s.heard_at for s in self.screens) - start, max(s.complete_at for s in self.screens) - start

    async def ping(self):
        count = self.dm.pings + 1
        return (await self.timed(self.screens[1], f"/floor/{self.table}/", {}, lambda s: s.pings == count))[0]

    def _next(self):
        """Who presses what, and whether it is a player's attack."""
        mine = next((each for each in self.screens if "data-mine" in each.panels["actions"]), self.dm)
        html = mine.panels["actions"]
        if not (form := re.search(r'id="(?:turn|closing)"[^>]* action="([^"]+)"', html)):
            if not self.is_rested:
                way = "tools/respawn" if "Respawn" in html else "rest"
                return self.dm, f"/quests/{self.quest}/{way}/", {}, False
            return self.dm, f"/quests/{self.quest}/battles/", self.foes, False
        self.is_rested = False
        data = {"version": re.search(r'name="version" value="(\d+)"', html)[1]}
        if 'id="closing"' in html:
            return mine, form[1], data, False
        buttons = _BUTTON.findall(html)
        attacks = [command for command, label in buttons if "% hit" in label]
        attack = attacks and attacks[int(data["version"]) % len(attacks)]
        command = json.loads(unescape(attack or buttons[-1][0]))
        data["command"] = json.dumps(command | {"end_turn": True} if attack else command)
        return mine, form[1], data, bool(attack) and mine is not self.dm

    async def move(self):
        screen, path, data, is_attack = self._next()
        before = self.dm.last
        seconds = await self.timed(screen, path, data, lambda each: each.last > before)
        return Timing(*seconds, is_attack, "command" in data and 'id="turn"' in self.dm.panels["actions"])

    def faults(self, stored):
        """Lines that a screen lacks, has twice or has out of order, against the database's."""
        expected = stored["lines"][str(self.table)]
        return sum(
            abs(len(each.lines) - len(expected)) + sum(a != b for a, b in zip(each.lines, expected, strict=False))
            for each in self.screens
        )
