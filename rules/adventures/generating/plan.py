"""Lays a dungeon's mission on the grid: which rooms there are, which ways join them, and what opens each.

The mission is a chain of arms, as in Metazelda's key levels. An arm is a short walk from a gate, and what opens
the next gate lies at its tip. That gate is in a room that the party has seen, a few steps back. An arm that curls
round to an earlier room closes one of Dormans' cycles, with a short cut that opens from the far side.
"""

from itertools import pairwise
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct

Square = tuple[int, int]
Gate = Literal["open", "small_key", "item", "big_key", "puzzle", "trial", "secret", "short_cut"]
Role = Literal["entrance", "lair", "hall", "rest", "puzzle", "trial", "secret", "boss"]
Extra = Literal["rest", "puzzle", "trial", "trap", "cache", "stash"]

LONGEST_WAY_BACK = 3  # in doors, from where something is found to the gate that it opens
LONGEST_ARM = 5
SHORTEST_LOOP = 4  # in rooms
# The gate of each optional room, by about the size of dungeon from which it is there.
_SIDE_ROOMS: dict[int, Gate] = {9: "secret", 12: "item", 16: "open", 20: "secret", 24: "open", 28: "open"}


class Spot(Struct):
    """Holds a room that has no words yet."""

    at: Square
    role: Role | None = None
    holds: Gate | None = None  # what it takes to open this gate is found here
    is_optional: bool = False
    extras: list[Extra] = []  # which share the room


class Way(NamedTuple):
    near: int  # the spot from which it is first seen
    far: int
    gate: Gate


class Plan(Struct):
    """Holds the spots in the order in which a party first needs them, with the optional ones last."""

    spots: list[Spot]
    ways: list[Way] = []

    def neighbours(self, spot: int) -> list[int]:
        return [way.near + way.far - spot for way in self.ways if spot in (way.near, way.far)]

    def distances(self, start: int) -> dict[int, int]:
        found, waiting = {start: 0}, [start]
        for here in waiting:
            for there in self.neighbours(here):
                if there not in found:
                    found[there] = found[here] + 1
                    waiting.append(there)
        return found

    def holder_of(self, gate: Gate) -> int:
        return next(n for n, spot in enumerate(self.spots) if spot.holds == gate)


class _DeadEnd(Exception):
    """Signals that what has been laid leaves no room for the rest."""


def _around(square: Square) -> list[Square]:
    x, y = square
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


