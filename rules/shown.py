"""What every game hands to a page, in the same shape."""

from typing import Any, Literal

from msgspec import Struct

from rules.odds import Odds
from rules.record import Record
from rules.sums import Sum


class Rule(Record):
    """One paragraph of a card."""

    title: str
    text: str


class Chip(Struct, frozen=True):
    """Something in play on a fighter or the field: its name, its rule, and exactly when it ends."""

    kind: str
    key: str
    name: str
    rule: str
    ends: str = ""
    tint: str = ""
    removal: Any = None  # the command by which the DM takes it away
    anchor: str = ""  # its place on the rules page


class Aim(Struct, frozen=True):
    """One way to take an option: the command to send, and whom it reaches."""

    label: str
    command: Any
    fighters: tuple[str, ...] = ()
    hint: str = ""
    odds: Odds | None = None


class Stride(Struct, frozen=True, array_like=True):
    to: tuple[int, int]
    via: tuple[int, int]  # the square before it
    in_range: tuple[str, ...] | None  # who could be attacked from it; none if a path can only pass through


class Option(Struct, frozen=True):
    id: str
    name: str
    text: str
    aims: tuple[Aim, ...]
    why_not: str | None = None
    # Where a page puts it: in view, under "More", or in a place of its own.
    group: Literal["main", "more", "end", "answer", "move"] = "main"
    kind: str = "Support"
    magic: int = 0
    stat: str = ""
    pool: Sum | None = None
    copies: int = 1
    pick: int = 1  # how many of its aims' targets one command may name
    completes_turn: bool = False  # an attack, or the turn's last action
    before_roll: str = ""  # an extra that may be declared with it
    squares: tuple[Stride, ...] = ()  # on a grid: every square of its paths

    @property
    def odds_leave_out(self) -> list[str]:
        return list(dict.fromkeys(name for aim in self.aims if aim.odds for name in aim.odds.leaves_out))
