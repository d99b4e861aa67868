"""Defines the conditions that an ability may ask about the battle."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from rules.record import Record
from rules.zurpg.language.amounts import (
    Amount,
    Key,
    Measure,
    Name,
    Whose,
)
from rules.zurpg.language.terms import Affinity, Tag


class _Condition(Record, tag_field="is", tag=str.lower):
    pass


class Tagged(_Condition):
    """Asks whether what is happening has one of these tags."""

    tags: Annotated[tuple[Tag, ...], Meta(min_length=1)]


class Has(_Condition):
    status: Key
    who: Whose = "self"


class Compare(_Condition):
    value: Measure
    at_least: Amount | None = None
    at_most: Amount | None = None

    def __post_init__(self) -> None:
        if self.at_least is None and self.at_most is None:
            raise ValueError("a comparison needs “At least” or “At most”")


class State(_Condition):
    state: Literal["covering", "covered", "charging", "own_turn", "free_hand", "shield", "equipped"]
    who: Whose = "self"


class Attuned(_Condition):
    affinity: Affinity
    who: Whose = "self"


class Using(_Condition):
    """Asks whether what is happening comes from the entry with this name."""

    name: Name


class Either(_Condition):
    of: Annotated[tuple[Condition, ...], Meta(min_length=2)]


Condition = Tagged | Has | Compare | State | Attuned | Using | Either


class Guarded(Record, kw_only=True):
    """Applies if every condition in `when` holds, and none in `unless`."""

    when: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()
