"""Numbers that explain themselves."""

from collections.abc import Iterable
from math import prod

from msgspec import Struct

from rules.words import signed


class Part(Struct, frozen=True, array_like=True):
    amount: int
    source: str


class Factor(Struct, frozen=True, array_like=True):
    times: int
    over: int
    source: str


class Sum(Struct, frozen=True, omit_defaults=True):
    """Parts added up, then multiplied, rounded down once, and held at `least`."""

    parts: tuple[Part, ...]
    factors: tuple[Factor, ...] = ()
    least: int | None = 0

    @classmethod
    def of(cls, parts: Iterable[Part], factors: Iterable[Factor] = (), least: int | None = 0) -> "Sum":
        first, *rest = parts
        return cls((first, *(part for part in rest if part.amount)), tuple(factors), least)

    @property
    def _unbounded(self) -> int:
        added = sum(part.amount for part in self.parts)
        return added * prod(f.times for f in self.factors) // prod(f.over for f in self.factors)

    @property
    def total(self) -> int:
        total = self._unbounded
        return total if self.least is None else max(self.least, total)

    def __str__(self) -> str:
        first, *rest = self.parts
        text = " ".join([f"{first.amount} {first.source}", *(f"{signed(p.amount)} {p.source}" for p in rest)])
        if self.factors and rest:
            text = f"({text})"
        for factor in self.factors:
            text += f" × {factor.times / factor.over:g} {factor.source}"
        return text if self.total == self._unbounded else f"{text}, never below {self.least}"
