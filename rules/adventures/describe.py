"""Puts an adventure's doors and things into short phrases. They tell everything, so they are for a DM."""

from collections.abc import Mapping
from typing import Any

from rules.adventures.model import Adventure, Battle, Check, Counts, Door, Loot, Phase, Thing
from rules.adventures.play import tokens_in_words
from rules.game import Game
from rules.words import counted, listed, with_article


class Describer:
    """Describes the parts of one adventure. `names` has the name of each entry that it uses, by key."""

    def __init__(self, adventure: Adventure, game: Game[Any, Any, Any], names: Mapping[str, str]) -> None:
        self.adventure, self.game, self.names = adventure, game, names

    def _counts(self, counts: Counts) -> list[str]:
        return [f"{self.names[key]} ×{count}" if count > 1 else self.names[key] for key, count in counts.items()]

    def _terms(self, wanting: Door | Thing) -> list[str]:
        terms = (("Needs", wanting.needs), ("Spends", wanting.spends))
        return [f"{verb} {tokens_in_words(self.adventure, tokens)}" for verb, tokens in terms if tokens]

    def door(self, door: Door) -> list[str]:
        phrases = self._terms(door)
        if door.tool:
            counter = f", against {door.counter}" if door.counter else ""
            phrases.append(f"Takes {with_article(self.names[door.tool])}{counter}")
        if door.one_way:
            phrases.append("One way")
        return phrases

    def check(self, check: Check) -> str:
        against = self.names[check.opponent] if check.opponent else check.number
        name = self.game.camp.checks.kinds.get(check.kind, check.kind)
        return f"{name} against {against}" if against else name

    def phase(self, phase: Phase) -> str:
        foe = self.names.get(phase.foe, "")
        when = f"In round {phase.round}"
        if phase.falls:
            when = f"When {foe} falls"
        elif phase.at_or_below:
            when = f"When {foe} is down to {phase.at_or_below:.0%}"
        what = []
        if phase.becomes:
            what.append(f"{foe} becomes {self.names[phase.becomes]}")
        if phase.add:
            what.append(f"{listed(self._counts(phase.add))} will join")
        if phase.status:
            whom = {"foe": foe, "foes": "every foe", "party": "the party"}[phase.to]
            what.append(f"{whom} gets {self.game.phase_statuses().get(phase.status, phase.status)}")
        if phase.field:
            what.append(f"the field is {self.game.phase_fields().get(phase.field, phase.field)}")
        return f"{when}, {listed(what) or 'something is told'}"

    def battle(self, battle: Battle) -> list[str]:
        where = f", on {self.names[battle.map]}" if battle.map else ""
        return [f"Battle: {listed(self._counts(battle.foes))}{where}", *map(self.phase, battle.phases)]

    def loot(self, loot: Loot) -> str:
        parts = [counted(loot.rupees, "Rupee")] if loot.rupees else []
        if loot.heart_containers:
            parts.append(f"{counted(loot.heart_containers, 'Heart Container')} each")
        return listed([*parts, *self._counts(loot.items), *filter(None, [loot.keepsake])])

    def thing(self, thing: Thing) -> list[str]:
        phrases = ["On entry"] if thing.on_entry else []
        if thing.dm_only:
            phrases.append("At your word only")
        phrases += self._terms(thing)
        if thing.unless:
            phrases.append(f"Barred by {tokens_in_words(self.adventure, thing.unless)}")
        return phrases + self.effects(thing)

    def effects(self, thing: Thing) -> list[str]:
        """Returns a thing's trials and what it brings, without its terms."""
        phrases = []
        if thing.check:
            phrases.append(self.check(thing.check))
        if thing.riddle:
            phrases.append(f"Riddle: {listed(thing.riddle.answers, 'or')}")
        if thing.battle:
            phrases += self.battle(thing.battle)
        if thing.harm:
            phrases.append(f"Failure does {thing.harm} harm")
        # A nameless mark is called after the thing that gives it, so here it would say nothing.
        if gifts := [key for key in thing.gives if self.adventure.tokens[key].name]:
            phrases.append(f"Gives {tokens_in_words(self.adventure, gifts)}")
        if thing.loot and thing.has_loot:
            phrases.append(f"Leaves {self.loot(thing.loot)}")
        if thing.shop:
            wares = f": {listed(self.names[key] for key in thing.shop)}" if isinstance(thing.shop, tuple) else ""
            phrases.append(f"A shop{wares}")
        switches = (("A rest", thing.rest), ("An ending", thing.ends), ("Can be done again", thing.again))
        return phrases + [phrase for phrase, is_so in switches if is_so]
