"""python -m benchmarks.crashes [--kills N] [--json]: SIGKILL in mid-play, and what is left afterwards."""

import argparse
import asyncio
import json
import re
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.live.bots import GONE, Party, Refused, Screen, in_world
from tests.server import Server

SETTINGS = {"ZURPG_POSTS_A_MINUTE": "0"}


async def play(party):
    """Battles, their payouts and rests, as fast as they will go."""
    while True:
        try:
            await party.in_step()
            await party.move()
        except (*GONE, Refused):  # it was played just before the kill, and the screens have yet to hear
            await asyncio.sleep(0.05)


async def chat(party, screen):
    """As the page does: what goes unanswered is sent again, with the same key."""
    for number in count():
        said = {"text": f"{party.table} says {number}", "key": f"k{number}"}
        while True:
            with suppress(*GONE):
                if await screen.post(path := f"/tables/{party.table}/say/", **said) == 204:
                    party.acknowledged.append((path, said, screen.last))
                    break
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.05)


def missing(parties, stored):
    """What was acknowledged, and is not there exactly once."""
    said, steps = Counter(stored["said"]), {(battle, number): sent for battle, number, sent in stored["steps"]}
    matched = Counter()
    for table, path, data, before in ((party.table, *each) for party in parties for each in party.acknowledged):
        battle = int(found[1]) if (found := re.search(r"/battles/(\d+)/", path)) else None
        if "text" in data:
            is_there = said[data["text"]] == 1
        elif "command" in data:
            sent, kept = json.loads(data["command"]), steps.get((battle, int(data["version"]) + 1))
            is_there = kept and all(kept[0].get(name) == value for name, value in sent.items() if value)
        elif battle:
            is_there = battle in stored["closed"]
        else:
            after = max(before, matched[table])  # a screen may not yet have heard of the one before
            matched[table], deed = next((each for each in stored["deeds"][str(table)] if each[0] > after), (0, ""))
            is_there = deed == path.split("/")[-2]
        if not is_there:
            yield f"{path} {data}"


async def measure(server, kills, tables=3):
    seated, chance = in_world(server, f"seat({tables})"), Random(1)
    parties = [Party(server.port, **table) for table in seated]
    for party in parties:
        await party.sit_down()
    talkers = [Screen(server.port, table["table"], table["cookies"][1]) for table in seated]
    doings = [asyncio.create_task(each) for each in (*map(play, parties), *map(chat, parties, talkers))]
    for _ in range(kills):
        before = [party.moves for party in parties]
        async with asyncio.timeout(60):  # every table is playing again, by itself
            while any(party.moves < moves + 3 for party, moves in zip(parties, before, strict=True)):
                await asyncio.sleep(0.01)
        await asyncio.sleep(chance.uniform(0, 0.5))
        server.kill()
        await asyncio.to_thread(server.start)
    for doing in doings:
        doing.cancel()
    for talker in talkers:
        talker.hang_up()
    await asyncio.sleep(1)  # what was cancelled may still be on its way
    stored = await asyncio.to_thread(in_world, server, "audit()")
    for party in parties:
        last = stored["lines"][str(party.table)][-1]
        for screen in party.screens:
            await screen.until(lambda each, last=last: each.last >= last)
        party.leave()
    return {
        "kills": kills,
        "acknowledged": sum(len(party.acknowledged) for party in parties),
        "payouts": len(stored["closed"]),
        "missing": list(missing(parties, stored)),
        "half_applied": stored["half_applied"],
        "lines_wrong_on_screens": sum(party.faults(stored) for party in parties),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--json", action="store_true", help="end with the figures as one JSON object")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Server(Path(folder), **SETTINGS) as server:
        figures = asyncio.run(measure(server, options.kills))
    for name, figure in figures.items():
        print(f"{name.replace('_', ' ').capitalize()}: {'none' if figure == [] else figure}")
    if options.json:
        print(json.dumps(figures))
    raise SystemExit(bool(figures["missing"] or figures["half_applied"] or figures["lines_wrong_on_screens"]))


if __name__ == "__main__":
    main()
