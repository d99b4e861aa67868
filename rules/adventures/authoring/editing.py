"""Makes the editor's changes to rooms, doors, things and people. Each takes an adventure and returns another."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.adventures.layout import Square, free_square, square_of
from rules.adventures.model import Adventure, Battle, Door, Person, Room, Thing
from rules.refusal import Refusal
from rules.words import with_the

T = TypeVar("T")
Path = Sequence[str | int]
TALK = "Talk"  # a talk's name, until it has someone to talk to


def value_at(part: Any, path: Path) -> Any:
    for step in path:
        part = part[step] if isinstance(step, int) else getattr(part, step)
    return part


def changed(part: Any, path: Path, value: object) -> Any:
    """Returns a record with another value at the end of a path of fields and places."""
    if not path:
        return value
    step, inner = path[0], changed(value_at(part, path[:1]), path[1:], value)
    if isinstance(step, int):
        return (*part[:step], inner, *part[step + 1 :])
    return replace(part, **{step: inner})


def without_one(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    if item not in items:
        return items
    place = items.index(item)
    return items[:place] + items[place + 1 :]


# Rooms.


def room_on(adventure: Adventure, square: Square) -> str:
    """Returns the key of the room on a square, or a blank."""
    return next((key for key, room in adventure.rooms.items() if square_of(room) == square), "")


def _placed(adventure: Adventure, room: Room, square: Square) -> Room:
    if other := room_on(adventure, square):
        raise Refusal(f"That square is taken, by {with_the(adventure.rooms[other].name)}.")
    return replace(room, at=square[:2], floor=square[2])


def are_side_by_side(one: Square, other: Square) -> bool:
    return one[2] == other[2] and abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def add_room(adventure: Adventure, key: str, square: Square, noun: str = "Room") -> Adventure:
    names, number = {room.name for room in adventure.rooms.values()}, len(adventure.rooms) + 1
    while f"{noun} {number}" in names:
        number += 1
    return adventure.with_room(key, _placed(adventure, Room(f"{noun} {number}"), square))


def square_near(adventure: Adventure, key: str, floors_up: int = 0) -> Square:
    """Returns the free square that is nearest to a room, on its floor or another."""
    x, y, floor = square_of(adventure.rooms[key])
    return free_square((x, y, floor + floors_up), set(map(square_of, adventure.rooms.values())))


def move_room(adventure: Adventure, key: str, square: Square) -> Adventure:
    return adventure.with_room(key, _placed(adventure, adventure.rooms[key], square))


def swap_rooms(adventure: Adventure, one: str, other: str) -> Adventure:
    """Has two rooms change places in the list, on the map and at every door, so a chain stays a chain."""

    def swapped(key: str) -> str:
        return {one: other, other: one}.get(key, key)

    rooms = {
        swapped(key): replace(adventure.rooms[swapped(key)], at=room.at, floor=room.floor)
        for key, room in adventure.rooms.items()
    }
    doors = tuple(replace(door, between=tuple(map(swapped, door.between))) for door in adventure.doors)
    return replace(adventure, rooms=rooms, doors=doors, start=swapped(adventure.start))


def neighbours(adventure: Adventure, key: str) -> list[str]:
    return list(dict.fromkeys(door.beyond(key) for door in adventure.doors if key in door.between))


def delete_room(adventure: Adventure, key: str) -> Adventure:
    """Deletes a room with its things and doors. If it was the start, a neighbour is."""
    rooms = {each: room for each, room in adventure.rooms.items() if each != key}
    if not rooms:
        raise Refusal("An adventure needs a room to start in, and this is its only one.")
    start = adventure.start if adventure.start != key else [*neighbours(adventure, key), *rooms][0]
    doors = tuple(door for door in adventure.doors if key not in door.between)
    return replace(adventure, rooms=rooms, doors=doors, start=start)


def delete_scene(adventure: Adventure, key: str, door_id: str) -> Adventure:
    """Deletes a room of a chain, and joins the two that it lay between."""
    sides, shorter = neighbours(adventure, key), delete_room(adventure, key)
    if len(sides) == 2 and sides[1] not in neighbours(shorter, sides[0]):
        return add_door(shorter, door_id, *sides)
    return shorter


# Doors.


def add_door(adventure: Adventure, id: str, one: str, other: str) -> Adventure:
    return replace(adventure, doors=(*adventure.doors, Door((one, other), id=id)))


def put_door(adventure: Adventure, door: Door) -> Adventure:
    return replace(adventure, doors=tuple(door if each.id == door.id else each for each in adventure.doors))


def delete_door(adventure: Adventure, id: str) -> Adventure:
    return replace(adventure, doors=tuple(door for door in adventure.doors if door.id != id))


# Things.


def find_thing(adventure: Adventure, id: str) -> tuple[str, Thing] | None:
    return next(((room, thing) for room, thing in adventure.things() if thing.id == id), None)


def _with_things(adventure: Adventure, room: str, things: Sequence[Thing]) -> Adventure:
    return adventure.with_room(room, replace(adventure.rooms[room], things=tuple(things)))


def each_thing(adventure: Adventure, change: Callable[[Thing], Thing]) -> Adventure:
    rooms = {key: replace(room, things=tuple(map(change, room.things))) for key, room in adventure.rooms.items()}
    return replace(adventure, rooms=rooms)


def add_thing(adventure: Adventure, room: str, thing: Thing) -> Adventure:
    return _with_things(adventure, room, [*adventure.rooms[room].things, thing])


def put_thing(adventure: Adventure, thing: Thing) -> Adventure:
    return each_thing(adventure, lambda each: thing if each.id == thing.id else each)


def delete_thing(adventure: Adventure, room: str, id: str) -> Adventure:
    return _with_things(adventure, room, [each for each in adventure.rooms[room].things if each.id != id])


def shift_thing(adventure: Adventure, room: str, thing: Thing, places: int) -> Adventure:
    things = list(adventure.rooms[room].things)
    place = things.index(thing)
    things.insert(max(0, place + places), things.pop(place))
    return _with_things(adventure, room, things)


def cast_of(battle: Battle) -> list[str]:
    """Returns every enemy that may take part in a battle."""
    later = (key for phase in battle.phases for key in (*phase.add, phase.becomes) if key)
    return list(dict.fromkeys([*battle.foes, *later]))


def recast(before: Battle, after: Battle) -> Battle:
    """Has each phase whose foe has left the battle watch the one that took its place, or else the first."""
    cast = cast_of(after)
    heir = next((key for key in cast if key not in cast_of(before)), cast[0])
    phases = (replace(each, foe=heir) if each.foe and each.foe not in cast else each for each in after.phases)
    return replace(after, phases=tuple(phases))


# People.


def _talk_to(person: Person | None) -> str:
    return f"{TALK} to {person.name}"[:120] if person else TALK


def voiced(adventure: Adventure, thing: Thing, voice: str) -> Thing:
    """Gives a thing to a person, or with a blank to nobody. A talk that has no name of its own takes theirs."""
    if thing.name in (TALK, _talk_to(adventure.people.get(thing.voice))):
        thing = replace(thing, name=_talk_to(adventure.people.get(voice)))
    return replace(thing, voice=voice)


def put_person(adventure: Adventure, key: str, person: Person) -> Adventure:
    """Adds or changes a person. The talks that are named after them follow."""
    old_name = _talk_to(adventure.people.get(key))

    def renamed(thing: Thing) -> Thing:
        return replace(thing, name=_talk_to(person)) if (thing.voice, thing.name) == (key, old_name) else thing

    return replace(each_thing(adventure, renamed), people={**adventure.people, key: person})


def delete_person(adventure: Adventure, key: str) -> Adventure:
    """Deletes a person. What they said is then simply told."""
    silent = each_thing(adventure, lambda thing: voiced(adventure, thing, "") if thing.voice == key else thing)
    return replace(silent, people={each: person for each, person in adventure.people.items() if each != key})
