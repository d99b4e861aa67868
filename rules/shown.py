"""Defines what every game hands to a page, in the same shape."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from rules.looks import Look
from rules.odds import Odds
from rules.record import Record
from rules.sums import Sum


class Rule(Record):
    """Holds one paragraph of a card."""

    title: str
    text: str


class Chip(Struct, frozen=True):
    """Describes something in play on a fighter or the field: its name, its rule, and exactly when it ends."""

    kind: str
    key: str
    name: str
    rule: str
    ends: str = ""
    tint: str = ""
    removal: Any = None  # the command by which the DM takes it away
    anchor: str = ""  # its place on the rules page


class Aim(Struct, frozen=True):
    """Describes one way to take an option: the command to send, and whom it reaches."""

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
    thing: str = ""  # the key of its drawing
    magic: int = 0
    stat: str = ""
    pool: Sum | None = None
    copies: int = 1
    pick: int = 1  # how many of its aims' targets one command may name
    completes_turn: bool = False  # an attack, or the turn's last action
    before_roll: str = ""  # an extra that may be declared with it
    squares: tuple[Stride, ...] = ()  # on a grid: every square of its paths

    def as_text(self) -> str:
        aims = "; ".join(f"{aim.label} ({aim.hint})" if aim.hint else aim.label for aim in self.aims)
        return self.name if aims == self.name else f"{self.name}: {self.why_not or aims}"

    @property
    def odds_leave_out(self) -> list[str]:
        return list(dict.fromkeys(name for aim in self.aims if aim.odds for name in aim.odds.leaves_out))


class FighterView(Protocol):
    """Lists what shared pages need of a fighter. A game's own has more, for its own templates."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def alive(self) -> bool: ...
    @property
    def present(self) -> bool: ...  # not fled, nor taken out by the DM
    @property
    def veiled(self) -> bool: ...
    @property
    def is_character(self) -> bool: ...
    @property
    def look(self) -> Look: ...
    @property
    def chips(self) -> Sequence[Chip]: ...
    @property
    def numbers(self) -> object | None:
        """Returns the fighter's numbers, or None if they are veiled from this viewer.

        Plain text shows their `str`, and so does a page unless the game has its own `combat/vitals.html`.
        """


def fighter_as_text(fighter: FighterView) -> str:
    """Returns a fighter as players write one: "Ana: 3h, 7m | Covering Ruto"."""
    parts = [] if fighter.numbers is None else [str(fighter.numbers)]
    if fighter.veiled:
        parts.append("Veiled")
    if not fighter.present:
        parts.append("Gone")
    elif not fighter.alive:
        parts.append("Down")
    return f"{fighter.name}: " + " | ".join([*parts, *(chip.name for chip in fighter.chips)])


class Clash(Struct, frozen=True):
    """Says who is attacking whom with what, while someone decides something about it."""

    attacker: FighterView
    targets: list[FighterView]
    ability: str
    is_contest: bool = False  # it strikes nobody


class QuestionView(Protocol):
    """Describes the question that a battle waits on. Its answers are the aims of the fighter's one option."""

    @property
    def fighter(self) -> FighterView: ...
    @property
    def safe(self) -> str: ...  # the label of the answer that is taken if time runs out
    @property
    def clash(self) -> Clash | None: ...


class BattleView(Protocol):
    """Lists what shared pages need of a battle. Make it a frozen Struct, so that equal views share a drawing."""

    @property
    def round(self) -> int: ...
    @property
    def turn(self) -> FighterView | None: ...  # the very object that is in `order` and in `sides`
    @property
    def order(self) -> Sequence[FighterView]: ...
    @property
    def sides(self) -> Sequence[tuple[str, Sequence[FighterView]]]: ...  # as `rules.game.by_side` gives them
    @property
    def question(self) -> QuestionView | None: ...
    @property
    def verdict(self) -> str | None: ...  # none until it is over


class SheetView(Protocol):
    """Describes what opens when a fighter's name is tapped.

    The game's `combat/fighter.html` draws the rest of it.
    """

    @property
    def fighter(self) -> FighterView: ...


class BareSheet(Struct, frozen=True):
    """Serves as the `SheetView` of a game that has no more to show than a fighter's card."""

    fighter: FighterView
