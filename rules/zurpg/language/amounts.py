"""Defines the plain values of the language, and numbers that are read from the battle."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from msgspec import Meta

from rules.record import Record
from rules.zurpg.language.terms import Stat

MAX_NAME = 60
MAX_TEXT = 1000
MAX_MODIFIER = 99
KEY = r"^[a-z0-9-]{1,40}\Z"
DAMAGE_LINE = r"^([+-]?[0-9]{1,3}|[0-9]{1,3} neutral|halved|none)\Z"

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Key = Annotated[str, Meta(pattern=KEY)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Few = Annotated[int, Meta(ge=1, le=20)]
Signed = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Times = Annotated[float, Meta(ge=-10, le=10)]
Multiplier = Annotated[float, Meta(ge=0, le=10)]
Rounds = Annotated[int, Meta(ge=1, le=99)]
# A number of rounds (T5), or until the end of this turn, this round or the battle.
Lasts = Rounds | Literal["turn", "round", "battle"]


def read_damage_line(typed: str) -> str:
    """Turns a damage line as people write it into the form that an entry stores (H2)."""
    line = " ".join(typed.lower().replace("−", "-").replace("–", "-").split()).removesuffix(" damage")
    line = re.sub(r"^([+-]) ", r"\1", line)
    if not re.match(DAMAGE_LINE, line):
        raise ValueError(f"“{typed}” is not a damage line. Write +2, -1, 8, halved, none or 3 neutral.")
    return line


# "self" has the ability; "other" is its target, or the other party to what triggered it.

Whose = Literal["self", "other"]
Quantity = Literal[
    Stat,
    "hearts_left",
    "hearts_lost",
    "magic_left",
    "bleeding",
    "affinities",
    "side_size",
    "enemies",
    "stacks",
    "copies",
    "round",
    "amount",
    "damage_before_armor",
    "successes",
    "margin",
    "magic_cost",
]


class Measure(Record):
    """Stands for a number read from the battle: `of` times `times`, rounded toward zero, plus `plus`."""

    of: Quantity
    whose: Whose = "self"
    status: Key | None = None  # for "stacks"
    times: Times = 1
    plus: Signed = 0
    at_most: Count | None = None

    def __post_init__(self) -> None:
        if (self.of == "stacks") != (self.status is not None):
            raise ValueError("a count of stacks needs a status, and no other number takes one")


Amount = Annotated[int, Meta(ge=-9999, le=9999)] | Measure
