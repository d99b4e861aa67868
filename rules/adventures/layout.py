"""Gives each room a square of its own on the map (V3)."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from itertools import count

from msgspec import structs

from rules.adventures.model import Adventure, Room

Square = tuple[int, int, int]  # x, y and the floor

_COMPASS = {
    (0, -1): "North",
    (1, 0): "East",
    (0, 1): "South",
    (-1, 0): "West",
    (1, -1): "North-east",
    (1, 1): "South-east",
    (-1, 1): "South-west",
    (-1, -1): "North-west",
}


def square_of(room: Room) -> Square:
    x, y = room.at or (0, 0)
    return x, y, room.floor


def heading(here: Room, there: Room) -> tuple[int, int]:
    """Returns the nearest of the eight ways from one room toward another, as a step in x and y."""
    return _heading(square_of(here), square_of(there))


def _heading(here: Square, there: Square) -> tuple[int, int]:
    across, down = there[0] - here[0], there[1] - here[1]

    def step(along: int, aside: int) -> int:
        if 2 * abs(along) <= abs(aside):
            return 0
        return 1 if along > 0 else -1

    return step(across, down), step(down, across)


def direction(here: Room, there: Room) -> str:
    return direction_between(square_of(here), square_of(there))


def direction_between(here: Square, there: Square) -> str:
    if here[2] != there[2]:
        return "Up" if there[2] > here[2] else "Down"
    return _COMPASS.get(_heading(here, there), "Onward")


def _around(square: Square) -> Iterator[Square]:
    """Yields the squares of a floor from the nearest outward, with east, south, west and north first."""
    x, y, floor = square
    yield square
    for far in count(1):
        for aside in range(far):
            for across, down in ((far - aside, aside), (-aside, far - aside)):
                yield x + across, y + down, floor
                yield x - across, y - down, floor


def free_square(near: Square, taken: Collection[Square]) -> Square:
    return next(square for square in _around(near) if square not in taken)


def laid_out(adventure: Adventure) -> Adventure:
    """Places each room that has no square, or another's, beside a room that it has a door to."""
    rooms = adventure.rooms
    owners: dict[Square, str] = {}
    for key, room in rooms.items():
        if room.at:
            owners.setdefault(square_of(room), key)
    if len(owners) == len(rooms):
        return adventure
    squares = {key: square for square, key in owners.items()}
    neighbours = defaultdict(list)
    for first, second in (door.between for door in adventure.doors):
        neighbours[first].append(second)
        neighbours[second].append(first)

    def place(key: str, near: Square) -> None:
        x, y = rooms[key].at or near[:2]
        squares[key] = free_square((x, y, rooms[key].floor), owners)
        owners[squares[key]] = key

    def spread(waiting: deque[str]) -> None:
        while waiting:
            key = waiting.popleft()
            for other in neighbours[key]:
                if other not in squares:
                    place(other, squares[key])
                    waiting.append(other)

    spread(deque(squares))
    for key in (adventure.start, *rooms):
        if key not in squares:
            place(key, (0, 0, 0))
            spread(deque([key]))
    return structs.replace(
        adventure, rooms={key: structs.replace(rooms[key], at=squares[key][:2]) for key in rooms}
    )
