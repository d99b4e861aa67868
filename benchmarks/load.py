"""python -m benchmarks.load [--quick] [--rate N] [--json]: live tables against a bare POST, in one run."""

import argparse
import asyncio
import gzip
import json
import re
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urljoin, urlsplit

from benchmarks.live.bots import Party, in_world
from tests.server import Server

TABLES, A_SECOND = 100, 20
WARM_UP = 10
LOAD_SECONDS = 180
QUICK_SECONDS = 42  # the load of a quick run ends by then, and the audit follows
SHORT_LOG, LONG_LOG = 200, 20_000
_NEEDED = re.compile(r"""(?:src="|<link [^>]*href="|<use href="|(?:from|import) "|url\("?)([^")#]+)""")


def p95(moves, mid_battle=False):
    return quantiles((move.seconds for move in moves if move.is_mid_battle or not mid_battle), n=20)[-1]


async def alone(party, count):
    """The floor and the moves take turns, so that both meet the same machine."""
    floors, moves = [], []
    for _ in range(WARM_UP + count):
        floors.append(await party.ping())
        await asyncio.sleep(0.005)
        moves.append(await party.move())
        await asyncio.sleep(0.005)
    return median(floors[WARM_UP:]), moves[WARM_UP:]


async def together(parties, seconds, rate):
    """On a fixed timetable: a move that starts late has its wait counted."""
    start, moves = perf_counter(), []

    async def play(place, party):
        for turn in range(place, seconds * rate, len(parties)):
            due = start + turn / rate
            late = max(0, perf_counter() - due)
            await asyncio.sleep(due - perf_counter())
            move = await party.move()
            moves.append(move._replace(seconds=late + move.seconds, with_buttons=late + move.with_buttons))

    await asyncio.gather(*(play(place, party) for place, party in enumerate(parties)))
    return moves


def fetch(server, path, cookie):
    """The body, the bytes that it took on the wire, and the seconds."""
    connection, start = HTTPConnection("127.0.0.1", server.port), perf_counter()
    connection.request("GET", path, headers={"Cookie": f"zurpg_session={cookie}", "Accept-Encoding": "gzip"})
    response = connection.getresponse()
    body, seconds = response.read(), perf_counter() - start
    connection.close()
    if response.status != 200:
        raise SystemExit(f"{path} answered {response.status}")
    is_packed = response.headers["Content-Encoding"] == "gzip"
    return (gzip.decompress(body) if is_packed else body).decode(), len(body) + len(str(response.headers)), seconds


def first_visit(server, path, cookie):
    """The page, and every style, script and drawing that it names, or that those do."""
    sizes, waiting = {}, [path]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            text, sizes[path], _ = fetch(server, path, cookie)
            named = [] if "htmx" in path else _NEEDED.findall(text)
            if any(urlsplit(each).netloc for each in named):
                raise SystemExit(f"{path} names another host")
            waiting += [urljoin(path, each) for each in named]
    return sum(sizes.values()) / 1000


def long_log_ratio(server, short, long, times):
    def opening(table):
        return fetch(server, f"/tables/{table['table']}/", table["cookies"][1])[2]

    pairs = [(opening(short), opening(long)) for _ in range(times)]
    return median(pair[1] for pair in pairs) / median(pair[0] for pair in pairs)


def megabytes(server):
    """At its peak, where the system says."""
    status = Path(f"/proc/{server.process.pid}/status")
    if status.exists():
        return int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1]) / 1024
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024


async def measure(server, quick, rate, began):
    short, long, *tables = in_world(
        server, f"seat({TABLES + 2}, at_rest=2); world.lengthen(1, {SHORT_LOG}); world.lengthen(2, {LONG_LOG})"
    )
    figures = {"long_log_ratio": long_log_ratio(server, short, long, 25 if quick else 100)}
    print(f"A log of {LONG_LOG:,} lines opens in {figures['long_log_ratio']:.2f} times the time of {SHORT_LOG}")

    parties = [Party(server.port, **table) for table in tables]
    await parties[0].sit_down()
    floor, lone = await alone(parties[0], 100 if quick else 1000)
    attack, with_buttons = (median(move[n] for move in lone if move.is_attack) for n in (0, 1))
    figures["action_vs_floor"] = attack / floor
    print(f"An attack takes {attack * 1000:.1f} ms, {attack / floor:.2f} times the floor's {floor * 1000:.1f} ms")
    print(f"The next turn's buttons follow at {with_buttons * 1000:.1f} ms, {with_buttons / floor:.2f} times")
    while "data-mine" not in parties[0].screens[1].panels["actions"]:
        await parties[0].move()
    figures["first_visit_kb"] = first_visit(server, f"/tables/{tables[0]['table']}/", tables[0]["cookies"][1])
    print(f"A first visit, on one's turn in a battle, transfers {figures['first_visit_kb']:.1f} kB")

    await asyncio.gather(*(party.sit_down() for party in parties[1:]))
    seconds = max(3, int(began + QUICK_SECONDS - perf_counter())) if quick else LOAD_SECONDS
    loaded = await together(parties, seconds, rate)
    figures["loaded_vs_lone_p95"], figures["rss_mb"] = p95(loaded) / p95(lone), megabytes(server)
    stored = in_world(server, "audit()")
    figures["lost"] = sum(party.faults(stored) for party in parties) + len(stored["half_applied"])
    for words, mid_battle in (("moves in mid-battle", True), ("all moves", False)):
        one, many = (p95(each, mid_battle) * 1000 for each in (lone, loaded))
        print(f"p95 of {words}: {one:.1f} ms alone, and {many:.1f} ms with {TABLES} tables")
    one, many = (quantiles((move.with_buttons for move in each), n=20)[-1] * 1000 for each in (lone, loaded))
    print(f"p95 until the next turn's buttons: {one:.1f} ms alone, and {many:.1f} ms with {TABLES} tables")
    print(
        f"{len(loaded)} moves: {figures['lost']} lines lost, repeated or out of order; {figures['rss_mb']:.0f} MB"
    )
    for party in parties:
        party.leave()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer moves")
    parser.add_argument("--rate", type=int, default=A_SECOND, help="moves a second, over all tables")
    parser.add_argument("--json", action="store_true", help="end with the figures as one JSON object")
    options, began = parser.parse_args(), perf_counter()
    if options.rate < 1:
        parser.error("--rate must be at least 1")
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), DJANGO_SETTINGS_MODULE="benchmarks.live.settings") as server,
    ):
        figures = asyncio.run(measure(server, options.quick, options.rate, began))
    if options.json:
        print(json.dumps({name: round(figure, 3) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
