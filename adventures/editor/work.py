"""Holds what one request of the editor works on: the adventure as it is being changed, and where its author is."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

from accounts.models import User
from adventures import writing
from adventures.models import Adventure
from compendium.models import Entry
from compendium.pickers import PickOne, Shelf, pickable_in
from rules.adventures.authoring import editing, patterns
from rules.adventures.authoring.locks import Wording
from rules.games import GAMES

PANES = ("about", "people", "tokens")  # what can stand in the room's place


@dataclass
class Spot:
    """Says what the page shows. It is the query of the page's address."""

    room: str = ""
    thing: str = ""  # the one that is open, or else
    door: str = ""
    pane: str = ""
    person: str = ""
    token: str = ""
    view: str = ""  # "list" in place of the map
    floor: str = ""  # the map's, if it is not the room's
    moving: str = ""  # set while the room waits for a new square
    groups: str = ""  # of the thing, those that are in view. They stay as they were, so no field moves in use.

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> Self:
        return cls(**{each.name: query.get(each.name, "") for each in fields(cls)})

    def __str__(self) -> str:
        return urlencode({name: value for name, value in asdict(self).items() if value})


class Work:
    def __init__(self, adventure: Adventure, dm: User, spot: Spot) -> None:
        self.adventure, self.dm, self.spot = adventure, dm, spot
        self.game, self.content = GAMES[adventure.game], adventure.content
        self.more: dict[str, Entry] = {}  # entries that it has no keys for yet
        self.label = ""  # names the edit, for Undo
        self.news = ""  # what else came of it
        self.focus = ""  # the id of the field to type in next
        self._shelves: dict[str, Shelf] = {}
        self._settle()

    def _settle(self) -> None:
        """Makes the spot one that exists, since a link may be old and an edit may have deleted it."""
        spot, content = self.spot, self.content
        door = next((door for door in content.doors if door.id == spot.door), None)
        if found := editing.find_thing(content, spot.thing):
            spot.room, spot.door = found[0], ""
            spot.groups = spot.groups or " ".join(patterns.groups_in_view(content, found[1]))
        else:
            spot.thing = spot.groups = ""
            spot.door = door.id if door else ""
            if door and spot.room not in door.between:
                spot.room = door.between[0]
        if spot.room not in content.rooms:
            spot.room, spot.moving = content.start, ""
        if spot.pane not in PANES:
            spot.pane = ""

    def go(self, **where: str) -> None:
        self.spot = Spot(**{"room": self.spot.room, "view": self.spot.view} | where)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.adventure.content)

    @property
    def has_maps(self) -> bool:
        return "maps" in pickable_in(self.game.key)

    def key_for(self, entry: Entry | None) -> str:
        if not entry:
            return ""
        key = writing.key_for(entry, {**self.adventure.own_entries, **self.more})
        if key != entry.key:
            self.more[key] = entry
        return key

    def _belongs(self, entry: Entry, shelf: str) -> bool:
        if kind := {"enemies": "enemy", "maps": "map"}.get(shelf):
            return entry.kind == kind
        return self.game.content.is_held(entry.content, as_loot=shelf == "items")

    def picker(self, shelf: str, label: str, blank: str | None, **options: Any) -> PickOne:
        """Returns a field for an entry. Those that the adventure has stay on offer, whoever wrote them."""
        if shelf not in self._shelves:
            self._shelves[shelf] = Shelf(shelf, self.dm, self.game.key)
        kept = [entry for entry in self.adventure.entries.values() if self._belongs(entry, shelf)]
        required = blank is None
        return PickOne(self._shelves[shelf], kept, label=label, empty_label=blank, required=required, **options)
