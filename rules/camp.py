"""What every game does between battles."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from rules.dice import Dice
from rules.game import Aftermath, BattleView, Entrant, Json, Passage, Viewer
from rules.record import Record


class Using(Record):
    """With nobody in `at`, an attack is aimed at the surroundings."""

    by: str
    ability: str
    at: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()


class Usable(Record):
    name: str
    text: str
    magic: int
    copies: int
    why_not: str | None
    aims: tuple[tuple[str, Using], ...]


class Outcome(Struct, frozen=True):
    told: list[Passage]
    told_to_dm: list[Passage]
    left: list[Aftermath]
    succeeded: bool | None = None


class Camp(Protocol):
    """Travellers are those in one room. A condition is what an `Aftermath` left on one of them."""

    pools: str  # what a rest restores, in words
    way_back: str  # what gets someone up again, in words

    def look(self, travellers: Sequence[Entrant], viewer: Viewer = ...) -> BattleView:
        """Like a battle's view, as this viewer may see it, or else as any player may."""

    def usable_by(self, travellers: Sequence[Entrant], who: str) -> list[Usable]: ...

    def pressing(self, travellers: Sequence[Entrant], who: str) -> list[tuple[str, Using]]:
        """What deserves a button of its own."""

    def use(self, travellers: Sequence[Entrant], using: Using, dice: Dice) -> Outcome: ...

    def is_down(self, condition: Json) -> bool: ...

    def moved_on(self, condition: Json) -> Json: ...

    def rested(self, condition: Json) -> Json: ...

    def restored(self, condition: Json) -> Json:
        """After a wipe."""
