"""This module simulates battles in the bench's process. It knows the rules, and no Django."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

from msgspec import Struct

from rules import simulation
from rules.simulation import Tally

SLICE = 0.7  # seconds
LONGEST_BATTLE = 8  # seconds; past that it counts as undecided
_AT_A_TIME = 8


class Arm(Struct):
    """Describes one thing that is being tried: its matchups, and how many battles to play."""

    name: str
    matchups: Sequence[Any]
    goal: int
    seed: int = 0
    add: Callable[[Tally, Any, int, Callable[[], bool]], None] = simulation.add  # plays one more of them


def work(arms: list[Arm], tallies: dict[str, Tally]) -> dict[str, Tally]:
    """Simulates battles for one slice of time, and returns the tallies.

    Whichever arm is furthest behind goes next, so a run that is cut short is still even.
    """
    start = monotonic()
    while monotonic() - start < SLICE and (behind := [a for a in arms if tallies[a.name].battles < a.goal]):
        arm = min(behind, key=lambda each: tallies[each.name].battles)
        for _ in range(min(_AT_A_TIME, arm.goal - tallies[arm.name].battles)):
            if monotonic() - start < SLICE:
                arm.add(tallies[arm.name], arm.matchups, arm.seed, lambda: monotonic() - start < LONGEST_BATTLE)
    return tallies
