"""Turns a chart into the shapes and words of a map, which `templates/adventures/map.html` draws.

A square has the same place in the drawing whatever else is on it, so a floor's box may begin below zero.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from math import atan2, degrees, hypot
from textwrap import wrap

from msgspec import Struct

from rules.adventures.chart import Chart, ChartedDoor, ChartedRoom
from rules.adventures.layout import Square, direction_between

Point = tuple[int, int]

WIDTH, HEIGHT = 104, 82  # of a square
ROOM_WIDTH, ROOM_HEIGHT = 76, 54  # which leaves a gutter of 28 for doors
LINE = 13  # the height of a line of a room's name
APART = 20  # between the doors of the same two rooms


class DrawnRoom(Struct, frozen=True):
    room: ChartedRoom
    x: int  # its middle
    y: int
    lines: list[tuple[int, str]]  # its name, with how far below the middle each line is
    words: str  # all that the drawing says of it and of its doors
    is_entry: bool  # where the Tab key enters the map


class DrawnDoor(Struct, frozen=True):
    door: ChartedDoor
    path: str  # blank for stairs
    x: int  # where its sign is
    y: int
    sign: str  # a symbol of `static/map-signs.svg`, or blank for an open way
    stairs: str  # "up", "down" or blank
    arrow: str  # for a one-way door, the transform that places its arrow
    unknown: Point | None  # where its question mark goes
    is_winding: bool  # it goes round other rooms
    is_far_end: bool  # of stairs, which are drawn on both their floors
    words: str


class Floor(Struct, frozen=True):
    number: int
    name: str
    left: int
    top: int
    width: int
    height: int
    rooms: list[DrawnRoom]
    doors: list[DrawnDoor]
    squares: list[Square]  # the empty ones that were asked for


def middle(square: Square) -> Point:
    return square[0] * WIDTH, square[1] * HEIGHT


def floor_name(number: int) -> str:
    if number == 0:
        return "Ground floor"
    return f"Floor {number}" if number > 0 else f"Basement {-number}"


def _sign(door: ChartedDoor) -> str:
    if door.lock:
        return door.lock
    return "secret" if door.is_secret else ""


def _state_in_words(door: ChartedDoor) -> str:
    states = []
    if door.is_secret:
        states.append("secret")
    if door.lock:
        states.append(f"takes {door.takes}" if door.takes else "shut")
    if door.one_way:
        states.append("one way")
    return ", ".join(states)


def _is_in_the_way(square: Square, near: Square, far: Square) -> bool:
    """Says whether a straight passage between two squares would touch the room on a third."""
    (x, y, _), (near_x, near_y, _), (far_x, far_y, _) = square, near, far
    if square in (near, far) or (x - near_x) * (x - far_x) > 0 or (y - near_y) * (y - far_y) > 0:
        return False
    across, down = far_x - near_x, far_y - near_y
    return abs(across * (y - near_y) - down * (x - near_x)) < 0.45 * (abs(across) + abs(down))


def _by_the_gutters(near: Square, far: Square) -> list[Point]:
    """Returns a way that leaves one room by a corner, keeps between the squares, and enters the other by one."""
    (x, y), (far_x, far_y) = middle(near), middle(far)
    east, south = (WIDTH if far_x >= x else -WIDTH) // 2, (HEIGHT if far_y >= y else -HEIGHT) // 2
    last_x = far_x + east if far_x == x else far_x - east
    last_y = far_y + south if far_y == y else far_y - south
    return [(x, y), (x + east, y + south), (last_x, y + south), (last_x, last_y), (far_x, far_y)]


def _along(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


class _Drawer:
    def __init__(self, chart: Chart) -> None:
        self.rooms = {room.square: room for room in chart.rooms}
        self.between = Counter(frozenset((door.near, door.far)) for door in chart.doors)
        self.drawn: Counter[frozenset[Square]] = Counter()
        self.stairs_in: Counter[Square] = Counter()
        self.ways_from: defaultdict[Square, list[str]] = defaultdict(list)

    def _name_beyond(self, door: ChartedDoor) -> str:
        return "the unknown" if door.leads_into_the_unknown else self.rooms[door.far].name

    def _words(self, door: ChartedDoor) -> str:
        state = _state_in_words(door)
        return f"{self.rooms[door.near].name} to {self._name_beyond(door)}" + (f": {state}" if state else "")

    def note_ways(self, door: ChartedDoor) -> None:
        state = _state_in_words(door)
        ends = [(door.near, door.far, self._name_beyond(door))]
        if not (door.one_way or door.leads_into_the_unknown):
            ends.append((door.far, door.near, self.rooms[door.near].name))
        for here, there, name in ends:
            way = f"{direction_between(here, there)} to {name}"
            self.ways_from[here].append(f"{way} ({state})" if state else way)

    def stairs(self, door: ChartedDoor, here: Square, there: Square) -> DrawnDoor:
        """Draws one end of a door between floors, at a corner of its room."""
        (x, y), count = middle(here), self.stairs_in[here]
        self.stairs_in[here] += 1
        x, y = x + ROOM_WIDTH // 2 - 4 - APART * (count % 4), y + ROOM_HEIGHT // 2 - 2
        way = "up" if there[2] > here[2] else "down"
        return DrawnDoor(door, "", x, y, _sign(door), way, "", None, False, here != door.near, self._words(door))

    def _shift(self, door: ChartedDoor) -> Point:
        """Returns how far to move a door aside, to clear the others between the same rooms."""
        pair = frozenset((door.near, door.far))
        count, index = self.between[pair], self.drawn[pair]
        self.drawn[pair] += 1
        (x, y), (far_x, far_y) = sorted([middle(door.near), middle(door.far)])
        aside = (index - (count - 1) / 2) * min(APART, ROOM_HEIGHT / count) / (hypot(far_x - x, far_y - y) or 1)
        return round((y - far_y) * aside), round((far_x - x) * aside)

    def passage(self, door: ChartedDoor) -> DrawnDoor:
        near, far = door.near, door.far
        reach = max(abs(far[0] - near[0]), abs(far[1] - near[1]), 1)
        others = (square for square in self.rooms if square[2] == near[2])
        is_winding = reach > 1 and any(_is_in_the_way(square, near, far) for square in others)
        across, down = self._shift(door)
        course = _by_the_gutters(near, far) if is_winding else [middle(near), middle(far)]
        points = [(x + across, y + down) for x, y in course]
        start, second = points[:2]
        sign_at = second if is_winding else _along(start, second, 0.5 / reach)
        unknown = None
        if door.leads_into_the_unknown:
            # It stops short of a room that happens to lie that way, to which it does not lead.
            unknown = _along(start, second, 0.54 if far in self.rooms else 0.82)
            points = [start, unknown]
        arrow = ""
        if door.one_way:
            turn = round(degrees(atan2(second[1] - start[1], second[0] - start[0])))
            arrow = f"translate({sign_at[0]} {sign_at[1]}) rotate({turn})"
        path = "M" + " ".join(f"{x} {y}" for x, y in points)
        return DrawnDoor(
            door, path, *sign_at, _sign(door), "", arrow, unknown, is_winding, False, self._words(door)
        )

    def room(self, room: ChartedRoom, is_entry: bool) -> DrawnRoom:
        lines = wrap(room.name, 12, max_lines=3, placeholder="…")
        facts = (
            ("another group is here" if room.is_apart else "the party is here", room.is_here),
            ("the start", room.is_start),
            ("an unopened chest", room.has_chest),
        )
        about = ", ".join([room.name, *(fact for fact, is_so in facts if is_so)])
        first = 4 - LINE * (len(lines) - 1) // 2
        return DrawnRoom(
            room,
            *middle(room.square),
            [(first + LINE * n, line) for n, line in enumerate(lines)],
            ". ".join([about, *self.ways_from[room.square]]),
            is_entry,
        )


def _box(squares: Iterable[Square]) -> tuple[int, int, int, int]:
    xs, ys = zip(*(middle(square) for square in squares), strict=True)
    margin_x, margin_y = WIDTH // 2 + 10, HEIGHT // 2 + 10
    return (
        min(xs) - margin_x,
        min(ys) - margin_y,
        max(xs) - min(xs) + 2 * margin_x,
        max(ys) - min(ys) + 2 * margin_y,
    )


def floors_of(chart: Chart, squares: Collection[Square] = ()) -> list[Floor]:
    """Returns a chart's floors, from the top down. Their boxes take in `squares` too, which may be empty ones."""
    drawer = _Drawer(chart)
    doors: defaultdict[int, list[DrawnDoor]] = defaultdict(list)
    reached = [*drawer.rooms, *squares]
    for door in chart.doors:
        drawer.note_ways(door)
        if door.near[2] == door.far[2]:
            doors[door.near[2]].append(drawer.passage(door))
            reached.append(door.far)
            continue
        doors[door.near[2]].append(drawer.stairs(door, door.near, door.far))
        if not (door.leads_into_the_unknown or door.one_way):
            doors[door.far[2]].append(drawer.stairs(door, door.far, door.near))
    entry = max(chart.rooms, key=lambda room: (room.is_here and not room.is_apart, room.is_start), default=None)
    return [
        Floor(
            number,
            floor_name(number),
            *_box(square for square in reached if square[2] == number),
            [drawer.room(room, room is entry) for room in chart.rooms if room.square[2] == number],
            sorted(doors[number], key=lambda door: not door.is_winding),  # which pass under the others
            [square for square in squares if square[2] == number and square not in drawer.rooms],
        )
        for number in sorted({square[2] for square in reached}, reverse=True)
    ]
