"""python -m benchmarks.load [--quick] [--rate N] [--json]: what a player waits for, on a real server."""

import argparse
import asyncio
import json
import re
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from benchmarks.live.bots import Party, in_world
from benchmarks.live.pages import Page, fetch, first_visit_kb, times_as_long
from tests.server import Server

TABLES, A_SECOND = 100, 20
BEARABLE_MS = 250  # the p95 that `capacity` must stay under
WARM_UP = 10  # moves
SHORT_LOG, LONG_LOG = 200, 20_000


class Effort(NamedTuple):
    lone_moves: int
    load_seconds: int
    trial_seconds: int  # at each rate that the search for `capacity` tries
    halvings: int  # of the gap between a rate that held and one that did not
    page_samples: int


FULL, QUICK = Effort(1000, 120, 20, 4, 25), Effort(100, 10, 4, 2, 5)


@contextmanager
def new_server():
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), DJANGO_SETTINGS_MODULE="benchmarks.live.settings") as server,
    ):
        yield server


def p95_ms(moves):
    return quantiles((move.seconds for move in moves), n=20)[-1] * 1000


async def alone(party, count):
    moves = []
    for _ in range(WARM_UP + count):
        moves.append(await party.move())
        await asyncio.sleep(0.005)
    return moves[WARM_UP:]


async def spread_out(parties):
    """Every table begins in mid-battle. After this some are at each stage, so a short run meets them all."""
    for place, party in enumerate(parties):
        for _ in range(4 + place % 5):
            await party.move()


async def together(parties, seconds, rate):
    """On a fixed timetable: a move that starts late has its wait counted."""
    start, moves = perf_counter(), []

    async def play(place, party):
        for turn in range(place, seconds * rate, len(parties)):
            due = start + turn / rate
            await asyncio.sleep(due - perf_counter())
            late = max(0, perf_counter() - due)
            move = await party.move()
            moves.append(move._replace(seconds=late + move.seconds))

    await asyncio.gather(*(play(place, party) for place, party in enumerate(parties)))
    return moves


async def capacity(parties, effort):
    """Doubles the rate until the p95 is no longer bearable, and then halves the gap."""

    async def holds(rate):
        waited = p95_ms(await together(parties, effort.trial_seconds, rate))
        print(f"  at {rate} moves a second, the p95 is {waited:.0f} ms")
        return waited < BEARABLE_MS

    held, failed = 0, 2 * A_SECOND
    while await holds(failed):
        held, failed = failed, 2 * failed
    for _ in range(effort.halvings):
        rate = (held + failed) // 2
        if await holds(rate):
            held = rate
        else:
            failed = rate
    return held


def megabytes(server):
    """Of the server and its children together, each at its peak where the system says."""
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    total = 0
    for pid, parent, kilobytes in (map(int, row.split()) for row in listed.splitlines()):
        if server.process.pid in (pid, parent):
            status = Path(f"/proc/{pid}/status")
            total += int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1]) if status.exists() else kilobytes
    return total / 1024


def players_page(server, table):
    return Page(server.port, f"/tables/{table['table']}/", table["cookies"][1])


async def measure_tables(server, effort, rate):
    short, long, *tables = in_world(
        server, f"seat({TABLES + 2}, at_rest=2); world.lengthen(1, {SHORT_LOG}); world.lengthen(2, {LONG_LOG})"
    )
    long_log = times_as_long(players_page(server, long), players_page(server, short), 4 * effort.page_samples)
    print(f"A log of {LONG_LOG:,} lines opens in {long_log:.2f} times the time of {SHORT_LOG}")

    parties = [Party(server.port, **table) for table in tables]
    await parties[0].sit_down()
    buttons = median(move.seconds for move in await alone(parties[0], effort.lone_moves)) * 1000
    print(f"At a lone table, a move and the next player's buttons take {buttons:.1f} ms")
    while "data-mine" not in parties[0].screens[1].panels["actions"]:
        await parties[0].move()
    first_visit = first_visit_kb(players_page(server, tables[0]))
    print(f"A first visit, on one's turn in a battle, transfers {first_visit:.1f} kB")

    await asyncio.gather(*(party.sit_down() for party in parties[1:]))
    await spread_out(parties)
    loaded = await together(parties, effort.load_seconds, rate)
    between = sum(1 for move in loaded if not move.is_mid_battle)
    print(f"With {TABLES} tables and {rate} moves a second, the p95 is {p95_ms(loaded):.1f} ms")
    print(f"  {between} of those {len(loaded)} moves were a battle's start or end, a payout or a rest")
    most = await capacity(parties, effort)
    print(f"It holds {most} moves a second with a p95 under {BEARABLE_MS} ms")

    memory, stored = megabytes(server), in_world(server, "audit()")
    lost = sum(party.faults(stored) for party in parties) + len(stored["half_applied"])
    print(f"{sum(party.moves for party in parties)} moves: {lost} lines lost, repeated or out of order")
    print(f"The server's memory peaked at {memory:.0f} MB")
    for party in parties:
        party.leave()
    return {
        "buttons_ms": buttons,
        "buttons_p95_ms": p95_ms(loaded),
        "capacity": most,
        "lost": lost,
        "rss_mb": memory,
        "long_log_ratio": long_log,
        "first_visit_kb": first_visit,
    }


def big_site_ratio(effort):
    """The worst page, on a site with ten times the accounts, quests and entries."""
    with ExitStack() as stack:
        sites = []
        for times in (1, 10):
            server = stack.enter_context(new_server())
            pages = in_world(server, f"populate({times})")
            sites.append({name: Page(server.port, *where) for name, where in pages.items()})
        small, big = sites
        ratios = {name: times_as_long(big[name], small[name], effort.page_samples) for name in small}
        for name in sorted(ratios, key=ratios.get, reverse=True)[:3]:
            size = fetch(big[name]).size / fetch(small[name]).size
            print(f"On a big site, {name} takes {ratios[name]:.2f} times as long, and {size:.2f} times the bytes")
    return max(ratios.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer samples, and a rougher capacity")
    parser.add_argument("--rate", type=int, default=A_SECOND, help="moves a second, over all tables")
    parser.add_argument("--json", action="store_true", help="end with the figures as one JSON object")
    options = parser.parse_args()
    if options.rate < 1:
        parser.error("--rate must be at least 1")
    effort = QUICK if options.quick else FULL
    with new_server() as server:
        figures = asyncio.run(measure_tables(server, effort, options.rate))
    figures["big_site_ratio"] = big_site_ratio(effort)
    if options.json:
        print(json.dumps({name: round(figure, 3) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
