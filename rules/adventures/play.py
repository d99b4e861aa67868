"""Plays an adventure's doors and things against one party's progress (V2 to V7, V10, V20).

It knows no heroes. Whoever calls it rolls the checks, fights the battles and hands out the loot.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from msgspec import Struct

from rules.adventures.model import Adventure, Door, Riddle, Thing
from rules.refusal import Refusal
from rules.words import folded, listed, with_article, with_the

MOST_FAILURES = 3  # of a check that the way depends on, when the adventure answers (V20)
NOT_THERE = "That is no longer here to be done."
_ARTICLES = {"a", "an", "the"}


class Progress(Struct, omit_defaults=True):
    """Holds what a party has done, in common. Doors and things go by their ids."""

    tokens: dict[str, int] = {}
    opened: list[str] = []
    found: list[str] = []  # secrets
    done: list[str] = []  # the latest last
    set_aside: list[str] = []  # things that the DM has passed over
    asked: list[str] = []  # riddles and checks that have been put, until they succeed
    sprung: list[str] = []  # things that have happened unasked since their room was last entered
    failures: dict[str, int] = {}
    rested_in: str = ""  # a room


def _bare(answer: str) -> str:
    words = re.findall(r"[^\W_]+", folded(answer))
    return "".join([word for word in words if word not in _ARTICLES] or words) or answer.strip()


def is_right(riddle: Riddle, answer: str) -> bool:
    """Compares without case, accents, articles or punctuation (V20)."""
    return _bare(answer) in map(_bare, riddle.answers)


def tokens_in_words(adventure: Adventure, tokens: Iterable[str]) -> str:
    """Names some tokens, as "a Small Key and the Lantern". Those without names are for the DM alone."""
    words, keys = [], adventure.keys_to_spend
    for token, count in Counter(tokens).items():
        name = adventure.token_name(token)
        if count > 1:
            words.append(f"{count} × {name}")
        elif not adventure.tokens[token].name or name.startswith(("A ", "An ", "The ")):
            words.append(name)
        else:
            words.append(with_article(name) if token in keys else with_the(name))
    return listed(words)


def _note(ids: list[str], id: str) -> None:
    if id in ids:
        ids.remove(id)
    ids.append(id)


class Play:
    """Reads and changes a party's progress. Its refusals are fit for players to read."""

    def __init__(self, adventure: Adventure, progress: Progress) -> None:
        self.adventure, self.progress = adventure, progress
        self.keys = adventure.keys_to_spend
        self._doors: dict[str, list[Door]] = defaultdict(list)
        for door in adventure.doors:
            for room in door.between:
                self._doors[room].append(door)

    # What is there.

    def doors_of(self, room: str) -> list[Door]:
        """Returns the room's doors, with those that only lead into it."""
        return self._doors[room]

    def door(self, room: str, id: str) -> Door:
        for door in self.doors_of(room):
            if door.id == id and door.leads_from(room):
                return door
        raise Refusal(NOT_THERE)

    def thing(self, room: str, id: str) -> Thing:
        for thing in self.adventure.rooms[room].things:
            if thing.id == id:
                return thing
        raise Refusal(NOT_THERE)

    def is_hidden(self, secret: Door | Thing) -> bool:
        return bool(secret.hint) and secret.id not in self.progress.found

    def ways_on(self, room: str) -> list[Door]:
        """Returns the doors that players see leading out of a room."""
        return [door for door in self.doors_of(room) if door.leads_from(room) and not self.is_hidden(door)]

    def secrets(self, room: str) -> list[Door | Thing]:
        """Returns what is still hidden in a room. Its hints are told with the room (V7)."""
        here: list[Door | Thing] = [door for door in self.doors_of(room) if door.leads_from(room)]
        here += self.adventure.rooms[room].things
        return [each for each in here if self.is_hidden(each)]

    def is_open(self, door: Door) -> bool:
        return door.id in self.progress.opened

    def looks_open(self, door: Door) -> bool:
        """Says whether a door is open, or waited only for something that has now happened."""
        if self.is_open(door):
            return True
        has_happened = all(self.holds(key) and not self.adventure.tokens[key].name for key in door.needs)
        return bool(door.needs) and has_happened and not (door.spends or door.tool)

    def is_over(self, thing: Thing) -> bool:
        return thing.id in self.progress.done and not thing.again

    def is_settled(self, thing: Thing) -> bool:
        """Says whether passing a thing's trial would bring nothing. Of several who roll, only the first counts."""
        was_passed = thing.id in self.progress.done and thing.id not in self.progress.asked
        return was_passed if thing.check and thing.again else self.is_over(thing)

    def is_asked(self, thing: Thing) -> bool:
        """Says whether a thing's riddle waits for its answer."""
        return bool(thing.riddle) and thing.id in self.progress.asked

    def is_barred(self, thing: Thing) -> bool:
        return any(map(self.holds, thing.unless))

    def is_shown(self, thing: Thing) -> bool:
        """Says whether players have a button for a thing.

        Ruling: one that waits on the DM's own bookkeeping has none until then, or its name would tell the story.
        """
        if thing.dm_only or self.is_hidden(thing) or self.is_over(thing) or self.is_barred(thing):
            return False
        if thing.id in self.progress.set_aside:
            return False
        if thing.on_entry:  # it has a button only after a failure, and only if the party may want another try
            is_wanted = thing.battle or thing.riddle or thing.gives or thing.has_loot or thing.ends
            return bool(is_wanted) and thing.id in self.progress.sprung and thing.id not in self.progress.done
        return all(self.adventure.tokens[token].name for token in self._lacking(thing))

    def due(self, room: str) -> Thing | None:
        """Returns the next thing that happens unasked.

        Ruling: it does so as soon as it can while heroes are in its room, once for each visit. A hidden one waits
        to be found.
        """
        for thing in self.adventure.rooms[room].things:
            is_ready = thing.on_entry and thing.id not in self.progress.sprung and not self.is_hidden(thing)
            if is_ready and thing.id not in self.progress.set_aside and not self.why_not_do(thing):
                return thing
        return None

    def endings(self) -> list[Thing]:
        """Returns the endings that are on offer, the latest last (V10)."""
        ending = {thing.id: thing for _, thing in self.adventure.things() if thing.ends}
        return [ending[id] for id in self.progress.done if id in ending]

    def walkable(self, room: str, known: Collection[str]) -> set[str]:
        """Returns the other rooms that are one tap away: the start, and those known beyond open doors (V10)."""
        opened = set(self.progress.opened)
        reached, waiting = {room, self.adventure.start}, [room, self.adventure.start]
        while waiting:
            here = waiting.pop()
            for door in self.doors_of(here):
                there = door.beyond(here)
                if door.id in opened and door.leads_from(here) and there in known and there not in reached:
                    reached.add(there)
                    waiting.append(there)
        return reached - {room}

    # What stands in the way.

    def holds(self, token: str) -> int:
        return self.progress.tokens.get(token, 0)

    def _lacking(self, wanting: Door | Thing) -> dict[str, int]:
        wanted = Counter(wanting.spends) | Counter(set(wanting.needs))
        return {token: count for token, count in sorted(wanted.items()) if self.holds(token) < count}

    def _why_lacking(self, wanting: Door | Thing, for_dm: bool, otherwise: str) -> str | None:
        lacking = self._lacking(wanting)
        told = {token: n for token, n in lacking.items() if for_dm or self.adventure.tokens[token].name}
        if not told:
            return otherwise if lacking else None
        held = self.holds(min(told))
        has = f", and the party has {held}" if held and len(told) == 1 else ""
        return f"It takes {tokens_in_words(self.adventure, Counter(told).elements())}{has}."

    def why_not_open(self, door: Door, for_dm: bool = False) -> str | None:
        """Says what the party lacks for a door, apart from its tool."""
        return None if self.is_open(door) else self._why_lacking(door, for_dm, "It will not open yet.")

    def stand_in_for(self, tool: str) -> str:
        """Returns a mark of the party's that serves as a tool, or a blank (V5)."""
        tokens = self.adventure.tokens
        return next((key for key, token in tokens.items() if token.serves_as == tool and self.holds(key)), "")

    def tool_wanted(self, door: Door) -> str:
        """Returns the entry that a hero must use on a door, or a blank."""
        return "" if not door.tool or self.is_open(door) or self.stand_in_for(door.tool) else door.tool

    def why_not_do(self, thing: Thing, for_dm: bool = False) -> str | None:
        if self.is_over(thing):
            return "That has been done."
        if self.is_barred(thing):
            barring = tokens_in_words(self.adventure, filter(self.holds, thing.unless))
            return f"It is barred by {barring}." if for_dm else "That can no longer be done."
        return self._why_lacking(thing, for_dm, "That cannot be done yet.")

    # What changes.

    def give(self, token: str, count: int = 1) -> None:
        """Gives a token, or with a count below 0 takes it. A mark is held only once."""
        held = max(0, self.holds(token) + count)
        self.progress.tokens[token] = held if token in self.keys else min(held, 1)

    def _pay(self, wanting: Door | Thing) -> list[str]:
        """Spends the keys and returns them. When the DM overrules, the party pays those that it has."""
        paid = []
        for key in wanting.spends:
            if self.holds(key):
                self.give(key, -1)
                paid.append(key)
        return paid

    def find(self, secret: Door | Thing) -> None:
        if secret.hint:
            _note(self.progress.found, secret.id)

    def open(self, door: Door, *, for_free: bool = False) -> list[str]:
        """Opens a door for good, and returns the keys that it took."""
        if self.is_open(door):
            return []
        self.find(door)
        self.progress.opened.append(door.id)
        return [] if for_free else self._pay(door)

    def enter(self, room: str) -> None:
        here = {thing.id for thing in self.adventure.rooms[room].things}
        self.progress.sprung = [id for id in self.progress.sprung if id not in here]

    def begin(self, thing: Thing) -> None:
        self.find(thing)
        if thing.on_entry:
            _note(self.progress.sprung, thing.id)
        if thing.riddle or thing.check:
            _note(self.progress.asked, thing.id)

    def succeed(self, thing: Thing) -> tuple[list[str], list[str]]:
        """Marks a thing as done, and returns the keys that it took and the tokens that are new.

        One that the DM has the party do over gives no key a second time.
        """
        is_first = thing.id not in self.progress.done
        self.begin(thing)
        paid = self._pay(thing) if is_first or thing.again else []
        gained = []
        for token in thing.gives:
            if is_first if token in self.keys else not self.holds(token):
                self.give(token)
                gained.append(token)
        _note(self.progress.done, thing.id)
        self.progress.failures.pop(thing.id, None)
        self._stop_asking(thing)
        return paid, gained

    def _stop_asking(self, thing: Thing) -> None:
        self.progress.asked = [id for id in self.progress.asked if id != thing.id]

    def set_aside(self, thing: Thing) -> None:
        _note(self.progress.set_aside, thing.id)
        self._stop_asking(thing)

    def catch_up(self, before: Adventure) -> None:
        """Follows an edit: the party gets the bookkeeping that a thing which it has done would now have given."""
        done, gave = set(self.progress.done), {thing.id: thing.gives for _, thing in before.things()}
        for _, thing in self.adventure.things():
            for token in set(thing.gives).difference(gave.get(thing.id, ())) if thing.id in done else ():
                if not (self.adventure.tokens[token].name or token in self.keys):
                    self.give(token)

    def fail(self, thing: Thing) -> int:
        """Counts a failure, and returns how many there have been."""
        self.progress.failures[thing.id] = self.progress.failures.get(thing.id, 0) + 1
        return self.progress.failures[thing.id]

    def hints_given(self, thing: Thing) -> list[str]:
        """Returns what a riddle's wrong answers have brought so far."""
        return list(thing.riddle.hints[: self.progress.failures.get(thing.id, 0)]) if thing.riddle else []
