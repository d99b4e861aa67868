"""Works out exact chances for pools of d10s (D1-D3)."""

from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from msgspec import Struct

Chances = tuple[float, ...]  # of each result, from 0 up


class Odds(Struct, frozen=True):
    """Holds what an attack will do to one target."""

    hit: float
    damage: float  # what it can expect to lose
    kill: float
    leaves_out: tuple[str, ...] = ()

    def in_words(self, of: str, fall: str) -> str:
        kill = f" · {percent(self.kill)} {fall}" if self.kill >= 0.005 else ""
        return f"{percent(self.hit)} hit · {self.damage:.1f} of {of}{kill}"


def percent(chance: float) -> str:
    """Writes a chance as a percentage. Only what is certain reads 0% or 100%."""
    rounded = round(100 * chance)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1 - 1e-12:
        return ">99%"
    return f"{rounded}%"


class Roller(NamedTuple):
    dice: int
    extra: int = 0  # successes
    takes_worse: bool = False  # of two rolls


@lru_cache(512)
def successes(dice: int) -> Chances:
    """Returns the chance of each number of successes.

    These are the coefficients of (4 + 5x + x²)ⁿ, each worked out from the two before it, in whole numbers.
    """
    ways, before, total = [4**dice], 0, 10**dice
    for k in range(2 * dice):
        ways.append((5 * (dice - k) * ways[k] + (2 * dice - k + 1) * before) // (4 * (k + 1)))
        before = ways[k]
    return tuple(each / total for each in ways)


@lru_cache(1024)
def results(roller: Roller) -> Chances:
    chances = successes(roller.dice)
    if roller.takes_worse:
        at_least = [*accumulate(reversed(chances))][::-1]
        chances = tuple(a * a - b * b for a, b in zip(at_least, [*at_least[1:], 0.0], strict=True))
    if roller.extra >= 0:
        return (0.0,) * roller.extra + chances
    return (sum(chances[: 1 - roller.extra]), *chances[1 - roller.extra :])


@lru_cache(1024)
def _below(roller: Roller) -> Chances:
    return (0.0, *accumulate(results(roller)))


def below(roller: Roller, result: int) -> float:
    chances = _below(roller)
    return 1.0 if result >= len(chances) - 1 else chances[max(0, result)]


def exactly(roller: Roller, result: int) -> float:
    chances = results(roller)
    return chances[result] if 0 <= result < len(chances) else 0.0


def _decided(attack: Roller, defence: Roller) -> float:
    """Returns the chance that a roll is no tie.

    A tie is rolled off, so every other result is that much likelier. Two empty pools are a miss.
    """
    return 1 - sum(map(mul, results(attack), results(defence))) if attack.dice or defence.dice else 1.0


def wins(attack: Roller, defence: Roller) -> float:
    mine, under = results(attack), _below(defence)
    decided = _decided(attack, defence)
    return min(1.0, (sum(map(mul, mine, under)) + sum(mine[len(under) :])) / decided) if decided > 1e-12 else 0.0


def hit_chance(attack_dice: int, defense_dice: int) -> float:
    """Returns the chance of a hit, with rolloffs and nothing else."""
    if min(attack_dice, defense_dice) < 0:
        raise ValueError("a pool has 0 or more dice")
    return wins(Roller(attack_dice), Roller(defense_dice))


@lru_cache(4096)
def margins(attack: Roller, defence: Roller) -> Chances:
    """Returns the chance of a hit by each margin. That of a miss is first."""
    mine, theirs, decided = results(attack), results(defence), max(_decided(attack, defence), 1e-12)
    hits = [sum(map(mul, mine[margin:], theirs)) / decided for margin in range(1, len(mine))]
    while hits and hits[-1] < 1e-15:
        hits.pop()
    return (max(0.0, 1 - sum(hits)), *hits)


def beats(roller: Roller, standing: int, in_a_rolloff: float) -> float:
    """Returns the chance that a new roll wins against one that stands."""
    return max(0.0, 1 - below(roller, standing + 1)) + exactly(roller, standing) * in_a_rolloff


def at_least(chances: list[float], needed: int) -> float:
    """Returns the chance that so many of these independent things happen."""
    counts = [1.0]
    for chance in chances:
        counts = [a * (1 - chance) + b * chance for a, b in zip([*counts, 0.0], [0.0, *counts], strict=True)]
    return sum(counts[needed:])
