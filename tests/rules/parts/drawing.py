"""Draws parts at random from the samples."""

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.zurpg import language
from tests.rules.parts.part import Ask, Part, choice
from tests.rules.parts.samples import (
    ACTIONS,
    ATTACK,
    CONDITIONS,
    EFFECTS,
    ENDINGS,
    HOOKS,
    LISTS,
    MEASURES,
    WATCHES,
    WHO,
    choices,
    trigger,
)

SEEDED = settings(
    derandomize=True,
    database=None,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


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
