"""This module advances a run of the bench, one slice of time after another.

A run is carried by its page, which posts it back for each slice. Close the page, and it stops.
"""

import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from threading import Semaphore

import msgspec
from django.core import signing
from msgspec import Struct

from combat.bench import worker
from combat.bench.worker import Arm
from machine import processes
from rules.simulation import Estimate, Tally

MOST_SLICES = 60
LONGEST_WAIT = 60  # seconds, for one slice
_SALT = "combat.bench"
_queue = Semaphore(3)  # requests that may wait for the bench; any more are asked to come back


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), processes.work_in_the_background)


class Run(Struct):
    tallies: dict[str, Tally] = {}
    slices: int = 0
    was_busy: bool = False

    @classmethod
    def resumed(cls, token: str) -> "Run":
        try:
            return msgspec.json.decode(signing.loads(token, salt=_SALT), type=cls)
        except signing.BadSignature:
            return cls()

    @property
    def token(self) -> str:
        return signing.dumps(msgspec.json.encode(self).decode(), salt=_SALT, compress=True)

    def tally(self, arm: Arm) -> Tally:
        return self.tallies.setdefault(arm.name, Tally())

    def has_finished(self, arms: list[Arm]) -> bool:
        return self.slices >= MOST_SLICES or all(self.tally(arm).battles >= arm.goal for arm in arms)

    def advance(self, arms: list[Arm]) -> None:
        if self.has_finished(arms):
            return
        self.was_busy = not _queue.acquire(blocking=False)
        if self.was_busy:
            return
        try:
            work = _pool().submit(worker.work, arms, {arm.name: self.tally(arm) for arm in arms})
            self.tallies |= work.result(LONGEST_WAIT)
        except TimeoutError:  # its process gives way to everything else on the machine
            work.cancel()
            self.was_busy = True
        except BrokenExecutor:  # its process was killed; the next slice gets a new one
            _pool.cache_clear()
        finally:
            _queue.release()
        if not self.was_busy:
            self.slices += 1

    def progress(self, arms: list[Arm]) -> dict[str, object]:
        """Returns how far the run has come, as the context of `combat/bench/run.html`."""
        done, goal = sum(self.tally(arm).battles for arm in arms), sum(arm.goal for arm in arms)
        return {"run": self, "done": done, "goal": goal, "finished": self.has_finished(arms)}


def chances(tally: Tally) -> dict[str, Estimate]:
    counts = {"win": tally.wins, "death": tally.deaths, "wipe": tally.wipes}
    return {name: Estimate.of(count, tally.battles) for name, count in counts.items()}


def lengths(tally: Tally) -> dict[str, object]:
    """Returns a histogram of how many rounds the battles took, with its bars as percentages of its box."""
    longest, tallest = max([6, *tally.rounds]), max([1, *tally.rounds.values()])
    bars = [
        {
            "rounds": n,
            "x": 100 * (n - 1) / longest,
            "height": (height := 80 * tally.rounds.get(n, 0) / tallest),
            "y": 80 - height,
            "is_named": longest < 16 or n % 5 == 0,
        }
        for n in range(1, longest + 1)
    ]
    return {
        "bars": bars,
        "width": 100 / longest,
        **dict(zip(("short", "usual", "long"), map(tally.round_at, (0.1, 0.5, 0.9)), strict=True)),
    }
