"""This module works out the cover that an adventure has on the shelf."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from adventures.models import Adventure, EntryKey
from compendium.models import Entry
from rules.adventures import model
from rules.looks import Look

MOST_FOES = 6


class Cover(msgspec.Struct):
    """Holds what is stored for a cover. Only its scenery is for those who may not read the adventure."""

    scenery: str = ""
    rooms: int = 0
    foes: list[str] = []  # keys, the likeliest to be its boss first


class Book(NamedTuple):
    """Holds an adventure as one reader sees it on the shelf."""

    adventure: Adventure
    scenery: str
    is_readable: bool = False
    rooms: int = 0
    boss: Look | None = None


def opening_scenery(content: model.Adventure) -> str:
    """Returns a scenery that tells of no room but the first."""
    return content.scenery or content.rooms[content.start].scenery


def cover_of(content: model.Adventure) -> Cover:
    fights = [(thing, thing.battle) for _, thing in content.things() if thing.battle]
    fights.sort(key=lambda fight: (bool(fight[1].phases), bool(fight[0].ends)))
    foes = dict.fromkeys(key for _, battle in reversed(fights) for key in battle.foes)
    return Cover(opening_scenery(content), len(content.rooms), list(foes)[:MOST_FOES])


def books(adventures: Sequence[Adventure], readable: Collection[int]) -> list[Book]:
    """Returns the adventures with their covers, in two queries. `readable` has the ids of those to be told of."""
    covers = {each: msgspec.convert(each.cover, Cover) for each in adventures}
    keys = {key for each, cover in covers.items() if each.pk in readable for key in cover.foes}
    built_in = {(entry.game, entry.key): entry for entry in Entry.objects.filter(key__in=keys)}
    named = EntryKey.objects.filter(adventure__in=readable, key__in=keys).select_related("entry")
    own = {(each.adventure_id, each.key): each.entry for each in named}

    def book(adventure: Adventure, cover: Cover) -> Book:
        if adventure.pk not in readable:
            return Book(adventure, cover.scenery)
        foes = (own.get((adventure.pk, key)) or built_in.get((adventure.game, key)) for key in cover.foes)
        boss = max((foe.look for foe in foes if foe), key=lambda look: look.is_boss, default=None)
        return Book(adventure, cover.scenery, is_readable=True, rooms=cover.rooms, boss=boss)

    return [book(adventure, cover) for adventure, cover in covers.items()]
