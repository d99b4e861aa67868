"""Works out the map that someone may see: all of it for a DM, and for a party as far as it has been."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rules.adventures.layout import Square, heading, square_of
from rules.adventures.looks import is_a_chest
from rules.adventures.model import Door, Room
from rules.adventures.play import Play, tokens_in_words

Lock = Literal["", "key", "mark", "tool"]


class ChartedRoom(Struct, frozen=True):
    ref: str  # what names it in a command; blank if the viewer cannot go there
    name: str
    square: Square
    is_seen: bool
    is_here: bool
    is_start: bool
    has_chest: bool  # that is still shut
    is_a_jump: bool = False  # only the DM could put the party there
    is_apart: bool = False  # its heroes are not the scene's


class ChartedDoor(Struct, frozen=True):
    id: str
    near: Square
    far: Square  # of a door into the unknown, only the next square in its direction
    leads_into_the_unknown: bool
    is_open: bool
    is_secret: bool  # only a DM's chart has one that has not been found
    one_way: bool  # from near to far
    lock: Lock
    takes: str  # its lock in words, as far as the viewer may know


class Chart(Struct, frozen=True):
    rooms: list[ChartedRoom]
    doors: list[ChartedDoor]


class _Charter:
    def __init__(self, play: Play, shown: Collection[str], names: Mapping[str, str], for_dm: bool) -> None:
        self.play, self.shown, self.names, self.for_dm = play, shown, names, for_dm
        # A party's squares count from a room that it knows, so that they do not tell how far the map goes on.
        start = play.adventure.start
        origin = start if start in shown else min(shown, default=start)
        self.origin = (0, 0, 0) if for_dm else square_of(play.adventure.rooms[origin])

    def square(self, room: Room) -> Square:
        (x, y, floor), (start_x, start_y, _) = square_of(room), self.origin
        return x - start_x, y - start_y, floor

    def has_chest(self, room: Room) -> bool:
        play = self.play
        shut = (thing for thing in room.things if is_a_chest(play.adventure, thing) and not play.is_over(thing))
        return any(self.for_dm or play.is_shown(thing) for thing in shut)

    def _lock(self, door: Door) -> tuple[Lock, str]:
        if self.play.looks_open(door) or not door.is_locked:
            return "", ""
        adventure = self.play.adventure
        tokens = [each for each in (*door.spends, *door.needs) if self.for_dm or adventure.tokens[each].name]
        words = ", ".join(filter(None, [tokens_in_words(adventure, tokens), self.names.get(door.tool, "")]))
        if door.spends:
            return "key", words
        return "tool" if door.tool else "mark", words

    def door(self, door: Door) -> ChartedDoor | None:
        play, rooms = self.play, self.play.adventure.rooms
        sides = [side for side in door.between if side in self.shown and door.leads_from(side)]
        if not sides or (play.is_hidden(door) and not self.for_dm):
            return None
        here, there = rooms[sides[0]], rooms[door.beyond(sides[0])]
        near, far = self.square(here), self.square(there)
        is_unknown = door.beyond(sides[0]) not in self.shown
        if is_unknown and here.floor == there.floor:
            across, down = heading(here, there)
            far = near[0] + across, near[1] + down, near[2]
        elif is_unknown:
            far = near[0], near[1], near[2] + (1 if there.floor > here.floor else -1)
        is_secret = play.is_hidden(door)
        return ChartedDoor(
            door.id, near, far, is_unknown, play.is_open(door), is_secret, door.one_way, *self._lock(door)
        )


def chart(
    play: Play,
    names: Mapping[str, str],
    *,
    seen: Collection[str] = (),
    here: Sequence[str] = (),
    refs: Mapping[str, str] | None = None,
    jumps: Collection[str] = (),
) -> Chart:
    """Returns a map. `names` has the entries' names, `seen` the known rooms, and `here` those with heroes.

    The scene comes first in `here`. With `refs`, which name the rooms that are one tap away, it is a party's map.
    Without, it is a DM's.
    """
    adventure = play.adventure
    charter = _Charter(play, adventure.rooms if refs is None else seen, names, for_dm=refs is None)
    rooms = [
        ChartedRoom(
            key if refs is None else refs.get(key, ""),
            room.name,
            charter.square(room),
            is_seen=key in seen,
            is_here=key in here,
            is_start=key == adventure.start,
            has_chest=charter.has_chest(room),
            is_a_jump=key in jumps,
            is_apart=key in here[1:],
        )
        for key, room in adventure.rooms.items()
        if key in charter.shown
    ]
    return Chart(rooms, [charted for door in adventure.doors if (charted := charter.door(door))])
