"""Lets an author pick locks and gifts in words, and keeps the tokens behind them (V2).

A pick is a verb and what it is about: "spend KEY", "need KEY", "after THING" or "new NAME".
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import TypeVar

from msgspec.structs import replace

from rules.adventures.authoring.editing import each_thing, find_thing, put_thing
from rules.adventures.model import Adventure, Door, Thing, Token
from rules.refusal import Refusal
from rules.words import folded, listed, with_article, with_the

Locked = TypeVar("Locked", bound=Door | Thing)
Picks = list[tuple[str, str]]  # each with its words

SMALL_KEY, BIG_KEY, ITEM = "Small Key", "Big Key", "Dungeon item"
_USUAL = {SMALL_KEY: Token(SMALL_KEY), BIG_KEY: Token(BIG_KEY, figure="big-key")}


def _all_locked(adventure: Adventure) -> list[Door | Thing]:
    return [*adventure.doors, *(thing for _, thing in adventure.things())]


def _tested_by(each: Door | Thing) -> tuple[str, ...]:
    return (*each.needs, *each.unless) if isinstance(each, Thing) else each.needs


def _wanted(adventure: Adventure) -> set[str]:
    return {token for each in _all_locked(adventure) for token in (*_tested_by(each), *each.spends)}


def _given(adventure: Adventure) -> set[str]:
    return {token for _, thing in adventure.things() for token in thing.gives}


def _named(adventure: Adventure, name: str) -> str:
    return next((key for key, token in adventure.tokens.items() if folded(token.name) == folded(name)), "")


def part_in_words(adventure: Adventure, part: Door | Thing) -> str:
    if isinstance(part, Thing):
        return f"“{part.name}”"
    return f"the door between {listed(with_the(adventure.rooms[key].name) for key in part.between)}"


class Wording:
    """Puts one adventure's tokens into words, and lists what can be picked."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.givers: dict[str, list[tuple[str, Thing]]] = defaultdict(list)
        for room, thing in adventure.things():
            for token in dict.fromkeys(thing.gives):
                self.givers[token].append((room, thing))
        self.marks = {token for each in _all_locked(adventure) for token in _tested_by(each)}
        self.marks |= {key for key, token in adventure.tokens.items() if token.serves_as}
        # A Small Key is a key from the first, though no door spends it yet.
        self.keys = adventure.keys_to_spend | ({_named(adventure, SMALL_KEY)} - self.marks - {""})

    def deed(self, room: str, thing: Thing) -> str:
        return f"“{thing.name}” in {with_the(self.adventure.rooms[room].name)}"

    def token(self, key: str) -> str:
        name, givers = self.adventure.tokens[key].name, self.givers[key]
        if not name and givers and key not in self.keys:
            return f"after {listed((self.deed(*giver) for giver in givers), 'or')}"
        if not name:
            return self.adventure.token_name(key)
        if key in self.keys and not name.startswith(("A ", "An ", "The ")):
            return with_article(name)
        return with_the(name)

    def found(self, key: str) -> str:
        """Names a token, and where it is found if that is one place."""
        givers = self.givers[key]
        if len(givers) != 1 or key in self.keys or not self.adventure.tokens[key].name:
            return self.token(key)
        return f"{self.token(key)} found in {with_the(self.adventure.rooms[givers[0][0]].name)}"

    def wanters(self, key: str) -> list[str]:
        wanting = (each for each in _all_locked(self.adventure) if key in (*_tested_by(each), *each.spends))
        return [part_in_words(self.adventure, each) for each in wanting]

    def missing(self) -> list[str]:
        """Lists the named tokens that some lock waits for, and that nothing gives."""
        awaited = dict.fromkeys(key for each in _all_locked(self.adventure) for key in (*each.needs, *each.spends))
        return [key for key in awaited if self.adventure.tokens[key].name and not self.givers[key]]

    def _unmade(self, name: str, words: str) -> Picks:
        return [] if _named(self.adventure, name) else [(f"new {name}", words)]

    def keys_to_pick(self) -> Picks:
        made = [(f"spend {key}", self.token(key)) for key in self.adventure.tokens if key in self.keys]
        return [*self._unmade(SMALL_KEY, "a Small Key"), *made]

    def _held(self) -> list[str]:
        return [key for key, token in self.adventure.tokens.items() if token.name and key not in self.keys]

    def held_to_pick(self) -> Picks:
        return [*self._unmade(BIG_KEY, "the Big Key"), *((f"need {key}", self.found(key)) for key in self._held())]

    def to_use_up(self) -> Picks:
        """Lists what could become a key, since nothing tests it as a mark."""
        return [(f"spend {key}", f"{self.token(key)}, used up") for key in self._held() if key not in self.marks]

    def deeds_to_pick(self, but: str = "") -> Picks:
        things = ((room, thing) for room, thing in self.adventure.things() if thing.id != but)
        picks = [(f"after {thing.id}", f"after {self.deed(room, thing)}") for room, thing in things]
        shared = (key for key in self._nameless() if len(self.givers[key]) > 1)
        return picks + [(f"need {key}", self.token(key)) for key in shared]

    def _nameless(self) -> list[str]:
        return [key for key, token in self.adventure.tokens.items() if not token.name and key not in self.keys]

    def usual_gifts(self) -> Picks:
        gifts = {SMALL_KEY: "a Small Key", BIG_KEY: "a Big Key", ITEM: "a dungeon item…"}
        return [(f"new {name}", words) for name, words in gifts.items()]

    def other_gifts(self, thing: Thing) -> Picks:
        """Lists the tokens that there are. To give a nameless one is to be another way to open what it opens."""
        usual = {_named(self.adventure, name) for name in _USUAL}
        others = (key for key in self.adventure.tokens if key not in usual)
        return [(f"need {key}", self.gift(key)) for key in others if key in self.keys or key not in thing.gives]

    def gift(self, key: str) -> str:
        if self.adventure.tokens[key].name or key in self.keys or not (wanters := self.wanters(key)):
            return self.token(key)
        return f"a sign for {listed(wanters if len(wanters) < 4 else [*wanters[:2], 'others'])}"


