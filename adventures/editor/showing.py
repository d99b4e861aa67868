"""Works out what the editor's page shows: the map or the list, and the pane beside it."""

from collections import defaultdict
from itertools import product
from typing import Any, NamedTuple

from django.utils.text import Truncator
from msgspec.structs import replace

from adventures import maps
from adventures.editor.doors import DoorSlip
from adventures.editor.people import CastSlip, PersonSlip, TokenSlip
from adventures.editor.rooms import AdventureSlip, RoomSlip
from adventures.editor.saving import latest_revision
from adventures.editor.things import ThingSlip
from adventures.editor.work import Work
from rules.adventures.authoring import patterns
from rules.adventures.chart import chart
from rules.adventures.layout import Square, direction, square_of
from rules.adventures.looks import is_a_chest, person_look, thing_look, token_look
from rules.adventures.model import Door, Thing
from rules.adventures.play import Play, Progress
from rules.looks import Look
from rules.words import listed, with_article, with_the
from ui.versions import version_of

MOST_SQUARES = 400  # on a floor that spreads over more, only the squares beside rooms are offered
_SIDES = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class Opening(NamedTuple):
    """Shows where a tap makes a room or a door."""

    value: str
    x: int
    y: int
    words: str
    is_near: bool  # the chosen room, or offered to it


class Row(NamedTuple):
    """Sums up a thing, a door or a person in a list."""

    id: str
    name: str
    look: Look
    about: str


def _spelled(square: Square) -> str:
    return " ".join(map(str, square))


def _empty_squares(taken: list[Square], floor: int) -> list[Square]:
    xs, ys = [square[0] for square in taken], [square[1] for square in taken]
    across, down = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    if len(across) * len(down) <= MOST_SQUARES:
        return [(x, y, floor) for y, x in product(down, across)]
    return sorted({(x + east, y + south, floor) for x, y, _ in taken for east, south in _SIDES})


def _square(work: Work, square: Square, rooms: dict[Square, str]) -> Opening:
    (x, y, floor), content = square, work.content
    beside = {rooms.get((x - east, y - south, floor), ""): side for (east, south), side in _SIDES.items()}
    key = work.spot.room if work.spot.room in beside else max(beside)
    where = f"{beside[key]} of {with_the(content.rooms[key].name)}" if key else f"at {x}, {y}"
    words = f"Move it {where}" if work.spot.moving else f"Add a room {where}"
    return Opening(_spelled(square), *maps.middle(square), words, key == work.spot.room or bool(work.spot.moving))


def _gaps(work: Work, rooms: dict[Square, str], floor: int) -> list[Opening]:
    content, gaps = work.content, []
    joined = {frozenset(door.between) for door in content.doors}
    for (here, key), (east, south) in product(rooms.items(), ((1, 0), (0, 1))):
        there = here[0] + east, here[1] + south, floor
        if here[2] == floor and there in rooms and frozenset(pair := (key, rooms[there])) not in joined:
            x, y = maps.middle(here)
            words = f"Add a door between {listed(with_the(content.rooms[each].name) for each in pair)}"
            middle = x + east * maps.WIDTH // 2, y + south * maps.HEIGHT // 2
            gaps.append(Opening(f"{_spelled(here)},{_spelled(there)}", *middle, words, work.spot.room in pair))
    return gaps


def _residents(work: Work, floor: int) -> list[tuple[int, int, Look]]:
    """Returns a figure for the corner of each room: its foe, or its person, or else a thing that is no chest."""
    residents = []
    for room in work.content.rooms.values():
        things = [each for each in room.things if not is_a_chest(work.content, each)]
        if things and room.floor == floor:
            x, y = maps.middle(square_of(room))
            chief = max(things, key=lambda each: (bool(each.battle), bool(each.voice)))
            residents.append((x - 45, y - 45, _look(work, chief)))
    return residents


def _map(work: Work) -> dict[str, Any]:
    content, spot = work.content, work.spot
    rooms = {square_of(room): key for key, room in content.rooms.items()}
    chosen, numbers = square_of(content.rooms[spot.room]), {square[2] for square in rooms}
    if spot.moving:
        numbers |= {max(-99, min(numbers) - 1), min(99, max(numbers) + 1)}
    number = next((each for each in numbers if str(each) == spot.floor), chosen[2])
    squares = _empty_squares([square for square in rooms if square[2] == number] or [chosen], number)
    charted = chart(Play(content, Progress()), work.adventure.describer.names, seen=content.rooms)
    floor = next(each for each in maps.floors_of(charted, squares) if each.number == number)
    return {
        "floors": [floor],
        "floor_tabs": [(each, maps.floor_name(each)) for each in sorted(numbers)],
        "squares": [_square(work, square, rooms) for square in floor.squares],
        "gaps": [] if spot.moving else _gaps(work, rooms, number),
        "residents": _residents(work, number),
        "chosen": "" if spot.pane else spot.door or spot.room,
        "doors_are_buttons": True,
    }


