"""Works out squares, distance, sight and paths (S8). Everything that measures the grid asks here."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from rules.skirmish.content.entries import WALL

Square = tuple[int, int]
Rows = Sequence[str]

# Straight steps first, so that of equally short paths the one shown does not zigzag.
DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


def distance(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def square_name(square: Square) -> str:
    """Returns a square's name, such as A1: columns are letters and rows are numbers."""
    x, y = square
    return f"{'A' * (x // 26)}{chr(ord('A') + x % 26)}{y + 1}"


def is_floor(rows: Rows, square: Square) -> bool:
    x, y = square
    return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] != WALL


def marked(rows: Rows, marks: str) -> list[Square]:
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks]


def in_sight(rows: Rows, one: Square, other: Square) -> bool:
    """Says whether two squares can see each other.

    A wall blocks only a line that passes through its inside: grazing a corner is no block.
    """
    (x, y), dx, dy = one, other[0] - one[0], other[1] - one[1]
    for row in range(min(y, other[1]), max(y, other[1]) + 1):
        last = max(x, other[0]) + 1
        column = rows[row].find(WALL, min(x, other[0]), last)
        while column >= 0:
            if 2 * abs(dx * (row - y) - dy * (column - x)) < abs(dx) + abs(dy):
                return False
            column = rows[row].find(WALL, column + 1, last)
    return True


def in_range(rows: Rows, one: Square, other: Square, squares: int) -> bool:
    return distance(one, other) <= squares and in_sight(rows, one, other)


def _step(rows: Rows, square: Square, direction: Square, blocked: Collection[Square]) -> Square | None:
    (x, y), (dx, dy) = square, direction
    to = (x + dx, y + dy)
    if to in blocked or not is_floor(rows, to):
        return None
    return None if dx and dy and WALL in (rows[y][x + dx], rows[y + dy][x]) else to


def line(rows: Rows, start: Square, direction: Square, most: int, blocked: Collection[Square]) -> Iterator[Square]:
    square: Square | None = start
    for _ in range(most):
        if not (square := square and _step(rows, square, direction, blocked)):
            return
        yield square


@lru_cache(maxsize=8)
def _steps_of(rows: tuple[str, ...]) -> list[dict[Square, Square]]:
    """Returns, for each direction, where a step leads from each square that the walls let it leave."""
    squares = {(x, y): (x, y) for y in range(len(rows)) for x in range(len(rows[0]))}
    return [{each: squares[to] for each in squares if (to := _step(rows, each, way, ()))} for way in DIRECTIONS]


def paths(rows: Rows, start: Square, most: int, blocked: Collection[Square]) -> dict[Square, Square]:
    """Maps each square within that many steps, nearest first, with the one before it on a shortest path."""
    before, edge, directions = {start: start}, [start], _steps_of(tuple(rows))
    for _ in range(most):
        reached = []
        for leads_to in directions:
            for square in edge:
                to = leads_to.get(square, start)
                if to not in before and to not in blocked:
                    before[to] = square
                    reached.append(to)
        if not (edge := reached):
            break
    del before[start]
    return before


def path_to(before: dict[Square, Square], end: Square) -> list[Square]:
    """Returns the squares on the way, without the start."""
    path = [end]
    while before[path[-1]] in before:
        path.append(before[path[-1]])
    return path[::-1]
