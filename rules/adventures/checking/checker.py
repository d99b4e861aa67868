"""Says whether an adventure can be finished, whether a party can get stuck, and what no party sees (V11 to V14).

It takes every trial as passed and every secret as found.
"""

from collections import defaultdict
from contextlib import suppress
from functools import reduce
from itertools import groupby
from operator import itemgetter, or_

from msgspec import Struct, structs

from rules.adventures.checking.facts import Facts, Move
from rules.adventures.checking.orders import Orders, TooMany, Trail
from rules.adventures.model import Adventure, Door
from rules.adventures.play import tokens_in_words
from rules.words import listed, sentence, with_the

MOST_STATES = 200_000  # for each question


class Verdict(Struct):
    """Holds the checker's answers. None is one that it has not settled."""

    finishable: bool | None = None
    can_get_stuck: bool | None = None
    unreachable: list[str] | None = None
    how: str = ""  # a party gets stuck, in a sentence
    # What that sentence is about, for a map to point at:
    doors: list[int] = []  # by their places in the adventure's list
    rooms: list[str] = []


def _side_rooms(adventure: Adventure) -> set[str]:
    """Returns the dead ends in which no token changes hands, so that going there decides nothing."""
    busy = {room for room, thing in adventure.things() if thing.gives or thing.spends or thing.ends}
    busy |= {adventure.start, *(room for door in adventure.doors if door.spends for room in door.between)}
    neighbours: dict[str, set[str]] = defaultdict(set)
    for first, second in (door.between for door in adventure.doors):
        neighbours[first].add(second)
        neighbours[second].add(first)
    aside: set[str] = set()
    waiting = list(adventure.rooms)
    while waiting:
        room = waiting.pop()
        if room not in busy and room not in aside and len(neighbours[room] - aside) <= 1:
            aside.add(room)
            waiting += neighbours[room]
    return aside


def _within_reach(adventure: Adventure, most_states: int) -> tuple[set[str], bool]:
    """Returns the rooms that a party with every tool can reach, and whether it can reach an ending."""
    doors = tuple(structs.replace(door, tool="") for door in adventure.doors)
    facts = Facts(structs.replace(adventure, doors=doors))
    everything, reached = sum(map(facts.room, adventure.rooms)) | facts.won, 0
    # What is out of reach even with keys for everything and nothing barred need not be searched for.
    generous = [move._replace(unless=0, is_about_barring=False, what=Door(("", ""))) for move in facts.moves]
    hoped_for = everything & next(Orders(facts, generous, 1).walk(past_endings=True))[0]
    for state, _, _ in Orders(facts, facts.moves, most_states).walk(past_endings=True):
        reached |= state
        if reached & hoped_for == hoped_for:
            break
    return {key for key in adventure.rooms if reached & facts.room(key)}, bool(reached & facts.won)


