"""Finds an order of doors and things that takes a party from the start to an ending.

As the checker does, it takes every trial as passed and every secret as found, and brings no tools (V11).
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.adventures.checking.facts import Facts, Move
from rules.adventures.checking.orders import Orders, TooMany
from rules.adventures.model import Adventure, Door, Thing
from rules.adventures.play import Play, Progress
from rules.refusal import Refusal

MOST_STATES = 50_000


class Step(NamedTuple):
    room: str  # where it is done, or which side of the door it is opened from
    what: Door | Thing


Route = list[Step]


class _Walk:
    """Plays steps, with whatever then happens unasked, and keeps them as a route."""

    def __init__(self, adventure: Adventure) -> None:
        self.play, self.route = Play(adventure, Progress()), Route()
        self.rooms = adventure.rooms
        self.taken: set[str] = set()
        self.seen: dict[str, int] = {}  # each room, with how many steps it took to find
        self.here = ""
        self._go_to(adventure.start)

    def _note(self, step: Step) -> None:
        self.route.append(step)
        self.taken.add(step.what.id)

    def _spring(self) -> None:
        while thing := self.play.due(self.here):
            self._note(Step(self.here, thing))
            self.play.succeed(thing)

    def _go_to(self, room: str) -> None:
        if room != self.here:
            self.here = room
            self.seen.setdefault(room, len(self.route))
            self.play.enter(room)
            self._spring()

    def take(self, step: Step) -> None:
        if step.what.id not in self.taken:
            self._go_to(step.room)
        if step.what.id in self.taken:  # it has happened unasked
            return
        self._note(step)
        if isinstance(step.what, Door):
            self.play.open(step.what)
            self._go_to(step.what.beyond(step.room))
        else:
            self.play.succeed(step.what)
            self._spring()

    def open_in(self, room: str) -> Iterator[Step]:
        """Yields what is new and can be done in a room: its things, and then its doors to unseen rooms."""
        play = self.play
        for thing in self.rooms[room].things:
            if thing.id not in self.taken and not play.why_not_do(thing):
                yield Step(room, thing)
        for door in play.doors_of(room):
            is_new = door.leads_from(room) and door.beyond(room) not in self.seen
            if is_new and not (play.tool_wanted(door) or play.why_not_open(door)):
                yield Step(room, door)

    @property
    def has_ended(self) -> bool:
        return any(map(_ends, self.route))


def _ends(step: Step) -> bool:
    return isinstance(step.what, Thing) and bool(step.what.ends)


class _Guide:
    """Keeps a walk from any step after which no ending could be reached."""

    def __init__(self, adventure: Adventure) -> None:
        facts = Facts(adventure)
        moves = [move for move in facts.moves if not move.with_own_tool]
        self._moves: dict[str, Move] = {move.what.id: move for move in reversed(moves)}
        self._orders = Orders(facts, moves, MOST_STATES)
        self._state = self._orders.start
        if not self._can_finish(self._state):
            raise Refusal("No order of doors and things reaches an ending, for a party with no tools of its own.")

    def _can_finish(self, state: int) -> bool:
        try:
            return self._orders.can_finish(state)
        except TooMany:
            raise Refusal("This adventure has too many orders of keys and choices to find a route in.") from None

    def lets_take(self, step: Step) -> bool:
        """Says whether a step is safe, and if so counts it as taken."""
        if not (move := self._moves.get(step.what.id)):
            return True
        if is_safe := self._can_finish(then := self._orders.adding(self._state, move.adds)):
            self._state = then
        return is_safe


def _with_ids(adventure: Adventure) -> Adventure:
    numbers = map(str, range(10**6))
    return adventure.with_ids(lambda: f"step-{next(numbers)}")


def everything(adventure: Adventure) -> Route:
    """Returns a route that does all that it safely can, the nearest first, and leaves the ending for last."""
    adventure = _with_ids(adventure)
    walk, guide = _Walk(adventure), _Guide(adventure)

    def choices(is_an_ending: bool) -> Iterator[Step]:
        steps = (step for room in (walk.here, *reversed(walk.seen)) for step in walk.open_in(room))
        return filter(guide.lets_take, (step for step in steps if _ends(step) == is_an_ending))

    while step := next(choices(False), None) or (None if walk.has_ended else next(choices(True), None)):
        walk.take(step)
    return walk.route


def _outward(adventure: Adventure, backward: bool) -> _Walk:
    """Walks everywhere at once, a step at a time, so that it comes to each thing by about the fewest steps."""
    walk, guide = _Walk(adventure), _Guide(adventure)
    while not walk.has_ended and (steps := [step for room in walk.seen for step in walk.open_in(room)]):
        before = len(walk.route)
        for step in reversed(steps) if backward else steps:
            is_of_use = isinstance(step.what, Door) or step.what.gives or step.what.ends
            if is_of_use and step in walk.open_in(step.room) and guide.lets_take(step):
                walk.take(step)
        if len(walk.route) == before:
            break
    return walk


def _needed(adventure: Adventure, walk: _Walk) -> Route:
    """Returns the steps of a walk that its first ending depends on."""
    route, givers = walk.route, defaultdict(list)
    for place, step in enumerate(route):
        for token in step.what.gives if isinstance(step.what, Thing) else ():
            givers[token].append(place)
    kept: set[int] = set()
    spent: dict[str, int] = defaultdict(int)
    waiting = [next(place for place, step in enumerate(route) if _ends(step))]
    while waiting:
        if (place := waiting.pop()) < 0 or place in kept:
            continue
        kept.add(place)
        room, what = route[place]
        waiting += [walk.seen[room] - 1, *(givers[mark][0] for mark in what.needs)]
        for key in what.spends:  # the keys that were found first are those that are spent
            waiting.append(givers[key][spent[key]])
            spent[key] += 1
        if isinstance(what, Door) and what.tool:
            serving = (key for key, token in adventure.tokens.items() if token.serves_as == what.tool)
            waiting.append(min(givers[key][0] for key in serving if givers[key]))
    return [route[place] for place in sorted(kept)]


def _is_a_free_rest(thing: Door | Thing) -> bool:
    return isinstance(thing, Thing) and thing.rest and not (thing.spends or thing.gives or thing.trials)


def shortest(adventure: Adventure) -> Route:
    """Returns a route that does only what the nearest ending needs, and takes the rests on its way.

    Where choices shut each other out, a shorter one may exist.
    """
    adventure = _with_ids(adventure)
    walk = _Walk(adventure)
    for step in min((_needed(adventure, _outward(adventure, way)) for way in (False, True)), key=len):
        for rest in [each for each in walk.open_in(walk.here) if _is_a_free_rest(each.what)]:
            walk.take(rest)
        walk.take(step)
    return walk.route
