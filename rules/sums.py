"""Numbers that explain themselves."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import prod

from msgspec import Struct

from rules.words import signed


@cache
def ratio(times: float) -> tuple[int, int]:
    """Exactly, so that 0.1 times 30 is 3 and 0.333 is a third."""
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
    """Parts added up, then multiplied, rounded down once, and held between `least` and `most`."""

    parts: tuple[Part, ...]
    factors: tuple[Factor, ...] = ()
    least: int | None = 0
    most: Part | None = None

    @classmethod
    def of(cls, parts: Iterable[Part], factors: Iterable[Factor] = (), least: int | None = 0) -> "Sum":
        first, *rest = parts
        return cls((first, *(part for part in rest if part.amount)), tuple(factors), least)

    def plus(self, parts: Iterable[Part] = (), factors: Iterable[Factor] = (), caps: Iterable[Part] = ()) -> "Sum":
        most = min(filter(None, (self.most, *caps)), key=lambda cap: cap.amount, default=None)
        return Sum((*self.parts, *(p for p in parts if p.amount)), (*self.factors, *factors), self.least, most)

    @property
    def _unbounded(self) -> int:
        added = sum(part.amount for part in self.parts)
        return added * prod(f.times for f in self.factors) // prod(f.over for f in self.factors)

    @property
    def total(self) -> int:
        total = min(self._unbounded, self.most.amount) if self.most else self._unbounded
        return total if self.least is None else max(self.least, total)

    def __str__(self) -> str:
        first, *rest = self.parts
        text = " ".join([f"{first.amount} {first.source}", *(f"{signed(p.amount)} {p.source}" for p in rest)])
        if self.factors and rest:
            text = f"({text})"
        for factor in self.factors:
            text += f" × {factor.times / factor.over:g} {factor.source}"
        if self.most and self.total < self._unbounded:
            return f"{text}, at most {self.most.amount} by {self.most.source}"
        return text if self.total == self._unbounded else f"{text}, never below {self.least}"
