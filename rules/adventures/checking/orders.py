"""Walks the orders in which a party might make an adventure's moves.

`rules.adventures.checking.facts` has the terms.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import reduce
from operator import or_

from rules.adventures.checking.facts import Facts, Move, Rule, each_fact

Trail = tuple[Move, "Trail"] | None  # the moves that led to a state, the last first


class TooMany(Exception):
    """Reports that a search has passed its number of states."""


class Orders:
    """Searches among some of the moves. All its searches together visit at most `most_states`."""

    def __init__(self, facts: Facts, moves: list[Move], most_states: int) -> None:
        self.facts, self._states_left = facts, most_states
        moves = [move for move in moves if not move.needs & move.unless]
        self._tests = [(move.needs | move.unless | move.made, move.needs, move) for move in moves]
        self._made = reduce(or_, (move.made for move in moves), 0)
        self._risky = reduce(or_, (move.made for move in moves if move.is_about_barring or move.with_own_tool), 0)
        self._by_cost: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for move in moves:
            for key, cost in Counter(move.what.spends).items():
                self._by_cost[key][cost] |= move.made
        self._watching: dict[int, list[Rule]] = defaultdict(list)
        for rule in facts.rules:
            for fact in each_fact(rule.needs):
                self._watching[fact].append(rule)
        self._implied: dict[int, tuple[int, list[Rule]]] = {}
        self._can_finish: dict[int, bool] = {}
        self.start = self.adding(0, facts.room(facts.adventure.start))

    def _follows_from(self, facts: int) -> tuple[int, list[Rule]]:
        """Returns what these facts bring whatever else holds, and the rules that they may complete besides."""
        implied, fresh, touched = facts, facts, set()
        while fresh:
            rules = {rule for fact in each_fact(fresh) for rule in self._watching[fact]}
            touched |= rules
            fresh = reduce(or_, (adds for needs, adds in rules if implied & needs == needs), 0) & ~implied
            implied |= fresh
        self._implied[facts] = implied, [rule for rule in touched if rule.adds & ~implied]
        return self._implied[facts]

    def adding(self, state: int, facts: int) -> int:
        """Adds facts to a state, with all that follows from them by the rules."""
        waiting = [facts]
        while waiting:
            facts = waiting.pop()
            implied, rules = self._implied.get(facts) or self._follows_from(facts)
            state |= implied
            for needs, adds in rules:
                if state & needs == needs and state & adds != adds:
                    waiting.append(adds)
        return state

    def settled(self, state: int) -> tuple[int, list[Move]]:
        """Makes every move that can do no harm, and returns the state and the moves that are left to choose from.

        Spending a key does none if the party has found enough for all that could ever take one.
        """
        self._states_left -= 1
        if self._states_left < 0:
            raise TooMany
        while True:
            too_dear, risky = 0, self._risky
            for key, by_cost in self._by_cost.items():
                found, spent = (state & self.facts.found[key]).bit_count(), self.facts.spent[key]
                if found < spent.bit_count():
                    held = found - (state & spent).bit_count()
                    for cost, moves in by_cost.items():
                        risky |= moves
                        if cost > held:
                            too_dear |= moves
            seen_as = state | too_dear
            ready = [move for tested, needs, move in self._tests if seen_as & tested == needs]
            harmless = [move for move in ready if not move.made & risky] if self._made & ~risky else ()
            if not harmless:
                return state, ready
            for move in harmless:
                state = self.adding(state, move.adds)

    def walk(
        self, *, shortest_first: bool = False, past_endings: bool = False
    ) -> Iterator[tuple[int, list[Move], Trail]]:
        """Yields each state that some order reaches, with its open moves and those that led to it."""
        seen = set()
        waiting: deque[tuple[int, Trail]] = deque([(self.start, None)])
        take = waiting.popleft if shortest_first else waiting.pop
        while waiting:
            state, trail = take()
            state, moves = self.settled(state)
            if state & self.facts.won and not past_endings:
                continue
            yield state, moves, trail
            made = state & self._made
            for move in moves:
                if (then := made | move.made) not in seen:
                    seen.add(then)
                    waiting.append((self.adding(state, move.adds), (move, trail)))

    def can_finish(self, start: int) -> bool:
        """Says whether an ending can be reached from a state."""
        known = self._can_finish
        path: list[int] = []  # of states that are being tried, each with those that it leads to
        choices = [iter([start])]
        while choices:
            state = next(choices[-1], None)
            if state is None:
                choices.pop()
                if path:
                    known[path.pop()] = False
            elif state & self.facts.won or known.get(state):
                known.update(dict.fromkeys(path, True))
                return True
            elif state not in known:
                path.append(state)
                choices.append(self._after(*self.settled(state)))
        return False

    def _after(self, state: int, moves: list[Move]) -> Iterator[int]:
        if state & self.facts.won:
            yield state
        for move in moves:
            yield self.adding(state, move.adds)
