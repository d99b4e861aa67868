"""Defines what every game does between battles."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from rules.dice import Dice
from rules.game import Aftermath, Entrant, Json, Viewer
from rules.passages import Passage
from rules.record import Record
from rules.refusal import Refusal
from rules.shown import BattleView


class Using(Record):
    """Says who uses which ability outside battle, and on whom.

    With nobody in `at`, an attack is aimed at the surroundings.
    """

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


class Camp(ABC):
    """Plays a game between battles. A game subclasses this, as the `camp` of its `Game`.

    Travellers are those in one room. A condition is what an `Aftermath` left on one of them.
    An empty one means unhurt.
    """

    pools: str  # what a rest restores, in words
    way_back = "a respawn"  # what gets someone up again, in words

    @abstractmethod
    def look(self, travellers: Sequence[Entrant], viewer: Viewer) -> BattleView:
        """Returns a view of the travellers, shaped like a battle's, as this viewer may see it."""

    @abstractmethod
    def is_down(self, condition: Json) -> bool:
        """Says whether they are out of action."""

    def usable_by(self, travellers: Sequence[Entrant], who: str) -> list[Usable]:
        """Returns what this traveller can use here."""
        return []

    def pressing(self, travellers: Sequence[Entrant], who: str) -> list[tuple[str, Using]]:
        """Returns the uses that deserve a button of their own."""
        return []

    def use(self, travellers: Sequence[Entrant], using: Using, dice: Dice) -> Outcome:
        """Plays one of the aims of `usable_by` or `pressing`, or raises `Refusal`."""
        raise Refusal("There is nothing to use between battles.")

    def moved_on(self, condition: Json) -> Json:
        """Returns the condition after going to another room."""
        return condition

    def rested(self, condition: Json) -> Json:
        """Returns the condition after a rest, which does not wake whoever is down."""
        return condition if self.is_down(condition) else self.restored(condition)

    def restored(self, condition: Json) -> Json:
        """Returns the condition after a wipe."""
        return {}
