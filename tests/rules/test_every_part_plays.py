"""Whatever may be written plays: each accepted part changes the log of some small battle.

Set PARTS_TO_TRY to try more parts than the usual few hundred.
"""

import os

import pytest
from hypothesis import assume, given, settings
from msgspec import structs

from rules.zurpg import language as say
from tests.rules.parts import ACTIONS, EFFECTS, HOOKS, MARK, SEEDED, Part, covers_the_language, parts, trigger

PARTS = int(os.environ.get("PARTS_TO_TRY", "300"))


def test_the_samples_hold_every_effect_and_condition():
    assert covers_the_language()


@settings(SEEDED, max_examples=PARTS)
@given(parts())
def test_a_part_that_is_accepted_plays(part):
    assume(part.is_accepted)
    assert part.witness()


@pytest.mark.parametrize("hook", HOOKS)
def test_every_effect_that_a_hook_accepts_plays_there(hook):
    accepted = [part for effect in EFFECTS if (part := Part(trigger(hook), effect)).is_accepted]
    assert accepted
    assert [part.effect for part in accepted if not part.witness()] == []


@pytest.mark.parametrize(
    "part",
    [
        Part(trigger("hitting"), say.Adjust()),
        Part(trigger("killed"), MARK),
        Part(trigger("hit"), structs.replace(MARK, to="giver")),
        Part(trigger("turn_start"), MARK, say.Tagged(("melee",))),
        Part(ACTIONS[0], say.Bonus("armor", say.Measure("margin"))),
        Part(say.Modifier("regen", 2), condition=say.Tagged(("fire",))),
    ],
)
def test_the_rehearsals_find_nothing_for_a_part_that_cannot_play(part):
    assert not part.is_accepted
    assert part.witness() is None
