"""Whatever may be written plays: each accepted part changes the log of some small battle.

Set PARTS_TO_TRY to try more parts than the usual few hundred, and FIRST_SEED to try other nested ones.
"""

import os
from random import Random

import msgspec
import pytest
from hypothesis import assume, given, settings
from msgspec import structs

from rules.zurpg import language
from tests.rules.parts.drawing import SEEDED, parts, random_part
from tests.rules.parts.part import Ask, Part, choice
from tests.rules.parts.samples import ACTIONS, EFFECTS, HOOKS, MARK, covers_the_language, trigger
from tests.rules.parts.witnesses import nearest_miss, plays, witness

PARTS = int(os.environ.get("PARTS_TO_TRY", "300"))
FIRST_SEED = int(os.environ.get("FIRST_SEED", "0"))


def assert_all_play(accepted):
    idle = [
        f"{part!r}\n  as an entry: {msgspec.json.encode(part.entry()).decode()}\n  {nearest_miss(part)}"
        for part in accepted
        if not plays(part)
    ]
    if idle:
        advice = 'See step 4 of "Add an effect" in CONTRIBUTING.md.'
        pytest.fail("\n".join(["These are accepted, but play in no rehearsal:", *idle, advice]), pytrace=False)


def test_the_samples_hold_every_effect_and_condition():
    assert covers_the_language()


@settings(SEEDED, max_examples=PARTS)
@given(parts())
def test_a_part_that_is_accepted_plays(part):
    assume(part.is_accepted)
    assert_all_play([part])


def test_a_part_that_is_accepted_plays_when_it_is_nested_or_has_company():
    drawn = (random_part(Random(seed), most=2) for seed in range(FIRST_SEED, FIRST_SEED + PARTS))
    accepted = [part for part in drawn if part.is_accepted]
    assert any(len(part.wraps) == 2 and part.before for part in accepted)
    assert_all_play(accepted)


@pytest.mark.parametrize("hook", HOOKS)
def test_every_effect_that_a_hook_accepts_plays_there(hook):
    accepted = [part for effect in EFFECTS if (part := Part(trigger(hook), effect)).is_accepted]
    assert accepted
    assert_all_play(accepted)


@pytest.mark.parametrize(
    "part",
    [
        Part(trigger("acting"), language.Revive(3, to="self"), before=((language.Kill(to="another_enemy"), 1),)),
        Part(trigger("taking_damage"), language.Cover(reverse=True), (Ask(language.Tagged(("wisdom",))),)),
        Part(trigger("damaged"), language.Bonus("same", 2), (Ask(language.State("covered")),)),
        Part(trigger("receiving_effect"), language.Transfer("hearts"), (Ask(language.Tagged(("self",))),)),
        Part(
            trigger("spent_magic"),
            MARK,
            (Ask(language.Tagged(("counter",)), depth=1),),
            before=((language.End(), 1),),
        ),
        Part(trigger("hit"), MARK, (Ask(language.Tagged(("two_handed", "field"))),)),
        Part(
            trigger("taking_damage"),
            language.Bonus("armor", language.Measure("bleeding"), to="self"),
            before=((language.Leave(), 1),),
        ),
        Part(
            trigger("hit"),
            language.ExtraAction(to="other_allies"),
            wraps=(choice("other"),),
            before=((language.Kill(to="kin"), 2),),
        ),
    ],
)
def test_a_part_that_needs_an_unusual_battle_is_accepted_and_plays(part):
    assert part.is_accepted
    assert_all_play([part])


@pytest.mark.parametrize(
    "part",
    [
        Part(trigger("being_hit", "ally"), language.Revive(to="giver"), wraps=(choice("other"), choice("self"))),
        Part(trigger("hitting"), language.Adjust()),
        Part(trigger("killed"), MARK),
        Part(trigger("hit"), MARK, wraps=(choice("other"),), before=((language.Leave(), 2),)),
        Part(trigger("taking_damage"), language.Adjust(damage=2), before=((language.Cancel(), 1),)),
        Part(
            trigger("turn_start"), language.End(), wraps=(choice("other_allies"), choice("self")), in_status=True
        ),
        Part(
            trigger("hit"),
            MARK,
            (Ask(language.Tagged(("melee",))), Ask(language.Tagged(("ranged",)), depth=2)),
            wraps=(choice("other"),),
        ),
        Part(trigger("hit"), structs.replace(MARK, to="giver")),
        Part(trigger("turn_start"), MARK, (Ask(language.Tagged(("melee",))),)),
        Part(ACTIONS[0], language.Bonus("armor", language.Measure("margin"))),
        Part(language.Modifier("regen", 2), asks=(Ask(language.Tagged(("fire",))),)),
    ],
)
def test_the_rehearsals_find_nothing_for_a_part_that_cannot_play(part):
    assert not part.is_accepted
    assert witness(part) is None
