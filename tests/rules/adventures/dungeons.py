"""Adventures for tests: short ones written out, large ones, and random ones."""

import msgspec

from rules.adventures.model import Adventure


def adventure(rooms, doors=(), tokens=None, **more):
    """Rooms are given as their things, or whole. The first is the start, and a token that is used exists."""
    rooms = {key: room if isinstance(room, dict) else {"things": room} for key, room in rooms.items()}
    rooms = {key: {"name": key.title(), **room} for key, room in rooms.items()}
    users = [*doors, *(thing for room in rooms.values() for thing in room.get("things", ()))]
    used = {
        token for each in users for part in ("needs", "unless", "spends", "gives") for token in each.get(part, ())
    }
    tokens = {token: {"name": token.title()} for token in sorted(used)} | (tokens or {})
    whole = {"format": 1, "game": "zurpg", "title": "A Test", "start": next(iter(rooms)), **more}
    return msgspec.convert({**whole, "rooms": rooms, "doors": doors, "tokens": tokens}, Adventure)


def door(first, second, **more):
    return {"between": [first, second], **more}


def thing(name, **more):
    return {"name": name, **more}


FINISH = thing("Finish", ends="Won.")


def wings(keys_in_hub, keys_in_a_wing, marks_needed=16):
    """A hub with 16 locked wings of four rooms, and a lair that needs a mark from each: 66 rooms."""
    rooms = {"hub": [thing("Keys", gives=["key"] * keys_in_hub)], "lair": [FINISH]}
    doors = [door("hub", "lair", needs=[f"lever-{wing}" for wing in range(marks_needed)])]
    for wing in range(16):
        names = [f"wing-{wing}-{depth}" for depth in range(4)]
        rooms |= {name: [] for name in names}
        rooms[names[2]] = [thing("Lever", gives=[f"lever-{wing}"])]
        rooms[names[3]] = [thing("Chest", gives=["key"] * keys_in_a_wing)]
        doors += [door("hub", names[0], spends=["key"]), *map(door, names, names[1:])]
    return adventure(rooms, doors)


def drawn(chance):
    names = [f"room-{number}" for number in range(chance.randint(2, 5))]
    keys, marks = ["key", "big-key"][: chance.randint(1, 2)], ["lever", "flood", "hook"]

    def some(tokens, odds):
        return chance.choices(tokens, k=chance.choice([1, 1, 1, 2])) if chance.random() < odds else []

    rooms = {name: [] for name in names}
    for number in range(chance.randint(2, 6)):
        again = chance.random() < 0.15
        gives = some(marks if again else keys * 3 + marks, 0.8)
        parts = {"needs": some(marks, 0.15), "unless": some(marks, 0.25), "spends": some(keys, 0.15)}
        rooms[chance.choice(names[:1] + names)].append(thing(f"Thing {number}", gives=gives, again=again, **parts))
    for _ in range(chance.choice([1, 1, 2])):
        parts = {"needs": some(marks, 0.15), "unless": some(marks, 0.1), "spends": some(keys, 0.1)}
        rooms[chance.choice(names)].append(FINISH | parts | {"gives": some(marks, 0.1)})
    pairs = [(chance.choice(names[:place]), name) for place, name in enumerate(names) if place]
    pairs += [chance.sample(names, 2) for _ in range(chance.randint(0, 2))]
    doors = [
        door(
            *pair,
            one_way=chance.random() < 0.2,
            needs=some(marks, 0.15),
            spends=some(keys, 0.35),
            tool="hookshot" if chance.random() < 0.2 else "",
        )
        for pair in pairs
    ]
    return adventure(rooms, doors, {"hook": {"name": "Hook", "serves_as": "hookshot"}})
