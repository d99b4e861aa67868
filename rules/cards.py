"""Defines the interface for a game's content: how it is read, what its card says, and how it becomes a sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from rules.game import Json
from rules.guide import Guide
from rules.looks import PLAIN_THING, Look
from rules.record import Record
from rules.refusal import Refusal
from rules.shown import Rule

Content = Any  # what one compendium entry holds: a `Record` of its game's own, which has a `name`


class Price(Record):
    amount: int
    icon: str
    unit: str


class Card(Record):
    """Holds what is printed under a piece of content's name."""

    kind: str
    rules: Sequence[Rule] = ()
    flavor: str = ""
    tint: str = ""  # a class in the style sheet
    price: Price | None = None
    in_use: str = "Equipped"  # what it is called while a character has it on


class Fault(NamedTuple):
    path: tuple[str | int, ...]  # field names, keys and places in lists, from the top of the content
    reason: str


class ContentRules(ABC):
    """Reads and describes a game's content. A game subclasses this, as the `content` of its `Game`.

    Every game has the kinds "hero" (a ready-made character) and "enemy". Its other kinds are its own.
    """

    types: tuple[type, ...]  # the classes of all its content
    coloured_words: Sequence[str] = ()  # each has a class in the style sheet, which is the word in lower case

    @abstractmethod
    def built_in(self) -> Mapping[str, Content]:
        """Returns what comes with the site, by a key that never changes."""

    def check_built_in(self) -> None:  # noqa: B027 (a game need have no such check)
        """Raises `ValueError` if any of it could never play. The start asks only when some of it has changed."""

    @abstractmethod
    def read(self, kind: str, data: Json) -> Content:
        """Builds content from its stored data."""

    @abstractmethod
    def card(self, content: Content) -> Card:
        """Returns the card of anything that a character can hold."""

    @abstractmethod
    def hero_sheet(self, hero: Content) -> Any:
        """Returns a ready-made character's sheet, with no account or database behind it."""

    @abstractmethod
    def enemy_sheet(self, enemy: Content) -> Any:
        """Returns the sheet that an enemy fights with."""

    def look(self, content: Content) -> Look:
        """Returns how the content is drawn, unless a DM has picked something else."""
        if self.kind_of(content) == "hero":
            return self.sheets_look(self.hero_sheet(content))
        if self.kind_of(content) == "enemy":
            return self.sheets_look(self.enemy_sheet(content))
        return Look(PLAIN_THING)

    def sheets_look(self, sheet: Any) -> Look:
        """Returns how a sheet's fighter is drawn: its `look`, with the game's touches, such as a weapon."""
        look: Look = sheet.look
        return look

    def kind_of(self, content: Content) -> str:
        return str(content.kind)

    def is_held(self, content: Content, *, as_loot: bool) -> bool:
        """Says whether a hero can have this. With `as_loot`, it must be something that can be picked up."""
        return self.kind_of(content) == "item"

    def keepsake(self, name: str) -> Content:
        """Returns an item that is only a name, or raises `Refusal`."""
        raise Refusal("This game has no keepsakes.")

    def for_players(self, content: Content) -> Content:
        """Returns the content without whatever is written in it for the DM alone."""
        return content

    def parts(self, content: Content) -> Sequence[Content]:
        """Returns what is inside the content and has a card of its own, such as an enemy's abilities."""
        return ()

    def summary(self, enemy: Content) -> str:
        """Returns an enemy's numbers in one line."""
        return ""

    def lines(self, content: Content) -> list[str]:
        """Returns the content's card as lines of plain text."""
        card = self.card(content)
        rules = [f"{rule.title}: {rule.text}" if rule.title else rule.text for rule in card.rules]
        return [line for line in (content.name, card.kind, *rules, card.flavor) if line]

    def searchable(self, content: Content) -> str:
        """Returns all the words that anyone can read on the content's page."""
        return " ".join(self.lines(self.for_players(content)))

    def changes_between(self, before: Content, after: Content) -> list[tuple[bool, str]]:
        """Returns the lines of the card that differ, each with whether it is the new one."""
        old, new = self.lines(before), self.lines(after)
        changes = []
        for what, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if what != "equal":
                changes += [(False, line) for line in old[old_start:old_end]]
                changes += [(True, line) for line in new[new_start:new_end]]
        return changes

    def faults_in(self, content: Content) -> list[Fault]:
        """Returns the parts that would never play as its card says. Whatever is being written must have none."""
        return []

    def drops_named(self, content: Content) -> Sequence[str]:
        """Returns the names of the items that an enemy drops, where only the name is written in it."""
        return ()

    def name_faults(self, contents: Mapping[str, Content]) -> Iterable[Fault]:
        """Returns the places, each from its content's key, that name what is neither among these nor built in."""
        return ()

    def warnings(self, content: Content) -> list[str]:
        """Says where the content is stronger than is usual. A DM may allow that."""
        return []

    def is_boss(self, enemy: Content) -> bool:
        """Says whether an enemy is a boss, which the bench leaves out when it tries a character."""
        return False

    def having(self, sheet: Any, content: Content, rank: int = 1, with_drawback: bool = False) -> Any:
        """Returns the sheet with one more thing on it.

        Only a game whose characters ask a DM for things needs this.
        """
        raise NotImplementedError

    def without_secrets(self, sheet: Any) -> Any:
        """Returns the sheet as it may be played in practice with others, who must not learn its secrets."""
        return sheet

    def guide(self) -> Guide:
        """Returns the rules in short, for the page "How to play"."""
        return Guide()

    def explained_words(self) -> Mapping[str, str]:
        """Returns the words of rules text that lead to that page, each with the id of its explanation there."""
        return {}
