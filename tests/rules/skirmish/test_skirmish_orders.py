"""Orders to like foes, and a waiting fighter's options, on the grid."""

import pytest

from rules.game import Viewer
from rules.refusal import Refusal
from rules.skirmish.battle import grid
from rules.skirmish.battle.commands import Attack, Move, Rush
from tests.rules.skirmishes import GAME, TRAITS, Encounter, fighter

BLADE = next(trait for trait in TRAITS if trait.name == "Longblade")
ORDER = Attack("Bok", BLADE.name, "Ana", end_turn=True)


def with_bok_at(square):
    """Cai is nearer to Bok than Ana is."""
    beside = (square[0], square[1] + 1)
    return Encounter(fighter("Bok", square, BLADE), fighter("Ana", (0, 0), BLADE), fighter("Cai", beside, BLADE))


def test_an_order_passes_on_the_attack_alone_and_a_move_is_no_order():
    assert GAME.as_order(Attack("Dru", BLADE.name, "Ana", ("surge",), flavor="Ha!"), "Bok") == ORDER
    assert [GAME.as_order(walk("Dru", (1, 1)), "Bok") for walk in (Move, Rush)] == [None, None]


def test_a_foe_out_of_range_moves_to_its_target_and_then_attacks():
    fight = with_bok_at((4, 0))
    fight.send(GAME.step_toward(fight.battle, ORDER))
    assert (grid.distance(fight["Bok"].at, (0, 0)), GAME.step_toward(fight.battle, ORDER)) == (1, ORDER)
    fight.send(ORDER, 5)
    assert GAME.yet_to_act(fight.battle) == ["Ana", "Cai"]


def test_one_that_cannot_get_there_comes_nearer_and_is_then_refused():
    fight = with_bok_at((19, 0))
    fight.send(GAME.step_toward(fight.battle, ORDER))
    assert fight["Bok"].at[0] < 19
    with pytest.raises(Refusal, match="squares away"):
        fight.send(GAME.step_toward(fight.battle, ORDER))


def test_a_waiting_fighter_reads_its_odds_at_any_range_but_not_through_a_veil():
    fight = with_bok_at((9, 0))

    def hint(by):
        options = GAME.options_ahead(fight.battle, by, Viewer(fighters=frozenset([by])))
        return next(option for option in options if option.name == BLADE.name).aims[0].hint

    assert hint("Ana") == f"{hint('Cai')} · out of range"
    assert "% hit" in hint("Cai")
    fight.battle.veiled.append("Bok")
    assert hint("Cai") == "Veiled"
