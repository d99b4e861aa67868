"""A checker that is plainly right: it tries every door and thing in every order, and knows where the party
stands.
"""

from collections import Counter, deque
from functools import cache


def slow_check(adventure):
    """Returns the three answers."""
    things, doors, keys = list(adventure.things()), adventure.doors, adventure.keys_to_spend

    def after(held, wanting, gives=()):
        held = Counter(dict(held))
        if not all(held[mark] for mark in wanting.needs) or Counter(wanting.spends) - held:
            return None
        held.subtract(wanting.spends)
        for token in gives:
            held[token] = held[token] + 1 if token in keys else 1
        return frozenset((+held).items())

    def steps(state, with_tools):
        room, held, opened, done = state
        yield adventure.start, held, opened, done
        for number, door in enumerate(doors):
            if room == door.between[0] or (room == door.between[1] and not door.one_way):
                there = door.between[room == door.between[0]]
                served = any(adventure.tokens[token].serves_as == door.tool for token, _ in held)
                if number in opened:
                    yield there, held, opened, done
                elif (not door.tool or served or with_tools) and (left := after(held, door)) is not None:
                    yield there, left, opened | {number}, done
        for number, (where, thing) in enumerate(things):
            is_free = (
                where == room and (thing.again or number not in done) and not set(thing.unless) & set(dict(held))
            )
            if is_free and (left := after(held, thing, thing.gives)) is not None:
                yield room, left, opened, done | {number}

    def reached(start, with_tools):
        seen, waiting = {start}, deque([start])
        while waiting:
            yield (state := waiting.popleft())
            for later in steps(state, with_tools):
                if later not in seen:
                    seen.add(later)
                    waiting.append(later)

    @cache
    def can_finish(held, opened, done):
        ending = {number for number, (_, thing) in enumerate(things) if thing.ends}
        return any(state[3] & ending for state in reached((adventure.start, held, opened, done), False))

    start = (adventure.start, frozenset(), frozenset(), frozenset())
    everything = list(reached(start, True))
    return {
        "finishable": can_finish(*start[1:]),
        "can_get_stuck": not all(can_finish(*state[1:]) for state in everything),
        "unreachable": sorted(set(adventure.rooms) - {state[0] for state in everything}),
    }
