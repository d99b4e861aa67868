"""A table of six who read what their screens are sent, and press what it offers."""

import asyncio
import json
import re
from contextlib import suppress
from html import unescape
from secrets import token_hex
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

TOKEN = "t" * 32
GONE = (OSError, EOFError, WebSocketException)
_BUTTON = re.compile(r'<button [^>]*name="command" value="([^"]+)"[^>]*>(.*?)</button>', re.DOTALL)


class Timing(NamedTuple):
    seconds: float  # from the POST until every screen has the move, and the next player their buttons
    is_mid_battle: bool  # and not a battle's start, last blow or payout, or a rest


class Refused(Exception):
    pass


def in_world(server, call):
    return json.loads(server.run(f"from benchmarks.live import world; world.{call}") or "null")


class Screen:
    """One person's page: a socket that reconnects as the real one does, and a connection for posts."""

    def __init__(self, port, table, session):
        self.port, self.table, self.cookie = port, table, f"zurpg_session={session}; csrftoken={TOKEN}"
        self.last, self.lines, self.panels = 0, [], {}
        self.heard_at, self.heard, self.is_live = 0.0, asyncio.Event(), False
        self._line, self._used_at = None, 0.0

    def _take(self, text, arrived_at):
        update = json.loads(text)
        if "lines" in update:
            self.heard_at = arrived_at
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
        body = urlencode({"key": token_hex(12), **data})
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
                    lambda each: each.is_live and each.panels and each.last >= max(s.last for s in self.screens)
                )

    async def timed(self, screen, path, data):
        start, before, newest = perf_counter(), screen.last, self.dm.last
        if (status := await screen.post(path, **data)) != 204:
            raise Refused(f"{path} answered {status} to {data}")
        self.acknowledged.append((path, data, before))
        self.is_rested |= path.endswith(("/rest/", "/respawn/"))
        self.moves += 1
        for each in self.screens:
            await each.until(lambda each: each.last > newest or not each.is_live)
        return max(s.heard_at for s in self.screens) - start

    def _next(self):
        """Who presses what."""
        mine = next((each for each in self.screens if "data-mine" in each.panels["actions"]), self.dm)
        html = mine.panels["actions"]
        if not (form := re.search(r'id="(?:turn|closing)"[^>]* action="([^"]+)"', html)):
            if not self.is_rested:
                way = "tools/respawn" if "Respawn" in html else "rest"
                return self.dm, f"/quests/{self.quest}/{way}/", {}
            return self.dm, f"/quests/{self.quest}/battles/", self.foes
        self.is_rested = False
        data = {"version": re.search(r'name="version" value="(\d+)"', html)[1]}
        if 'id="closing"' in html:
            return mine, form[1], data
        buttons = _BUTTON.findall(html)
        attacks = [command for command, label in buttons if "% hit" in label]
        attack = attacks and attacks[int(data["version"]) % len(attacks)]
        command = json.loads(unescape(attack or buttons[-1][0]))
        data["command"] = json.dumps(command | {"end_turn": True} if attack else command)
        return mine, form[1], data

    async def move(self):
        screen, path, data = self._next()
        seconds = await self.timed(screen, path, data)
        return Timing(seconds, "command" in data and 'id="turn"' in self.dm.panels["actions"])

    def faults(self, stored):
        """Lines that a screen lacks, has twice or has out of order, against the database's."""
        expected = stored["lines"][str(self.table)]
        return sum(
            abs(len(each.lines) - len(expected)) + sum(a != b for a, b in zip(each.lines, expected, strict=False))
            for each in self.screens
        )