def put_token(adventure: Adventure, key: str, token: Token) -> Adventure:
    return replace(adventure, tokens={**adventure.tokens, key: token})


def _mark_of(adventure: Adventure, thing_id: str) -> tuple[Adventure, str]:
    """Returns the nameless mark that only this thing gives, which is made if need be."""
    if not (found := find_thing(adventure, thing_id)):
        raise Refusal("That thing is no longer in the adventure.")
    thing, wording = found[1], Wording(adventure)
    for key in thing.gives:
        if not adventure.tokens[key].name and key not in wording.keys and len(wording.givers[key]) == 1:
            return adventure, key
    key = f"after-{thing.id}"[:70]  # the same each time, so a party that has it keeps it through a change of mind
    while key in adventure.tokens:
        key += "+"
    return put_thing(put_token(adventure, key, Token()), replace(thing, gives=(*thing.gives, key))), key


def token_for(adventure: Adventure, pick: str, new_key: Callable[[], str]) -> tuple[Adventure, str, bool]:
    """Returns the adventure with the token that was picked, its key, and whether a lock would spend it."""
    verb, _, about = pick.partition(" ")
    if verb == "after":
        return *_mark_of(adventure, about), False
    if verb in ("spend", "need") and about in adventure.tokens:
        return adventure, about, verb == "spend"
    if verb != "new" or about not in (*_USUAL, ITEM):
        raise Refusal("That is no longer in the adventure.")
    if not (about in _USUAL and (key := _named(adventure, about))):
        adventure = put_token(adventure, key := new_key(), _USUAL.get(about, Token(ITEM)))
    return adventure, key, key in Wording(adventure).keys


def forget(adventure: Adventure, tokens: Collection[str]) -> Adventure:
    """Takes tokens out of an adventure, and out of every lock and gift."""

    def unlocked(each: Locked) -> Locked:
        fields = (name for name in ("needs", "unless", "spends", "gives") if hasattr(each, name))
        return replace(each, **{name: tuple(t for t in getattr(each, name) if t not in tokens) for name in fields})

    kept = {key: token for key, token in adventure.tokens.items() if key not in tokens}
    return replace(each_thing(adventure, unlocked), doors=tuple(map(unlocked, adventure.doors)), tokens=kept)


def tidied(before: Adventure, after: Adventure) -> tuple[Adventure, list[str]]:
    """Drops the tokens that an edit has left with no purpose, and says which locks that has opened.

    A nameless one goes with the last thing that gives it or waits for it, and a named one when nothing names it.
    """
    wanted, given = _wanted(after), _given(after)
    nameless = {key for key, token in after.tokens.items() if not token.name}
    orphans = nameless & wanted & (_given(before) - given)
    idle = (after.tokens.keys() - wanted - given) | (nameless & (_wanted(before) - wanted))
    if not orphans | idle:
        return after, []
    wording = Wording(after)
    freed = [each for key in sorted(orphans) for each in wording.wanters(key)]
    return forget(after, orphans | idle), list(dict.fromkeys(freed))
