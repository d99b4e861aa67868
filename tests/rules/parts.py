"""Entries with one part on trial, alone or among others, made from the language's own types."""

from functools import cache
from itertools import product
from typing import NamedTuple, get_args

import msgspec
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.zurpg import language
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.terms import ROLLED, STATS, Tag
from rules.zurpg.language.validation import within
from tests.rules import rehearsals
from tests.rules.deeds import (
    BACKLASHES,
    DEED,
    FOES,
    KIN,
    OWN_REHEARSALS,
    PARTY,
    QUIRKS,
    REHEARSALS,
    RENEWAL,
    SOFTENING,
    TAKING_COVER,
    Wish,
)


def choices(kind, field=None):
    """Gives the values of a Literal, or of a field that is one."""
    info = msgspec.inspect.type_info(kind)
    info = next(each.type for each in info.fields if each.name == field) if field else info
    return sorted(info.values)


HOOKS, WHO, WATCHES = choices(language.Hook), choices(language.Who), choices(language.Trigger, "watch")
WHOSE = choices(language.Whose)
MEASURES = [
    language.Measure(of, whose, "camouflage" if of == "stacks" else None)
    for of in choices(language.Quantity)
    for whose in WHOSE
]
MARK = language.Bonus("armor", 3)
EFFECTS = [
    language.Damage(2),
    language.Damage(4, neutral=False),
    language.Heal(2),
    language.Heal(magic=2),
    language.Heal(),
    language.Siphon(2),
    language.Drain(2),
    language.Transfer("hearts"),
    language.Transfer("magic"),
    MARK,
    language.Bonus("same", 2),
    language.Bonus("armor", 3, "same"),
    language.Bonus("armor", 3, "turn"),
    language.Give("cursed"),
    language.Give("whirlwind"),
    language.Remove(categories=("fire",)),
    language.Remove(bonuses="boosts"),
    language.Remove(),
    language.End(),
    language.Revive(3),
    language.Kill(),
    language.Leave(),
    language.RerollPoints(temporary=False),
    language.ExtraAction(),
    language.Cover(),
    language.Cover(reverse=True),
    language.Steal(),
    language.Summon(),
    language.Store(),
    language.Release(),
    language.Adjust(),
    language.Adjust(dice=2),
    language.Adjust(successes=1),
    language.Adjust(defend_with="wisdom"),
    language.Adjust(damage=2),
    language.Adjust(times=0.5),
    language.Adjust(at_most=1),
    language.Cancel(),
    language.Delay(),
    language.Reroll(),
    language.Repeat(),
    language.FollowUp(),
    language.Perform(language.Attack()),
    language.Note("A bell rings."),
]
ENDINGS = [
    language.End(),
    language.Kill(),
    language.Leave(),
    language.Cancel(),
    language.Delay(),
    language.Revive(3),
]
CONDITIONS = [
    *(language.Tagged((tag,)) for tag in choices(Tag)),
    *(language.Has("camouflage", who) for who in WHOSE),
    *(language.State(state, who) for state in choices(language.State, "state") for who in WHOSE),
    *(language.Attuned("fire", who) for who in WHOSE),
    *(language.Compare(measure, at_least=1) for measure in MEASURES),
    language.Using(DEED),
    language.Tagged(("ranged", "boost")),
    language.Tagged(("melee", "spell")),
    language.Either((language.Tagged(("melee",)), language.Has("camouflage", "other"))),
    language.Either((language.State("covered"), language.State("own_turn"))),
]
ATTACK = language.Attack()
ACTIONS = [
    *(language.Action("Probe", targets=targets, magic=1) for targets in choices(language.Action, "targets")),
    *(language.Action("Probe", ATTACK, targets=targets, magic=1) for targets in ("one", "several", "all")),
    language.Action("Probe", language.Attack(hits=2), wins_needed=2, magic=1),
    *(language.Action("Probe", ATTACK, contest=contest, targets="all", magic=1) for contest in ("all", "average")),
]
LISTS = ("effects", "on_miss", "further_effects", "with_affinity")
PRIMINGS = [("Ana", "Bo", "Orc"), (), ("Ana",), (*PARTY[1:], *FOES), ("Orc",), ("Bo",), ("Cy", "Elk")]
NEVER = language.Compare(language.Measure("round"), at_least=9999)


