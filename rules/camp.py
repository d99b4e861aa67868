"""Defines what every game does between battles."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from rules.adventures.model import Check
from rules.cards import Content, Fault
from rules.dice import Dice
from rules.game import Aftermath, Entrant, Json, Viewer
from rules.passages import Passage
from rules.record import Record
from rules.refusal import Refusal
from rules.shown import BattleView
from rules.words import listed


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


class CheckOdds(Struct, frozen=True):
    button: str  # what is rolled, as "12 Power"
    chance: float | None = None  # none if it is hidden, or has no counter
    why_not: str | None = None


class Checks:
    """Rolls the checks that are asked of a hero. A game that has them subclasses this, as its `Camp.checks`.

    A check waits for its roll as `terms`, which only its game reads.
    """

    kinds: Mapping[str, str] = {}  # the name of each
    opposed: Collection[str] = ()  # the kinds that take an opponent

    def number_means(self, kind: str) -> str:
        """Says what the number of a kind of check is, for its author."""
        return "What the roll must meet."

    def switches(self, kind: str) -> Mapping[str, str]:
        """Returns the labels of the game's own ticks that a kind of check has, by their fields in `Check`."""
        return {}

    def fault_in(self, check: Check) -> Fault | None:
        """Says what is wrong with a check as a DM has worded it, and in which field."""
        if check.kind in self.kinds:
            return None
        choices = f"It has {listed(self.kinds)}." if self.kinds else "It has none."
        return Fault(("kind",), f"This game has no check “{check.kind}”. {choices}")

    def terms(self, check: Check, opponent: Any) -> Json:
        """Returns a check that has no fault as it is stored. `opponent` is an enemy's sheet, or None."""
        raise NotImplementedError

    def name(self, terms: Json) -> str:
        raise NotImplementedError

    def in_words(self, terms: Json, for_dm: bool) -> str:
        raise NotImplementedError

    def odds(self, travellers: Sequence[Entrant], who: str, terms: Json) -> CheckOdds:
        raise NotImplementedError

    def attempt(
        self, travellers: Sequence[Entrant], who: str, terms: Json, dice: Dice, *, tried: bool, private: bool
    ) -> Outcome:
        """Rolls a check. With `tried`, this hero has already made its `search` in vain."""
        raise NotImplementedError

    def is_unavoidable(self, terms: Json) -> bool:
        """Says whether a hero can neither pass on it nor walk away from it."""
        return False

    def search(self, terms: Json, room: int) -> str:
        """Returns a name for the search that a check is, if failing it once is failing it for good."""
        return ""

    def was_in_vain(self, terms: Json, succeeded: bool | None) -> bool:
        """Says whether the search found nothing."""
        return succeeded is False


class Camp(ABC):
    """Plays a game between battles. A game subclasses this, as the `camp` of its `Game`.

    Travellers are those in one room. A condition is what an `Aftermath` left on one of them.
    An empty one means unhurt.
    """

    pools: str  # what a rest restores, in words
    way_back = "a respawn"  # what gets someone up again, in words
    checks = Checks()
    found_balances: Collection[str] = ()  # of "rupees" and "heart_containers", those that loot can hold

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

    def harm(self, travellers: Sequence[Entrant], who: str, cause: str, amount: int, dice: Dice) -> Outcome:
        """Does the harm of a failed trial."""
        return Outcome([], [], [])

    def why_not_use_tool(self, travellers: Sequence[Entrant], who: str, tool: Content) -> str | None:
        """Says why a traveller cannot use this entry on a door."""
        return f"Nobody can use {tool.name} here."

    def use_tool(
        self, travellers: Sequence[Entrant], who: str, tool: Content, counter: int | None, dice: Dice
    ) -> Outcome:
        """Uses a tool on a door, by its own rules. It succeeds unless its roll falls short of the counter (V5)."""
        raise NotImplementedError

    def pools_of(self, traveller: Entrant) -> dict[str, tuple[int, int]]:
        """Returns what a traveller has left of each pool, and its maximum, by the pool's name."""
        return {}

    def after(self, traveller: Entrant, left: Aftermath) -> Entrant:
        """Returns a traveller as something has left them, for a simulation, which has no sheet to write on.

        As with a recruit, the condition lists what they no longer have.
        """
        gone = [*left.used_up, *(theft.holding for theft in left.stolen)]
        spent = sorted({*traveller.condition.get("spent", ()), *left.condition.get("spent", ()), *gone})
        return structs.replace(traveller, condition={**left.condition, "spent": spent})

    def worn_down(self, sheet: Any, share: float) -> Json:
        """Returns the condition of someone who has only a share left of what keeps them standing."""
        return {}

    def moved_on(self, condition: Json) -> Json:
        """Returns the condition after going to another room."""
        return condition

    def rested(self, condition: Json) -> Json:
        """Returns the condition after a rest, which does not wake whoever is down."""
        return condition if self.is_down(condition) else self.restored(condition)

    def restored(self, condition: Json) -> Json:
        """Returns the condition after a wipe."""
        return {}
