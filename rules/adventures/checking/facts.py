"""Restates an adventure for the checker, as facts, and the rules and moves that add to them.

A state is a set of facts, held as the bits of one number: a room is reached, a mark is held, a key has been found
or spent. Where the party stands is no part of it, since it can always walk back (V10).

Whatever can only help is a `Rule`, which applies at once. Only what may do harm is a `Move`: spending a key,
gaining a mark that bars something, doing what can be barred, and using a tool of the party's own.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from rules.adventures.model import Adventure, Door, Thing


class Rule(NamedTuple):
    needs: int
    adds: int


class Move(NamedTuple):
    what: Door | Thing
    made: int  # the fact that it has been made
    needs: int
    unless: int
    adds: int
    room: str = ""  # a thing's
    is_about_barring: bool = False
    with_own_tool: bool = False


def each_fact(facts: int) -> Iterator[int]:
    while facts:
        lowest = facts & -facts
        yield lowest
        facts ^= lowest


class Facts:
    def __init__(self, adventure: Adventure) -> None:
        self.adventure, self._keys = adventure, adventure.keys_to_spend
        self._bits: dict[Hashable, int] = {}
        self.rules: list[Rule] = []
        self.moves: list[Move] = []
        self.found: dict[str, int] = defaultdict(int)  # for each key, the facts that a copy of it has been found
        self.spent: dict[str, int] = defaultdict(int)  # and that one has been spent
        self.won = self._fact("won")
        things = [(room, thing) for room, thing in adventure.things() if thing.gives or thing.spends or thing.ends]
        self._barring = {mark for _, thing in things for mark in thing.unless}
        self._supply = Counter(token for _, thing in things for token in thing.gives)
        for number, (room, thing) in enumerate(things):
            self._add_thing(number, room, thing)
        for number, door in enumerate(adventure.doors):
            self._add_door(number, door)

    def _fact(self, *name: Hashable) -> int:
        return self._bits.setdefault(name, 1 << len(self._bits))

    def room(self, key: str) -> int:
        return self._fact("room", key)

    def _marks(self, tokens: Iterable[str]) -> int:
        return sum(self._fact("mark", token) for token in set(tokens) - self._keys)

    def _copies(self, ledger: dict[str, int], tokens: Iterable[str], by: Hashable) -> int:
        """Makes a fact for each key among the tokens."""
        facts = 0
        for number, token in enumerate(tokens):
            if token in self._keys:
                ledger[token] |= self._fact(by, number)
                facts |= self._fact(by, number)
        return facts

    def _add_thing(self, number: int, room: str, thing: Thing) -> None:
        needs = self.room(room) | self._marks(thing.needs)
        adds = self._marks(thing.gives) | self._copies(self.found, thing.gives, ("from thing", number))
        if thing.ends:
            adds |= self.won
        is_about_barring = bool(thing.unless or self._barring & set(thing.gives))
        if not (thing.spends or is_about_barring):
            self.rules.append(Rule(needs, adds))
            return
        # One that is done again is a move for each time that there are keys to pay for.
        costs = Counter(thing.spends).items()
        times = min(self._supply[key] // cost for key, cost in costs) if thing.again and costs else 1
        for time in range(times):
            made = self._fact("thing", number, time)
            paid = self._copies(self.spent, thing.spends, ("on thing", number, time))
            unless = self._marks(thing.unless)
            self.moves.append(Move(thing, made, needs, unless, adds | made | paid, room, is_about_barring))
            needs |= made

    def _add_door(self, number: int, door: Door) -> None:
        rooms, near = self.room(door.between[0]) | self.room(door.between[1]), self._fact("near", number)
        self.rules += [Rule(self.room(side), near) for side in door.between if door.leads_from(side)]
        needs, served = near | self._marks(door.needs), 0
        if door.tool:
            served = self._fact("served", door.tool)
            serving = (key for key, token in self.adventure.tokens.items() if token.serves_as == door.tool)
            self.rules += [Rule(self._marks([key]), served) for key in serving]
        if not (door.spends or door.tool):
            self.rules.append(Rule(needs, rooms))
            return
        made = self._fact("door", number)
        adds = rooms | made | self._copies(self.spent, door.spends, ("on door", number))
        if door.spends:
            self.moves.append(Move(door, made, needs | served, 0, adds))
        else:  # between two rooms that have been reached, it might as well be open
            self.rules += [Rule(needs | served, adds), Rule(rooms, made)]
        if door.tool:
            self.moves.append(Move(door, made, needs, served, adds, with_own_tool=True))
