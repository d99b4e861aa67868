"""Works out a One Page Dungeon's rooms, the passages between them, and their squares on a compact grid."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

from rules.adventures.faults import MOST
from rules.adventures.files.one_page.export import Doorway, Export, Point, Rect, Way
from rules.refusal import Refusal

Step = tuple[int, int]
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


@dataclass(eq=False)
class Space:
    """Holds a chamber, a stretch of corridor or a door's own square."""

    rect: Rect
    doorway: Doorway | None = None
    beside: dict["Space", Step] = field(default_factory=dict)  # each with the way to it
    notes: list[str] = field(default_factory=list)
    ways_out: list[tuple[Doorway, Step]] = field(default_factory=list)  # each with its wall
    has_water: bool = False
    has_columns: bool = False


@dataclass(eq=False)
class Passage:
    walls: dict[Space, Step]  # its two rooms, each with the wall that it leaves by
    ways: set[int]  # the types of its doors

    def beyond(self, room: Space) -> Space:
        return next(each for each in self.walls if each is not room)


def _squares(export: Export) -> dict[Step, Space]:
    squares: dict[Step, Space] = {}
    for rect in sorted(export.rects, key=lambda rect: rect.is_a_chamber):  # so that chambers lie on top
        covered = product(range(rect.x, rect.x + rect.w), range(rect.y, rect.y + rect.h))
        squares |= dict.fromkeys(covered, Space(rect))
    for door in export.doors:
        if (under := squares.get((door.x, door.y))) and under.rect.is_a_chamber:
            under.ways_out.append((door, (-door.dir.x, -door.dir.y)))
        else:
            squares[door.x, door.y] = Space(Rect(door.x, door.y, 1, 1), door)
    for (x, y), space in squares.items():
        for across, down in _STEPS:
            if (other := squares.get((x + across, y + down), space)) is not space:
                doors = (each.doorway for each in (space, other) if each.doorway)
                if all(abs(door.dir.x) == abs(across) for door in doors):
                    space.beside[other] = across, down
    return squares


def distance(rect: Rect, x: float, y: float) -> float:
    return math.hypot(max(rect.x - x, 0, x - rect.x - rect.w), max(rect.y - y, 0, y - rect.y - rect.h))


def _follow(room: Space, first: Space, rooms: set[Space]) -> list[Space]:
    """Returns the spaces along a corridor, up to the next room or the corridor's end."""
    trail = [room, first]
    while trail[-1] not in rooms and (onward := [each for each in trail[-1].beside if each is not trail[-2]]):
        trail.append(onward[0])
    return trail


def plan_of(export: Export) -> tuple[list[Space], list[Passage]]:
    """Returns as rooms the chambers, the junctions and any corridor with a note. Other corridors are passages."""
    squares, nowhere = _squares(export), Space(Rect(0, 0, 1, 1))

    def under(point: Point) -> Space:
        return squares.get((math.floor(point.x), math.floor(point.y)), nowhere)

    noted = {under(note.pos) for note in export.notes}
    rooms = [
        space
        for space in dict.fromkeys(squares.values())
        if space.rect.is_a_chamber or len(space.beside) > 2 or (space in noted and not space.doorway)
    ]
    if len(rooms) > MOST["rooms"]:
        raise Refusal(f"An adventure has at most {MOST['rooms']:,} rooms, and this one has {len(rooms):,}.")
    kept = set(rooms)
    for note in export.notes:
        if (room := under(note.pos)) not in kept:
            room = min(rooms, key=lambda each: distance(each.rect, note.pos.x, note.pos.y))
        room.notes.append(note.text)
    for point in export.water:
        under(point).has_water = True
    for point in export.columns:
        under(point).has_columns = True
    passages, done = [], set()
    for room in rooms:
        done.add(room)
        for first, wall in room.beside.items():
            *_, before, last = trail = _follow(room, first, kept)
            doors = [each.doorway for each in trail if each.doorway]
            if last not in kept:
                room.ways_out += [(door, wall) for door in doors if door.type in (Way.OUTSIDE, Way.STAIRS)]
            elif last not in done:
                passages.append(Passage({room: wall, last: last.beside[before]}, {door.type for door in doors}))
    return rooms, passages


def _ranks(spans: dict[Space, tuple[int, int]], in_line: list[Passage]) -> dict[Space, int]:
    """Cuts the rooms, in the order of their middles on one axis, into few bands that part few of `in_line`.

    All the rooms of a band overlap on this axis, so no two share both a column and a row.
    """
    by_middle = defaultdict(list)
    for room, span in spans.items():
        by_middle[sum(span)].append(room)
    middles = sorted(by_middle)
    places = {middle: place for place, middle in enumerate(middles)}
    prices = [1] * len(middles)  # of beginning a band at each
    for passage in in_line:
        first, last = sorted(places[sum(spans[room])] for room in passage.walls)
        for place in range(first + 1, last + 1):
            prices[place] += 3
    best = [(0, 0)]  # for the first so many middles: the least price, and where the last band begins
    for end in range(len(middles)):
        low, high, options = -math.inf, math.inf, []
        for begin in range(end, -1, -1):
            for room in by_middle[middles[begin]]:
                low, high = max(low, spans[room][0]), min(high, spans[room][1])
            if low >= high:
                break
            options.append((best[begin][0] + prices[begin], begin))
        best.append(min(options))
    ranks: dict[Space, int] = {}
    end, rank = len(middles), 0
    while end:
        begin = best[end][1]
        ranks |= {room: rank for middle in middles[begin:end] for room in by_middle[middle]}
        end, rank = begin, rank - 1
    return ranks


def grid_of(rooms: list[Space], passages: list[Passage], start: Space) -> dict[Space, Step]:
    """Returns each room's square, with the start at 0, 0. A room that lay west of another is still west of it."""

    def running(*walls: Step) -> list[Passage]:
        return [each for each in passages if set(each.walls.values()) == set(walls)]

    xs = _ranks({room: (room.rect.x, room.rect.x + room.rect.w) for room in rooms}, running((0, 1), (0, -1)))
    ys = _ranks({room: (room.rect.y, room.rect.y + room.rect.h) for room in rooms}, running((1, 0), (-1, 0)))
    return {room: (xs[room] - xs[start], ys[room] - ys[start]) for room in rooms}