class _Layer:
    def __init__(self, rooms: int, chance: Random) -> None:
        self.chance, self.plan = chance, Plan([Spot((0, 0), "entrance")])
        self.spots, self.ways = self.plan.spots, self.plan.ways
        self.behind_the_last_lock = 0  # the first such spot
        # The entrance is out of doors, so it has one way in, unless the loop cannot do without it.
        self.first_with_gates = 1 if rooms >= SHORTEST_LOOP + 3 else 0

    @property
    def tip(self) -> int:
        return len(self.spots) - 1

    @property
    def loops(self) -> int:
        return sum(way.gate == "short_cut" for way in self.ways)

    def _free_around(self, square: Square) -> list[Square]:
        taken = {spot.at for spot in self.spots}
        return [each for each in _around(square) if each not in taken]

    def _one_of(self, spots: list[int]) -> int:
        if not (roomy := [n for n in spots if self._free_around(self.spots[n].at)]):
            raise _DeadEnd
        return self.chance.choice(roomy)

    def _walk(self, start: int, gate: Gate, length: int) -> None:
        for _ in range(length):
            square = self.chance.choice(self._free_around(self.spots[self._one_of([start])].at))
            self.spots.append(Spot(square))
            self.ways.append(Way(start, self.tip, gate))
            start, gate = self.tip, "open"

    def _place_for(self, gate: Gate) -> int:
        """Puts what opens a gate at the tip, and returns the spot that the gate is in."""
        tip = self.spots[self.tip]
        tip.holds = gate
        if self.tip == 0:  # whoever asks for help can hand over a key, and no more
            self.behind_the_last_lock = 1
            return self._one_of([0] if gate == "small_key" else [])
        if gate in ("puzzle", "trial"):
            tip.role = "puzzle" if gate == "puzzle" else "trial"
            return self.tip
        near = [n for n, steps in self.plan.distances(self.tip).items() if 0 < steps <= LONGEST_WAY_BACK]
        near = [n for n in near if n >= (1 if gate == "big_key" else self.first_with_gates)]
        if gate == "small_key":  # no lock is met before the last is open, so no key can go in the wrong one
            near = [n for n in near if n >= self.behind_the_last_lock]
            self.behind_the_last_lock = self.tip + 1
        if (last := self.ways[-1]).gate == "short_cut":  # it should lead somewhere
            beyond = [last.near, *self.plan.neighbours(last.near)]
            near = [n for n in near if n in beyond]
        return self._one_of(near)

    def _close_a_loop(self) -> bool:
        distances, beside = self.plan.distances(self.tip), _around(self.spots[self.tip].at)
        ends = [n for n, spot in enumerate(self.spots) if spot.at in beside and distances[n] >= SHORTEST_LOOP - 1]
        if ends := [n for n in ends if n >= self.first_with_gates]:
            self.ways.append(Way(max(ends, key=distances.__getitem__), self.tip, "short_cut"))
        return bool(ends)

    def add_arm(self, gate: Gate, length: int, wants_a_loop: bool) -> None:
        start = 0 if gate == "open" else self._place_for(gate)
        spots, ways = len(self.spots), len(self.ways)
        for _ in range(8):
            del self.spots[spots:], self.ways[ways:]
            self._walk(start, gate, length)
            if not wants_a_loop or self._close_a_loop():
                return

    def add_the_end(self) -> None:
        """Adds the big door, and behind it a rest and the boss."""
        self.add_arm("big_key", 2, wants_a_loop=False)
        self.spots[-2].role, self.spots[-1].role = "rest", "boss"

    def add_side_room(self, gate: Gate, before: int) -> None:
        hosts = [n for n in range(1, before) if len(self.plan.neighbours(n)) < 4]
        self._walk(self._one_of(hosts), gate, 1)
        self.spots[-1].is_optional = True
        if gate == "secret":
            self.spots[-1].role = "secret"


def _gates(rooms: int, chance: Random) -> list[Gate]:
    """Returns the gates that come before the big door, in their order."""
    spare: list[Gate] = ["puzzle", "trial", "small_key"]
    if rooms >= 18:
        spare += ["small_key", "puzzle", "trial"]
    count = min(len(spare), max(0, rooms // 4 - 1 - chance.randrange(2)) if rooms > 7 else chance.randrange(2))
    gates: list[Gate] = ["small_key", "item", *chance.sample(spare, count)]
    chance.shuffle(gates)
    return gates


def _side_gates(rooms: int, chance: Random) -> list[Gate]:
    return [gate for least, gate in _SIDE_ROOMS.items() if rooms + chance.randrange(-1, 2) >= least]


def _lengths(rooms: int, arms: int, chance: Random) -> list[int]:
    """Shares some rooms among the arms. The first arm's count includes the entrance."""
    cuts = [0, *sorted(chance.sample(range(1, rooms), arms - 1)), rooms]
    lengths = [end - start for start, end in pairwise(cuts)]
    if max(lengths) > LONGEST_ARM:
        raise _DeadEnd
    return lengths


def _attempt(rooms: int, chance: Random) -> Plan:
    layer, gates, side_gates = _Layer(rooms, chance), _gates(rooms, chance), _side_gates(rooms, chance)
    first, *lengths = _lengths(rooms - 2 - len(side_gates), len(gates) + 1, chance)
    loops = 1 if rooms < 16 else 2
    layer.add_arm("open", first - 1, wants_a_loop=False)
    for gate, following, length in zip(gates, [*gates[1:], "big_key"], lengths, strict=True):
        leads_back = following not in ("puzzle", "trial")
        layer.add_arm(gate, length, wants_a_loop=leads_back and layer.loops < loops)
    if layer.loops < loops:
        raise _DeadEnd
    before_the_end = len(layer.spots)
    layer.add_the_end()
    for gate in side_gates:
        layer.add_side_room(gate, layer.plan.holder_of("item") if gate == "item" else before_the_end)
    return layer.plan


def laid(rooms: int, chance: Random) -> Plan:
    """Returns a plan in which only the spots that its gates depend on have roles."""
    while True:
        try:
            return _attempt(rooms, chance)
        except _DeadEnd:
            continue
