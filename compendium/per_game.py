"""This module defines what each game supplies for the compendium and its editor.

What its content is and says is in its rules (`rules.cards`). To change how a page looks, a game replaces a
template of `templates/compendium/` (see `ui.game_templates`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from compendium.editor.language import EditorLanguage
from rules.cards import Content, Fault
from rules.game import Json

if TYPE_CHECKING:  # the model asks its game's part, so it imports this module
    from compendium.models import Entry


@dataclass(frozen=True)
class Shape:
    """Describes one type of content that a DM can write."""

    type: type[Any]
    name: str  # on its button, after "New"
    start: Json  # what the editor holds at first
    borrows: Sequence[str] = ()  # its lists that can be filled from the pickers' shelves of the same names
    drawings: str = "things"  # the folder of `static/art/` that its picture is picked from
    # A page of its own in place of the editor. It is given the data to start from, and the entry if there is one.
    page: Callable[[HttpRequest, Json, Entry | None], HttpResponse] | None = None


@dataclass(frozen=True)
class Pickable:
    """Describes what a picker chooses from."""

    rows: Callable[[str, User], QuerySet[Any]]  # given the game's key and the user; each has a `folded_name`
    label: Callable[[Any], str] = str


class GameCompendium:
    """Defines what a game supplies for the compendium. A game subclasses it. Everything has a default."""

    # Finding entries.

    kinds: Mapping[str, str] = {"hero": "Heroes", "enemy": "Enemies", "item": "Items"}  # listed in this order
    # The drawing that stands for each kind, unless there is one of the kind's own name.
    covers: Mapping[str, str] = {"hero": "human", "enemy": "shade", "item": "chest"}
    affinities: Sequence[str] = ()  # that the list can be narrowed to
    item_kinds: Sequence[str] = ("item",)  # what can be loot or a reward
    granted_kinds: Sequence[str] = ("item",)  # what a DM can hand to a character
    pickable: Mapping[str, Pickable] = {}  # besides those of `pickers.PICKABLE`

    # Writing entries.

    shapes: Mapping[str, Shape] = {}  # by the word in the editor's address
    editor_language = EditorLanguage()

    def name_faults(self, content: Content, author: User) -> list[Fault]:
        """Returns the places where the content names something that its author cannot find on this site."""
        return []

    def settled(self, content: Content, author: User | None, earlier: Content | None) -> Content:
        """Returns a new entry, or an edit of `earlier`, as it is to be stored, or raises `Refusal`."""
        return content

    @contextmanager
    def following_edit(self, entry: Entry, edited: Content) -> Iterator[None]:
        """Surrounds the saving of an edit, in its transaction, to mend the sheets and entries that hold it.

        `entry.content` stays as it was before.
        """
        yield

    def why_not_restore(self, entry: Entry) -> str | None:
        """Says why a private entry cannot come out of retirement."""
        return None


GAME_COMPENDIUMS: dict[str, GameCompendium] = {}  # by the game's key; see `games.package`
