"""Plays whole battles on the real engine, with nobody at the table."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import Any

from msgspec import Struct

from rules.dice import Dice, QuickDice
from rules.game import PARTY, Entrant, Game, Opening, Viewer
from rules.refusal import Refusal

MOST_ROUNDS = 30  # a battle that is not over by then counts as undecided
MOST_COMMANDS = 3000
_ALL = Viewer(dm=True)


class Matchup(Struct, frozen=True):
    game: Game[Any, Any, Any]  # the rules themselves, since the process that plays it has no registry
    entrants: Sequence[Entrant]
    opening: Opening = Opening()


class Result(Struct, frozen=True):
    winner: str | None
    rounds: int
    had_a_death: bool
    battle: Any = None  # as it ended


def fight(
    game: Game[Any, Any, Any],
    matchup: Matchup,
    dice: Dice,
    choose: Callable[[Any], Any] | None = None,
    go_on: Callable[[], bool] | None = None,
) -> Result:
    battle, _ = game.start(matchup.entrants, dice, matchup.opening)
    choose, had_a_death = choose or game.choose, False
    for _ in range(MOST_COMMANDS):
        now = game.progress(battle)
        had_a_death = had_a_death or now.party_down > 0
        if now.winner or now.round > MOST_ROUNDS or (go_on and not go_on()):
            break
        game.apply(battle, choose(battle), _ALL, dice)
    return Result(now.winner, max(1, min(now.round, MOST_ROUNDS)), had_a_death, battle)


class Estimate(Struct, frozen=True):
    """Holds a chance, and the range that holds the true one 19 times in 20 (Wilson's interval)."""

    chance: float
    least: float
    most: float

    @classmethod
    def of(cls, count: int, trials: int) -> "Estimate":
        if not trials:
            return cls(0, 0, 1)
        z, seen = 1.96, count / trials
        middle, scale = seen + z * z / (2 * trials), 1 + z * z / trials
        spread = z * sqrt(seen * (1 - seen) / trials + z * z / (4 * trials * trials))
        return cls(seen, max(0, (middle - spread) / scale), min(1, (middle + spread) / scale))


class Stop(Struct, array_like=True):
    """Counts how parties fared at one step of a route (`rules.adventures.routes`)."""

    arrived: int = 0
    lost: int = 0  # there
    down: int = 0  # heroes, as they arrived
    left: dict[str, float] = {}  # the sum of the shares that they had of each pool
    phases: dict[int, int] = {}  # how often each began


class Tally(Struct, array_like=True):
    battles: int = 0
    wins: int = 0
    deaths: int = 0  # battles in which any of the party fell
    wipes: int = 0
    rounds: dict[int, int] = {}  # of those that were decided
    refusal: str = ""  # why the rules stopped a battle, the last time that they did
    stops: dict[int, Stop] = {}  # of a route, by their places in it

    @property
    def decided(self) -> int:
        return self.wins + self.wipes

    @property
    def undecided(self) -> int:
        return self.battles - self.decided

    def count(self, result: Result) -> None:
        self.battles += 1
        if result.winner == PARTY:
            self.wins += 1
        elif result.winner is not None:
            self.wipes += 1
        if result.had_a_death:
            self.deaths += 1
        if result.winner:
            self.rounds[result.rounds] = self.rounds.get(result.rounds, 0) + 1

    def round_at(self, share: float) -> int:
        """Returns the number of rounds within which this share of the decided battles ended."""
        lengths = sorted(length for length, count in self.rounds.items() for _ in range(count))
        return lengths[min(int(share * len(lengths)), len(lengths) - 1)] if lengths else 0


def add(tally: Tally, matchups: Sequence[Matchup], seed: int = 0, go_on: Callable[[], bool] | None = None) -> None:
    """Plays one more battle, taking the matchups in turn. The same seed and count give the same battle."""
    matchup, dice = matchups[tally.battles % len(matchups)], QuickDice(Random(seed * 1_000_003 + tally.battles))
    try:
        tally.count(fight(matchup.game, matchup, dice, go_on=go_on))
    except Refusal as refusal:  # abilities that set each other off without end, or a map with no room
        tally.count(Result(None, MOST_ROUNDS, False))
        tally.refusal = refusal.reason


def run(matchups: Sequence[Matchup], tally: Tally, battles: int, seed: int = 0) -> Tally:
    for _ in range(battles):
        add(tally, matchups, seed)
    return tally
