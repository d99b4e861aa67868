"""A sample of each effect, condition and kind of action, from which the parts on trial are made."""

from typing import get_args

import msgspec

from rules.zurpg import language
from rules.zurpg.language.terms import Tag
from tests.rules.parts.deeds import (
    DEED,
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


def covers_the_language():
    sampled = {type(each) for each in (*EFFECTS, *CONDITIONS)} | {language.Choose}
    return sampled == {*get_args(language.Effect), *get_args(language.Condition)}


def trigger(hook, watch="self", **more):
    return language.Trigger(hook, (MARK,), watch, **more)
