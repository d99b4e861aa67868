"""Defines the dice, which are passed in to the rules and told who rolls and why."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from rules.odds import successes


def successes_on(face: int) -> int:
    """Returns the successes on a face: a 5 to 9 is one, and a 10 is two (D1)."""
    return 2 if face == 10 else 1 if face >= 5 else 0


class Pool(Struct, frozen=True):
    """Holds a rolled handful of d10s."""

    faces: tuple[int, ...]
    successes: int

    @classmethod
    def of(cls, faces: tuple[int, ...]) -> "Pool":
        return cls(faces, sum(map(successes_on, faces)))


class Handful(Struct, frozen=True, forbid_unknown_fields=True):
    """Describes dice that are added up, such as an Initiative of 2d9."""

    count: Annotated[int, Meta(ge=1, le=20)] = 1
    sides: Annotated[int, Meta(ge=2, le=1000)] = 10

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


class Dice(Protocol):
    def roll(self, count: int, sides: int, *, who: str, why: str) -> tuple[int, ...]: ...

    def pool(self, size: int, *, who: str, why: str) -> Pool: ...


class Throw(Struct, frozen=True):
    who: str
    why: str
    sides: int
    faces: tuple[int, ...]


class RandomDice:
    """Rolls with the given source, and keeps every face for the record."""

    def __init__(self, source: Random) -> None:
        self.source = source
        self.throws: list[Throw] = []

    def roll(self, count: int, sides: int, *, who: str, why: str) -> tuple[int, ...]:
        faces = tuple(self.source.choices(range(1, sides + 1), k=count))
        self.throws.append(Throw(who, why, sides, faces))
        return faces

    def pool(self, size: int, *, who: str, why: str) -> Pool:
        return Pool.of(self.roll(size, 10, who=who, why=why))


@lru_cache(256)
def _thresholds(size: int) -> list[float]:
    return list(accumulate(successes(size)))[:-1]


class QuickDice:
    """Draws a pool's successes in one go, for simulations, with exactly the chances that its dice have."""

    def __init__(self, source: Random) -> None:
        self.source = source

    def roll(self, count: int, sides: int, *, who: str, why: str) -> tuple[int, ...]:
        return tuple([int(self.source.random() * sides) + 1 for _ in range(count)])

    def pool(self, size: int, *, who: str, why: str) -> Pool:
        return Pool((), bisect(_thresholds(size), self.source.random()))
