"""Defines sums that keep their parts, so that a number can explain itself."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import prod

from msgspec import Struct

from rules.words import signed


@cache
def ratio(times: float) -> tuple[int, int]:
    """Turns a multiplier into an exact fraction, so that 0.1 times 30 is 3 and 0.333 is a third."""
    return Fraction(times).limit_denominator(100).as_integer_ratio()


class Part(Struct, frozen=True, array_like=True):
    amount: int
    source: str


class Factor(Struct, frozen=True, array_like=True):
    times: int
    over: int
    source: str

    @classmethod
    def of(cls, times: float, source: str) -> "Factor":
        return cls(*ratio(times), source)


class Sum(Struct, frozen=True, omit_defaults=True):
    """Adds up parts, then multiplies, rounds down once, and holds the result between `least` and `most`."""

    parts: tuple[Part, ...]
    factors: tuple[Factor, ...] = ()
    least: int | None = 0
    most: Part | None = None

    @classmethod
    def of(cls, parts: Iterable[Part], factors: Iterable[Factor] = (), least: int | None = 0) -> "Sum":
        first, *rest = parts
        return cls((first, *[part for part in rest if part.amount]), tuple(factors), least)

    def plus(self, parts: Sequence[Part] = (), factors: Sequence[Factor] = (), caps: Sequence[Part] = ()) -> "Sum":
        if not (parts or factors or caps):
            return self
        most = min(filter(None, (self.most, *caps)), key=lambda cap: cap.amount) if caps else self.most
        return Sum((*self.parts, *[p for p in parts if p.amount]), (*self.factors, *factors), self.least, most)

    def unbounded(self, more: int = 0) -> int:
        for part in self.parts:
            more += part.amount
        if not self.factors:
            return more
        return more * prod([f.times for f in self.factors]) // prod([f.over for f in self.factors])

    def total_with(self, more: int = 0) -> int:
        """Returns the total as if there were one more part, of that size."""
        total = self.unbounded(more)
        if self.most and total > self.most.amount:
            total = self.most.amount
        return total if self.least is None or total > self.least else self.least

    @property
    def total(self) -> int:
        if self.factors or self.most:
            return self.total_with()
        total = 0
        for part in self.parts:
            total += part.amount
        return total if self.least is None or total > self.least else self.least

    def __str__(self) -> str:
        first, *rest = self.parts
        text = " ".join([f"{first.amount} {first.source}", *(f"{signed(p.amount)} {p.source}" for p in rest)])
        if self.factors and rest:
            text = f"({text})"
        for factor in self.factors:
            text += f" × {factor.times / factor.over:g} {factor.source}"
        if self.most and self.total < self.unbounded():
            return f"{text}, at most {self.most.amount} by {self.most.source}"
        return text if self.total == self.unbounded() else f"{text}, never below {self.least}"


class Budget(Struct, frozen=True):
    points: int
    spent: tuple[Part, ...]
    unit: str = ""

    @property
    def used(self) -> int:
        return sum(part.amount for part in self.spent)

    @property
    def left(self) -> int:
        return self.points - self.used
