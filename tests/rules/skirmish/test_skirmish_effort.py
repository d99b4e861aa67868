"""When the table asks about Extra Effort."""

import pytest

from rules.skirmish.battle.commands import Answer
from rules.skirmish.battle.state import Strike
from rules.skirmish.content.entries import Trait
from tests.rules.skirmishes import GAME, Encounter, fighter

BOW = Trait("bow", range="ranged")


def shot(die, sp, speed=0):
    """At rank 1, the shot deals the die + 2."""
    fight = Encounter(fighter("Ana", (0, 0), BOW), fighter("Bok", (2, 0), BOW, speed=speed))
    fight["Bok"].sp = sp
    fight.battle.strike = Strike("Ana", "Bok", BOW, 1, die)
    return fight


@pytest.mark.parametrize(
    ("die", "sp", "speed", "answer"), [(5, 7, 0, Answer("Ana", "keep")), (4, 7, 0, None), (2, 1, 2, None)]
)
def test_nobody_is_asked_when_the_die_is_sure_to_defeat(die, sp, speed, answer):
    assert GAME.standing_answer(shot(die, sp, speed).battle, {}, time_is_up=False) == answer


def test_the_question_tells_nothing_of_a_veiled_target():
    battle = shot(5, 7).battle
    battle.veiled = ["Bok"]
    assert GAME.standing_answer(battle, {}, time_is_up=False) is None