class _Checker:
    def __init__(self, adventure: Adventure, most_states: int) -> None:
        self.adventure, self.most_states = adventure, most_states
        self.facts, self.verdict = Facts(adventure), Verdict()
        aside = _side_rooms(adventure)
        self.moves = [
            move
            for move in self.facts.moves
            if not (isinstance(move.what, Door) and aside & set(move.what.between))
        ]

    def _orders(self, *, with_own_tools: bool) -> Orders:
        moves = [move for move in self.moves if with_own_tools or not move.with_own_tool]
        return Orders(self.facts, moves, self.most_states)

    def settle_reaching(self) -> None:
        reached, has_an_ending = _within_reach(self.adventure, self.most_states)
        self.verdict.unreachable = sorted(set(self.adventure.rooms) - reached)
        if not has_an_ending:
            self.verdict.finishable, self.verdict.can_get_stuck = False, True
            self.verdict.how = sentence(self._loss(reached))

    def settle_finishing(self) -> None:
        orders = self._orders(with_own_tools=False)
        self.verdict.finishable = orders.can_finish(orders.start)
        if not self.verdict.finishable:
            self.verdict.can_get_stuck = True
            loss = self._loss(self._still_reached(orders.start))
            self.verdict.how = sentence(f"for a party that brings no tools, {loss}")

    def settle_sticking(self) -> None:
        # A party that is stuck can go on until it has no move left, so such a dead end is all that need be found.
        walk = self._orders(with_own_tools=True).walk()
        dead_ends = ((state, trail) for state, moves, trail in walk if all(move.with_own_tool for move in moves))
        stuck = next(dead_ends, None)
        self.verdict.can_get_stuck = stuck is not None
        if stuck:
            with suppress(TooMany):  # and then a longer order is told
                stuck = self._shortest_way_to_stick()
            self._tell(*stuck)

    def _shortest_way_to_stick(self) -> tuple[int, Trail]:
        unaided, walk = (
            self._orders(with_own_tools=False),
            self._orders(with_own_tools=True).walk(shortest_first=True),
        )
        return next((state, trail) for state, _, trail in walk if not unaided.can_finish(state))

    def _room_name(self, key: str) -> str:
        return with_the(self.adventure.rooms[key].name)

    def _rooms_in(self, state: int) -> set[str]:
        return {key for key in self.adventure.rooms if state & self.facts.room(key)}

    def _still_reached(self, state: int) -> set[str] | None:
        orders = self._orders(with_own_tools=False)
        orders.start = state
        with suppress(TooMany):
            return self._rooms_in(reduce(or_, (later for later, _, _ in orders.walk())))
        return None

    def _step(self, move: Move, reached: set[str]) -> tuple[str, str]:
        """Returns a move in words: what is done, and to what."""
        what = move.what
        keys = listed(with_the(self.adventure.token_name(key)) for key in what.spends)
        if len(set(what.spends)) < len(what.spends):
            keys = tokens_in_words(self.adventure, what.spends)
        if not isinstance(what, Door):
            self.verdict.rooms.append(move.room)
            return f"spend {keys} on" if keys else "do", f"“{what.name}” in {self._room_name(move.room)}"
        self.verdict.doors.append(next(n for n, door in enumerate(self.adventure.doors) if door is what))
        beyond = [self._room_name(room) for room in what.between if room not in reached]
        door = beyond[0] if len(beyond) == 1 else f"the door between {listed(map(self._room_name, what.between))}"
        if move.with_own_tool:
            tool = f"the party's own {what.tool.replace('-', ' ')}"
            return "open", f"{door} with {listed(filter(None, [tool, keys]))}"
        return f"spend {keys} on", door

    def _loss(self, reached: set[str] | None) -> str:
        """Says why no ending is left, to a party that can reach no more than these rooms."""
        endings = [(room, thing) for room, thing in self.adventure.things() if thing.ends]
        if not endings:
            return "nothing ends the adventure yet"
        self.verdict.rooms += dict.fromkeys(room for room, _ in endings)
        if reached is None or len(endings) > 3:
            return "no ending can be reached"
        lost = (
            f"“{thing.name}” can never be done" if room in reached else f"{self._room_name(room)} never opens"
            for room, thing in endings
        )
        return listed(dict.fromkeys(lost))

    def _tell(self, stuck: int, trail: Trail) -> None:
        moves: list[Move] = []
        while trail:
            move, trail = trail
            moves.insert(0, move)
        orders, steps = self._orders(with_own_tools=True), []
        state = orders.start
        for move in moves:
            state, _ = orders.settled(state)
            steps.append(self._step(move, self._rooms_in(state)))
            state = orders.adding(state, move.adds)
        told = (f"{verb} {listed(what for _, what in alike)}" for verb, alike in groupby(steps, itemgetter(0)))
        order = ", then ".join(told)
        loss = self._loss(self._still_reached(stuck))
        self.verdict.how = sentence(f"{order}, and {loss}" if order else loss)


def check(adventure: Adventure, most_states: int = MOST_STATES) -> Verdict:
    """Checks an adventure that has no faults (`rules.adventures.faults`)."""
    checker = _Checker(adventure, most_states)
    verdict = checker.verdict
    with suppress(TooMany):
        checker.settle_reaching()
    with suppress(TooMany):
        if verdict.finishable is None:
            checker.settle_finishing()
    with suppress(TooMany):
        if verdict.can_get_stuck is None:
            checker.settle_sticking()
    if verdict.can_get_stuck is False:
        verdict.finishable = True
    return verdict


def in_words(adventure: Adventure, verdict: Verdict) -> list[str]:
    """Returns the verdict as sentences for the adventure's author."""
    if verdict.finishable is False:
        said = [f"It cannot be finished. {verdict.how}"]
    elif verdict.can_get_stuck:
        said = [f"A party can get stuck. {verdict.how}"]
    elif verdict.can_get_stuck is False:
        said = ["It can be finished, and no party can get stuck."]
    elif verdict.finishable:
        said = ["It can be finished. It has too many orders to tell whether a party can get stuck."]
    else:
        said = ["It has too many orders to tell whether it can be finished."]
    if verdict.unreachable is None:
        said.append("It has too many orders to tell whether every room can be reached.")
    elif names := [with_the(adventure.rooms[key].name) for key in verdict.unreachable]:
        shown = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more rooms"]
        said.append(f"Nobody can reach {listed(shown, 'or')}.")
    return said
