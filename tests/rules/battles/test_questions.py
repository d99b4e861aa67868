"""Nobody is asked a question that has only one sensible answer."""

import pytest
from msgspec import structs

from tests.rules.duel import Duel, action, fighter, skill, trigger

LUCK = trigger("losing", {"do": "reroll"}, optional=True)


def thrown_at(bok, score):
    """Bok defends with 2 dice, which score 4 at best."""
    duel = Duel(fighter("Ana"), bok)
    duel.use("Ana", "Throw", Ana=[score], Bok=[1])
    return duel


@pytest.mark.parametrize(("score", "is_asked"), [(4, True), (5, False)])
@pytest.mark.parametrize("bok", [fighter("Bok", courage=2, reroll_points=1), fighter("Bok", LUCK, courage=2)])
def test_a_reroll_is_offered_only_if_it_could_turn_the_roll(bok, score, is_asked):
    duel = thrown_at(bok, score)
    assert bool(duel.battle.question) == is_asked
    assert duel["Bok"].hearts == (20 if is_asked else 16)


@pytest.mark.parametrize(("score", "is_asked"), [(6, True), (7, False)])
def test_a_reroll_that_cannot_turn_the_roll_is_offered_if_it_could_save_a_life(score, is_asked):
    duel = thrown_at(fighter("Bok", courage=2, hearts=3, reroll_points=1), score)
    assert bool(duel.battle.question) == is_asked
    if is_asked:
        assert duel.option("Bok", "Answer").aims[0].hint.startswith("Cannot turn it, but may keep you alive")


def test_against_a_veiled_roll_the_offer_tells_nothing():
    duel = Duel(fighter("Ana", courage=2, reroll_points=1), structs.replace(fighter("Bok"), veiled=True))
    duel.end("Ana")
    duel.use("Bok", "Throw", Bok=[9], Ana=[1])
    assert duel.battle.question.fighter == "Ana"


@pytest.mark.parametrize(("hearts", "is_asked"), [(20, False), (19, True)])
def test_an_optional_ability_that_would_do_nothing_is_not_offered(hearts, is_asked):
    duel = Duel(fighter("Ana", trigger("turn_end", {"do": "heal", "hearts": 2}, optional=True)), fighter("Bok"))
    duel["Ana"].hearts = hearts
    duel.end("Ana")
    assert bool(duel.battle.question) == is_asked


def test_the_answer_to_a_stored_question_that_is_now_needless_does_not_answer_the_next():
    mend = trigger("turn_end", {"do": "heal", "hearts": 2}, name="Mend", optional=True)
    leave = trigger("turn_end", {"do": "leave"}, name="Go", optional=True)
    duel = Duel(fighter("Ana", mend, leave), fighter("Bok"))
    duel["Ana"].hearts = 19
    duel.end("Ana")
    duel["Ana"].hearts = 20
    duel.answer("Use Mend")
    assert duel.battle.question.text == "Use Go?"


def test_the_only_ally_who_needs_healing_gets_it_unasked():
    mend = action(targets="self", effects=[{"do": "heal", "hearts": 2, "to": "an_ally"}])
    duel = Duel(fighter("Ana", mend), fighter("Bok"), fighter("Cai"))
    duel["Cai"].hearts = 5
    duel.use("Ana", "X")
    assert (duel.battle.question, duel["Cai"].hearts) == (None, 7)


def test_two_like_daggers_are_no_choice_for_a_thief():
    dagger = skill("Dagger", kind="weapon", hands=1)
    duel = Duel(fighter("Ana", action(targets="enemy", effects=[{"do": "steal"}])), fighter("Bok", dagger, dagger))
    duel.use("Ana", "X")
    assert (duel.battle.question, duel["Ana"].loot) == (None, ["Bok/0"])