def _look(work: Work, thing: Thing) -> Look:
    """Returns a thing's drawing for its author, who may see the foe or the trap that players may not."""
    if thing.battle and (foe := work.adventure.entries.get(next(iter(thing.battle.foes)))):
        return foe.look
    if thing.figure or thing.voice:
        return thing_look(work.content, thing)
    return Look(patterns.PATTERNS[patterns.pattern_of(work.content, thing)].figure)


def _lock_in_words(work: Work, part: Door | Thing) -> list[str]:
    words = [work.wording.token(key) for key in (*part.spends, *part.needs)]
    if isinstance(part, Door) and part.tool:
        words.append(with_article(work.adventure.describer.names[part.tool]))
    held = [each for each in words if not each.startswith("after ")]
    phrases = [f"Takes {listed(held)}"] if held else []
    phrases += [f"Only {each}" for each in words if each not in held]
    return ["Secret", *phrases] if part.hint else phrases


def _thing_row(work: Work, thing: Thing) -> Row:
    phrases = work.adventure.describer.thing(replace(thing, needs=(), spends=()))
    signs = [f"Gives {work.wording.gift(key)}" for key in thing.gives if not work.content.tokens[key].name]
    about = " · ".join([*_lock_in_words(work, thing), *phrases, *signs])
    return Row(thing.id, thing.name, _look(work, thing), about or Truncator(thing.text).chars(90))


def _door_row(work: Work, door: Door) -> Row:
    here, rooms = work.spot.room, work.content.rooms
    there, phrases, look = rooms[door.beyond(here)], _lock_in_words(work, door), Look("door")
    if door.one_way:
        phrases.append("One way, out" if door.leads_from(here) else "One way, in")
    if tool := work.adventure.entries.get(door.tool):
        look = tool.look
    elif tokens := [work.content.tokens[key] for key in (*door.spends, *door.needs)]:
        look = token_look(tokens[0]) if tokens[0].name else Look("lever")
    name = f"{door.name or direction(rooms[here], there)} to {with_the(there.name)}"
    return Row(door.id, name, look, " · ".join(phrases))


def _scenes(work: Work) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "room": room,
            "scenery": room.scenery or work.content.scenery,
            "looks": [_look(work, thing) for thing in room.things[:4]],
        }
        for key, room in work.content.rooms.items()
    ]


def _room(work: Work) -> dict[str, Any]:
    spot, room = work.spot, work.content.rooms[work.spot.room]
    return {
        "room": RoomSlip(work, spot.room),
        "scenery": room.scenery or work.content.scenery,
        "things": [_thing_row(work, thing) for thing in room.things],
        "doors": [_door_row(work, door) for door in work.content.doors if spot.room in door.between],
        "thing": ThingSlip(work, spot.thing) if spot.thing else None,
        "door": DoorSlip(work, spot.door) if spot.door else None,
        "patterns": {key: patterns.PATTERNS[key] for key in patterns.starters(work.game)},
    }


def _people(work: Work) -> dict[str, Any]:
    content, met = work.content, defaultdict(list)
    for room, thing in content.things():
        met[thing.voice].append(with_the(content.rooms[room].name))
    rows = [
        Row(key, person.name, person_look(person), f"In {listed(dict.fromkeys(met[key]))}" if met[key] else "")
        for key, person in content.people.items()
    ]
    person = PersonSlip(work, work.spot.person) if work.spot.person in content.people else None
    return {"cast": CastSlip(work), "people": rows, "person": person}


def _tokens(work: Work) -> dict[str, Any]:
    tokens, wording = work.content.tokens, work.wording
    rows = [
        Row(key, token.name or wording.token(key), token_look(token) if token.name else Look("lever"), "")
        for key, token in sorted(tokens.items(), key=lambda each: not each[1].name)
    ]
    return {"tokens": rows, "token": TokenSlip(work, work.spot.token) if work.spot.token in tokens else None}


def context(work: Work) -> dict[str, Any]:
    shown = {
        "adventure": work.adventure,
        "content": work.content,
        "spot": work.spot,
        "whole": AdventureSlip(work),
        "undoable": latest_revision(work.adventure),
    }
    spot = work.spot
    board = {"scenes": _scenes(work)} if spot.view == "list" else _map(work)
    shown |= {**board, "board": str(version_of(board, spot.room, spot.pane, spot.moving))}
    if pane := {"": _room, "people": _people, "tokens": _tokens}.get(work.spot.pane):
        shown |= pane(work)
    return shown