def covers_the_language():
    sampled = {type(each) for each in (*EFFECTS, *CONDITIONS)} | {language.Choose}
    return sampled == {*get_args(language.Effect), *get_args(language.Condition)}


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
    def _played(self):
        return (*(effect for effect, _ in self.before), *self.wraps, self.effect or self.home)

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

    def _reaches_whom_it_names(self, lines, standing):
        to = self.effect.to if self.effect and not (self.wraps or self.before) else ""
        is_aimed = not isinstance(self.effect, language.Give) or self.effect.status != "whirlwind"
        groups = {"allies": PARTY, "other_allies": PARTY, "enemies": FOES, "everyone": PARTY + FOES, "kin": KIN}
        if to not in groups or not is_aimed:
            return True
        is_revival = isinstance(self.effect, language.Revive)
        named = {name for name in groups[to] if name != "Ana" and (name in standing) != is_revival}
        strangers = (
            set(PARTY + FOES) - set(groups[to]) - {"Ana", "Orc", "Bo", "Imp", "Dov"}
        )  # deeds and victories name these
        told = " ".join(line for line in lines if "Initiative:" not in line)
        return all(name in told for name in named) and not any(name in told for name in strangers)

    def _reaches_its_home(self, rehearsal):
        """It saves priming a rehearsal in every way for nothing."""
        if isinstance(self.home, language.Action) or "this" in self.wish.tags or "lethal" in self.wish.states:
            return True
        bare = (
            Part(self.home, language.Note("It fires."))
            if self.effect
            else Part(language.Modifier(self.home.change, 2))
        )
        return any(rehearsals.difference(rehearsal, self.wish, bare.entry(), bare.entry(is_live=False))[:2])

    def _settings(self):
        """Gives each way of setting the stage that could matter to it, the plainest first."""
        states, meddlings = self.wish.states, [()]
        if isinstance(self.effect, language.Revive) and (self.before or self.wraps):
            meddlings += BACKLASHES
        if any(isinstance(effect, language.Revive | language.Remove) for effect, _ in self.before):
            meddlings.append(RENEWAL)
        if "lethal" in states:
            meddlings.append(SOFTENING)
        if "covered" in states:
            meddlings.append(TAKING_COVER)
        names_giver = self.in_status and any(getattr(each, "to", "") == "giver" for each in self._played)
        givers = ("Bo", "Orc", "Cy", "Imp", "Dov", "Ana") if names_giver else ("Bo",)
        quirks = QUIRKS if self.before or self.wraps else ("",)
        ways = [meddlings, givers, quirks, *(PRIMINGS for _ in states)]
        for picks in sorted(product(*(range(len(each)) for each in ways)), key=sum):
            meddling, giver, quirk, *groups = (each[n] for each, n in zip(ways, picks, strict=True))
            primed = tuple((name, state) for state, group in zip(states, groups, strict=True) for name in group)
            yield {"meddling": meddling, "giver": giver, "quirk": quirk, "primed": primed}

    def witness(self):
        """Finds a rehearsal in which it plays, on all whom it names, if there is one."""
        entry, without = self.entry(), self.entry(is_live=False)
        home, wish = self.home, self.wish
        kind = (home.on, home.watch) if isinstance(home, language.Trigger) else getattr(home, "change", "action")
        order = _ORDER.setdefault(kind, list(OWN_REHEARSALS if kind == "action" else REHEARSALS))
        is_of_use = cache(self._reaches_its_home)
        for setting in self._settings():
            for rehearsal in filter(is_of_use, order):
                added, lost, standing = rehearsals.difference(rehearsal._replace(**setting), wish, entry, without)
                if (added or lost) and self._reaches_whom_it_names(added, standing):
                    order.insert(0, order.pop(order.index(rehearsal)))  # the next part like it tries this first
                    return rehearsal
        return None

    def _plays_with(self, asks):
        plain = (self._replace(asks=each) for each in product(*(ask.ways for ask in asks)))
        return any(part.is_accepted and part.witness() for part in plain)

    def plays(self):
        """It must be seen to play, and each alternative must be seen to meet the condition that it is in."""
        trials = [self.asks]
        for ask in (ask for ask in self.asks if len(ask.ways) > 1):
            around = [each for each in self.asks if each != ask and each.depth <= ask.depth]
            trials += [(*around, way) for way in ask.ways]
        return all(map(self._plays_with, trials))


SEEDED = settings(
    derandomize=True,
    database=None,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
_ORDER = {}


def trigger(hook, watch="self", **more):
    return language.Trigger(hook, (MARK,), watch, **more)


def random_part(chance, most=1):
    """`most` limits the conditions, and the wraps. Above 1, another effect may come first as well."""
    some = chance.choice

    def seldom():
        return chance.random() < 0.2

    def aimed(effect):
        return structs.replace(effect, to=some(["other", "self"] * 3 * most + WHO))

    def asks(deepest):
        found = []
        for _ in range(some(range(most + 1))):
            alike = [each for each in CONDITIONS if found and type(each) is type(found[0].condition)]
            found.append(Ask(some(some([alike or CONDITIONS, CONDITIONS])), seldom(), some(range(deepest + 1))))
        return tuple(found)

    kind = some(["trigger"] * 6 + ["action"] * 3 + ["modifier"])
    if kind == "modifier":
        asked = asks(0)
        change = some([{"add": 2}, {"times": 2}, {"add": some(MEASURES)}] if not asked else [{"add": 2}])
        return Part(language.Modifier(some(choices(language.Changeable)), **change), asks=asked)
    depth = some([0, 0, 0, 0, 1] if most == 1 else [0, 0, 1, 1, most])
    wraps = tuple(aimed(language.Perform(ATTACK) if seldom() else choice("other")) for _ in range(depth))
    asked = asks(depth + 1)
    effect = aimed(language.Bonus("armor", some(MEASURES)) if not asked and seldom() else some(EFFECTS))
    before = tuple(
        (aimed(some(some([ENDINGS, EFFECTS]))), some(range(1, depth + 2))) for _ in range(some(range(most)))
    )
    # A rehearsal has no deed from the giver's entry.
    in_status = seldom() and all(ask.condition != language.Tagged(("this",)) for ask in asked)
    if kind == "action":
        part = Part(some(ACTIONS), effect, asked, some(LISTS), wraps, before, in_status)
    else:
        home = trigger(some(HOOKS), some(["self"] * 2 + WATCHES), optional=seldom(), even_if_dead=seldom())
        part = Part(home, effect, asked, "effects", wraps, before, in_status)
    # Another entry's trigger may change a state between two conditions, but a rehearsal has no such trigger.
    time_passes = before or any(getattr(each, "attack", None) for each in (part.home, *wraps))
    if time_passes and not any(isinstance(ask.condition, language.Tagged) for ask in asked):
        return part._replace(asks=tuple(ask._replace(depth=asked[0].depth) for ask in asked))
    return part


def parts():
    return st.randoms(use_true_random=True).map(random_part)
