"""Entries with one part on trial, alone or among others."""

from typing import NamedTuple

import msgspec
from msgspec import structs

from rules.zurpg import language
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.terms import ROLLED, STATS
from rules.zurpg.language.validation import within
from tests.rules.parts import rehearsals
from tests.rules.parts.deeds import (
    Wish,
)
from tests.rules.parts.samples import ATTACK

NEVER = language.Compare(language.Measure("round"), at_least=9999)


class Ask(NamedTuple):
    condition: object
    unless: bool = False
    depth: int = 0  # 0 is the home, and then come the wraps, and the effect

    @property
    def ways(self):
        """Gives one for each alternative that would meet it."""
        return [self] if self.unless else [self._replace(condition=each) for each in _alternatives(self.condition)]


def _alternatives(condition):
    if isinstance(condition, language.Tagged):
        return [language.Tagged((tag,)) for tag in condition.tags]
    return condition.of if isinstance(condition, language.Either) else [condition]


def choice(to):
    return language.Choose((language.Branch("This"), language.Branch("That")), to=to)


def _holding(wrap, effects):
    if isinstance(wrap, language.Choose):
        return structs.replace(wrap, options=(language.Branch("This", effects), language.Branch("That")))
    return structs.replace(wrap, effects=effects)


class Part(NamedTuple):
    """`home` is a trigger, an action or a modifier, which the effect and the conditions are put into."""

    home: object
    effect: object = None
    asks: tuple = ()
    list: str = "effects"
    wraps: tuple = ()  # the choices and performed attacks that the effect is in, the outermost first
    before: tuple = ()  # effects that come first, each with its depth
    in_status: bool = False

    def _guarded(self, piece, depth):
        for condition, unless, _ in (ask for ask in self.asks if ask.depth == depth):
            if unless and isinstance(condition, language.Compare):
                condition = structs.replace(condition, at_least=999)
            if unless and isinstance(condition, language.Using):
                condition = language.Using("Something else")
            side = "unless" if unless else "when"
            piece = structs.replace(piece, **{side: (*getattr(piece, side), condition)})
        return piece

    def _effects(self, depth, is_live):
        if depth <= len(self.wraps):
            last = self._guarded(_holding(self.wraps[depth - 1], self._effects(depth + 1, is_live)), depth)
        else:
            last = self._guarded(self.effect, depth) if is_live else structs.replace(self.effect, when=(NEVER,))
        return (*(effect for effect, at in self.before if at == depth), last)

    def entry(self, is_live=True):
        """Raises if the language itself has no place for it."""
        home = self._guarded(self.home, 0)
        if isinstance(home, language.Modifier):
            rules = {"modifiers": (home,) if is_live else ()}
        else:
            effects = self._effects(1, is_live)
            value = {"further_effects": (effects,), "with_affinity": language.AffinityBonus(effects=effects)}
            home = structs.replace(home, **{self.list: value.get(self.list, effects)})
            rules = {"triggers" if isinstance(home, language.Trigger) else "actions": (home,)}
        if self.in_status:
            giving = language.Action("Bestow", targets="anyone", magic=1, effects=(language.Give("own"),))
            rules = {"actions": (giving,), "statuses": {"own": language.Status("Probing", **rules)}}
        if "this" in self.wish.tags + self.wish.shunned and "actions" not in rules:
            rules["actions"] = (language.Action("Own", ATTACK),)
        entry = {"name": "Probe", "kind": "skill", "affinity": "spirit", **msgspec.to_builtins(rules)}
        return msgspec.convert(entry, Entry)

    @property
    def wish(self):
        tags, shunned, states = [], [], []
        for condition, unless in (
            (each, ask.unless) for ask in self.asks for each in _alternatives(ask.condition)
        ):
            match condition:
                case language.Tagged((tag,)):
                    (shunned if unless else tags).append(tag)
                case language.Compare() if unless:
                    pass  # its bound is out of reach
                case language.State(state) | language.Compare(language.Measure(state)):
                    states.append(state)
                case language.Has() | language.Attuned():
                    states.append(type(condition).__name__.lower())
        states += [each.of for each in within(self.effect or self.home) if isinstance(each, language.Measure)]
        if "lethal" in tags:
            states.append("lethal")
        if isinstance(self.effect, language.ExtraAction) and self.wraps:
            states.append("own_turn")
        changed = getattr(self.home, "change", "")
        states += [changed] if changed in STATS and not states else []
        primed = tuple(state for state in dict.fromkeys(states) if state in rehearsals.PRIMED_STATES)
        return Wish(tuple(tags), tuple(shunned), primed, changed if changed in ROLLED else "")

    @property
    def is_accepted(self):
        try:
            return not faults_in(self.entry())
        except ValueError:
            return False
