"""Lists every place where an adventure names a room, a token, a person or an entry."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rules.adventures.model import Adventure, Battle, Thing

Path = tuple[str | int, ...]
# A mark and a key are tokens. A tool is an item, a spell or anything else that a hero can hold.
Sort = Literal["room", "token", "mark", "key", "person", "enemy", "item", "tool", "map"]
ENTRIES = ("enemy", "item", "tool", "map")


class Mention(NamedTuple):
    path: Path
    sort: Sort
    key: str


def _each(path: Path, sort: Sort, keys: Iterable[str]) -> Iterator[Mention]:
    return (Mention(path, sort, key) for key in keys if key)


def _in_battle(path: Path, battle: Battle) -> Iterator[Mention]:
    yield from _each((*path, "foes"), "enemy", battle.foes)
    yield from _each((*path, "map"), "map", [battle.map])
    for number, phase in enumerate(battle.phases):
        yield from _each((*path, "phases", number, "foe"), "enemy", [phase.foe])
        yield from _each((*path, "phases", number, "add"), "enemy", phase.add)
        yield from _each((*path, "phases", number, "becomes"), "enemy", [phase.becomes])


def _in_thing(path: Path, thing: Thing) -> Iterator[Mention]:
    yield from _each((*path, "voice"), "person", [thing.voice])
    yield from _each((*path, "needs"), "mark", thing.needs)
    yield from _each((*path, "unless"), "mark", thing.unless)
    yield from _each((*path, "spends"), "key", thing.spends)
    yield from _each((*path, "gives"), "token", thing.gives)
    if thing.check:
        yield from _each((*path, "check", "opponent"), "enemy", [thing.check.opponent])
    if thing.battle:
        yield from _in_battle((*path, "battle"), thing.battle)
    if thing.loot:
        yield from _each((*path, "loot", "items"), "item", thing.loot.items)
    if isinstance(thing.shop, tuple):
        yield from _each((*path, "shop"), "tool", thing.shop)


def mentions(adventure: Adventure) -> Iterator[Mention]:
    yield Mention(("start",), "room", adventure.start)
    for key, token in adventure.tokens.items():
        yield from _each(("tokens", key, "serves_as"), "tool", [token.serves_as])
    for key, room in adventure.rooms.items():
        for number, thing in enumerate(room.things):
            yield from _in_thing(("rooms", key, "things", number), thing)
    for number, door in enumerate(adventure.doors):
        yield from _each(("doors", number, "between"), "room", door.between)
        yield from _each(("doors", number, "needs"), "mark", door.needs)
        yield from _each(("doors", number, "spends"), "key", door.spends)
        yield from _each(("doors", number, "tool"), "tool", [door.tool])


def entries_named(adventure: Adventure) -> set[str]:
    return {each.key for each in mentions(adventure) if each.sort in ENTRIES}
