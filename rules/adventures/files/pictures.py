"""Finds and renames the pictures and drawings that an adventure and its own entries name."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from rules.adventures.files.reading import Reading
from rules.adventures.names import Path

T = TypeVar("T")


class Shown(NamedTuple):
    path: Path  # of the field
    name: str  # in the field
    of: str  # the name of what it shows


def _parts(reading: Reading) -> Iterator[tuple[Path, Any, str]]:
    adventure = reading.adventure
    yield (), adventure, adventure.title
    for table in ("tokens", "people", "rooms"):
        yield from (((table, key), part, part.name) for key, part in getattr(adventure, table).items())
    for key, room in adventure.rooms.items():
        for number, thing in enumerate(room.things):
            yield ("rooms", key, "things", number), thing, thing.name
            yield ("rooms", key, "things", number, "battle"), thing.battle, thing.name
    for key, entry in reading.entries.items():
        yield ("entries", key), entry, entry.content.name
        yield ("entries", key), entry.content, entry.content.name


def shown(reading: Reading, field: str) -> list[Shown]:
    """Returns every use of "picture", "figure" or "scenery"."""
    named = ((path, getattr(part, field, ""), of) for path, part, of in _parts(reading))
    return [Shown((*path, field), name, of) for path, name, of in named if name]


def with_pictures(reading: Reading, new_name: Callable[[str, str], str]) -> Reading:
    """Renames each picture. `new_name` is given its name, and "place", "person", "entry" or "content"."""

    def renamed(part: T, use: str) -> T:
        old: Any = part
        return structs.replace(old, picture=new_name(old.picture, use)) if getattr(old, "picture", "") else part

    adventure = reading.adventure
    rooms = {
        key: structs.replace(renamed(room, "place"), things=tuple(renamed(each, "place") for each in room.things))
        for key, room in adventure.rooms.items()
    }
    people = {key: renamed(person, "person") for key, person in adventure.people.items()}
    entries = {
        key: entry._replace(
            content=renamed(entry.content, "content"), picture=entry.picture and new_name(entry.picture, "entry")
        )
        for key, entry in reading.entries.items()
    }
    return reading._replace(adventure=structs.replace(adventure, rooms=rooms, people=people), entries=entries)
