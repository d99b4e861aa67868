"""The shapes of an adventure's map."""

from itertools import pairwise

from adventures.maps import ROOM_HEIGHT, ROOM_WIDTH, floors_of
from rules.adventures.chart import chart
from rules.adventures.play import Play, Progress
from tests.rules.adventures.dungeons import adventure, door


def drawn(places, doors, **asked):
    rooms = {key: {"at": square[:2], "floor": square[2]} for key, square in places.items()}
    return floors_of(chart(Play(adventure(rooms, doors), Progress()), {}), **asked)


def points_along(path):
    numbers = [int(each) for each in path.removeprefix("M").split()]
    corners = list(zip(numbers[::2], numbers[1::2], strict=True))
    for (x, y), (to_x, to_y) in pairwise(corners):
        yield from ((x + (to_x - x) * n / 50, y + (to_y - y) * n / 50) for n in range(51))


def test_no_passage_runs_through_a_room_that_it_does_not_lead_to():
    squares = {f"r{x}{y}": (x, y, 0) for x in range(5) for y in range(5)}
    doors = [door(first, other) for first in ("r00", "r22", "r41") for other in squares if other != first]
    for each in doors:
        (floor,) = drawn(squares, [each])
        points = list(points_along(floor.doors[0].path))
        crossed = {
            room.room.ref
            for room in floor.rooms
            if any(abs(x - room.x) < ROOM_WIDTH / 2 and abs(y - room.y) < ROOM_HEIGHT / 2 for x, y in points)
        }
        assert crossed == set(each["between"])


def test_doors_between_the_same_rooms_lie_apart_whichever_way_they_were_written():
    (floor,) = drawn({"a": (0, 0, 0), "b": (1, 0, 0)}, [door("a", "b"), door("b", "a"), door("a", "b")])
    assert sorted((each.x, each.y) for each in floor.doors) == [(52, -18), (52, 0), (52, 18)]


def test_stairs_are_drawn_on_both_floors_unless_they_are_one_way():
    squares = {"hall": (0, 0, 0), "loft": (0, 0, 1), "pit": (0, 0, -1)}
    floors = drawn(squares, [door("hall", "loft"), door("hall", "pit", one_way=True)])
    assert [(floor.name, [each.stairs for each in floor.doors]) for floor in floors] == [
        ("Floor 1", ["down"]),
        ("Ground floor", ["up", "down"]),
        ("Basement 1", []),
    ]
    assert floors[1].rooms[0].words == "Hall, the start. Up to Loft. Down to Pit (one way)"


def test_a_floor_takes_in_the_empty_squares_that_are_asked_for():
    (floor,) = drawn({"a": (0, 0, 0)}, [], squares=[(0, 0, 0), (-2, 0, 0)])
    assert floor.squares == [(-2, 0, 0)]
    assert floor.left < -208 - ROOM_WIDTH / 2 < ROOM_WIDTH / 2 < floor.left + floor.width


def test_a_partys_map_does_not_tell_where_an_unseen_start_lies():
    def charted(start_at):
        rooms = {"vault": {"at": start_at}, "hall": {"at": (5, 5)}, "yard": {"at": (6, 5)}}
        play = Play(adventure(rooms, [door("hall", "yard")]), Progress())
        assert play.adventure.start == "vault"
        return chart(play, {}, seen=["hall", "yard"], here=["hall"], refs={})

    assert charted((0, 0)) == charted((9, 2))
    assert [room.square for room in charted((0, 0)).rooms] == [(0, 0, 0), (1, 0, 0)]
