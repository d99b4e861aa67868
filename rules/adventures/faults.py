"""Finds what keeps an adventure from being stored or played: names that point at nothing, and broken rules."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

import msgspec

from rules.adventures.model import Adventure, Battle, Phase, Thing
from rules.adventures.names import ENTRIES, Mention, Path, mentions
from rules.cards import Content, Fault
from rules.game import MAX_FOES, Game
from rules.words import listed, with_article

MOST = {"rooms": 600, "doors": 2000, "things": 3000, "tokens": 500, "people": 200, "entries": 300}
MOST_PICTURES, MOST_STORED_BYTES = 200, 4_000_000  # so that whatever is stored fits in a file
MOST_ITEMS = 100  # in one thing's loot


def too_big(adventure: Adventure) -> Iterator[Fault]:
    sizes = {name: len(getattr(adventure, name)) for name in MOST if name != "things"}
    sizes["things"] = sum(len(room.things) for room in adventure.rooms.values())
    for name, size in sizes.items():
        if size > MOST[name]:
            yield Fault((), f"An adventure has at most {MOST[name]:,} {name}, and this one has {size:,}.")
    if len(adventure.pictures()) > MOST_PICTURES:
        yield Fault((), f"An adventure has at most {MOST_PICTURES} pictures.")
    if len(msgspec.json.encode(adventure)) > MOST_STORED_BYTES:
        yield Fault((), f"An adventure holds at most {MOST_STORED_BYTES // 10**6} MB of words. Split it in two.")


class _Finder:
    def __init__(self, adventure: Adventure, game: Game[Any, Any, Any], entries: Mapping[str, Content]) -> None:
        self.adventure, self.game, self.entries = adventure, game, entries
        self.keys = adventure.keys_to_spend

    def _why_not_entry(self, mention: Mention) -> str | None:
        content = self.entries[mention.key]
        kind = self.game.content.kind_of(content)
        if mention.sort in ("enemy", "map"):
            fits = kind == mention.sort
        else:
            fits = self.game.content.is_held(content, as_loot=mention.sort == "item")
        wanted = "something that a hero can hold" if mention.sort == "tool" else with_article(mention.sort)
        return None if fits else f"{content.name} is {with_article(kind)}, and this takes {wanted}."

    def why_not_name(self, mention: Mention) -> str | None:
        adventure, key = self.adventure, mention.key
        known: Mapping[str, object] = adventure.tokens
        noun = "token"
        if mention.sort in ENTRIES:
            known, noun = self.entries, "entry"
        elif mention.sort in ("room", "person"):
            known, noun = adventure.rooms if mention.sort == "room" else adventure.people, mention.sort
        if key not in known:
            guess = "".join(f" Did you mean “{each}”?" for each in get_close_matches(key, list(known), n=1))
            return f"There is no {noun} with the key “{key}”.{guess}"
        if mention.sort == "mark" and key in self.keys:
            return f"{adventure.token_name(key)} is spent somewhere, so it is a key, and a key is only spent."
        return self._why_not_entry(mention) if mention.sort in ENTRIES else None

    def _in_phase(self, path: Path, phase: Phase, foes: set[str]) -> Iterator[Fault]:
        if [phase.at_or_below is not None, phase.falls, phase.round is not None].count(True) != 1:
            yield Fault(
                path, "A phase begins in one way: at a share of a foe's Hearts, at its fall, or at a round."
            )
        if not phase.foe and (not phase.round or phase.becomes or (phase.status and phase.to == "foe")):
            yield Fault(path, "This phase must name its foe.")
        if phase.foe and phase.foe not in foes:
            yield Fault((*path, "foe"), f"“{phase.foe}” is not among this battle's foes.")
        for field, offered in (("status", self.game.phase_statuses()), ("field", self.game.phase_fields())):
            if (key := getattr(phase, field)) and key not in offered:
                choices = f"It has {listed(offered)}." if offered else "It has none."
                yield Fault((*path, field), f"{self.game.name} has no {field} “{key}”. {choices}")

    def _in_battle(self, path: Path, battle: Battle) -> Iterator[Fault]:
        if sum(battle.foes.values()) > MAX_FOES:
            yield Fault((*path, "foes"), f"A battle starts with at most {MAX_FOES} foes.")
        if battle.phases and not self.game.has_phases:
            yield Fault((*path, "phases"), f"A battle of {self.game.name} has no phases.")
            return
        foes = {*battle.foes, *(key for phase in battle.phases for key in (*phase.add, phase.becomes))}
        for number, phase in enumerate(battle.phases):
            yield from self._in_phase((*path, "phases", number), phase, foes)

    def in_thing(self, path: Path, thing: Thing) -> Iterator[Fault]:
        camp = self.game.camp
        if len(thing.trials) > 1:
            yield Fault(path, "A thing has at most one trial: a check, a riddle or a battle.")
        if thing.again and (thing.has_loot or self.keys & set(thing.gives)):
            yield Fault((*path, "again"), f"“{thing.name}” can be done again, so it cannot give a key or loot.")
        if thing.on_entry and self.adventure.is_a_choice(thing):
            why = f"“{thing.name}” is a choice, since it spends a key or may shut a way"
            yield Fault((*path, "on_entry"), f"{why}, so it cannot happen unasked.")
        if thing.on_entry and thing.dm_only:
            yield Fault((*path, "on_entry"), f"“{thing.name}” happens either on entry or at the DM's word.")
        if thing.check and (fault := camp.checks.fault_in(thing.check)):
            yield Fault((*path, "check", *fault.path), fault.reason)
        if thing.battle:
            yield from self._in_battle((*path, "battle"), thing.battle)
        for balance, name in (("rupees", "Rupees"), ("heart_containers", "Heart Containers")):
            if getattr(thing.loot, balance, 0) and balance not in camp.found_balances:
                yield Fault((*path, "loot", balance), f"{self.game.name} has no {name}.")
        if thing.loot and sum(thing.loot.items.values()) > MOST_ITEMS:
            yield Fault((*path, "loot", "items"), f"Loot has at most {MOST_ITEMS} items.")
        if thing.shop and "rupees" not in camp.found_balances:
            yield Fault((*path, "shop"), f"{self.game.name} has no Rupees, and so no shops.")


def faults_in(adventure: Adventure, game: Game[Any, Any, Any], entries: Mapping[str, Content]) -> Iterator[Fault]:
    """Yields each fault with its place. `entries` holds the built-in ones and the adventure's own, by key."""
    yield from too_big(adventure)
    finder = _Finder(adventure, game, entries)
    for mention in mentions(adventure):
        if reason := finder.why_not_name(mention):
            yield Fault(mention.path, reason)
    for key, token in adventure.tokens.items():
        if token.serves_as and key in finder.keys:
            reason = f"{adventure.token_name(key)} is spent somewhere, so it cannot also serve as a tool."
            yield Fault(("tokens", key, "serves_as"), reason)
    for key, room in adventure.rooms.items():
        for number, thing in enumerate(room.things):
            yield from finder.in_thing(("rooms", key, "things", number), thing)
    for number, door in enumerate(adventure.doors):
        if door.between[0] == door.between[1]:
            yield Fault(("doors", number, "between"), "A door lies between two different rooms.")
        if door.counter and not door.tool:
            yield Fault(("doors", number, "counter"), "A counter is for a tool's roll, and this door has no tool.")
