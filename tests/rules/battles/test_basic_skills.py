import pytest

from rules.refusal import Refusal
from rules.zurpg.battle.commands import AddStatus, SwitchGear
from tests.rules.duel import DM, GAME, Duel, fighter, skill

QUAKE = skill("Quake", actions=[{"name": "Quake", "charge": 3, "attack": {"damage": "+5"}}])


def test_a_sneak_up_adds_its_margin_to_a_free_attack_and_then_initiative_is_rolled():
    duel = Duel(fighter("Bok", defense_dice=4), fighter("Cai", "oak-shield", attack_dice=2), unnoticed=1)
    assert duel.option("Cai", "Throw").why_not == "The battle opens with a Sneak-Up."
    duel.use("Cai", "Sneak-Up", Cai=[8], Bok=[3])
    assert duel.dice.sizes == {"Cai": [10], "Bok": [10]}
    duel.answer("Throw", Cai=[9], Bok=[5])
    assert (duel.dice.sizes["Cai"], duel["Bok"].hearts) == ([17], 16)
    assert (duel.battle.order, duel.battle.turn, duel.battle.round) == (["Bok", "Cai"], "Bok", 1)


def test_a_sneak_up_with_a_charge_up_move_loses_three_successes_a_turn():
    duel = Duel(fighter("Ana", QUAKE), fighter("Bok"), unnoticed=0)
    duel.use("Ana", "Sneak-Up with Quake", Ana=[10], Bok=[3])  # three actions are two turns: 4 against 3
    duel.answer("Quake", Ana=[6], Bok=[5])
    assert (duel.dice.sizes["Ana"], duel["Bok"].hearts) == ([11], 14)


@pytest.mark.parametrize(
    ("choice", "winner", "turn"), [("Leave", "party", None), ("Start the battle", None, "Ana")]
)
def test_the_target_of_a_failed_sneak_up_leaves_or_fights(choice, winner, turn):
    duel = Duel(fighter("Ana"), fighter("Bok", rupees=50), unnoticed=0)
    duel.use("Ana", "Sneak-Up", Ana=[2], Bok=[3])
    assert duel.battle.question.fighter == "Bok"
    duel.answer(choice)
    assert (duel.battle.winner, duel.battle.turn, duel["Ana"].present) == (winner, turn, True)
    assert not any(share.balances["rupees"] for share in GAME.payout(duel.battle, {}).shares)


def test_hiding_needs_camouflage_and_each_spot_check_survived_helps_a_sneak_up():
    duel = Duel(fighter("Ana"), fighter("Bok"))
    assert duel.option("Ana", "Hide").why_not == "Only if you have Camouflage."
    duel.send(AddStatus("Ana", "camouflage"))
    duel.use("Ana", "Hide")
    for _ in range(4):
        duel.end("Ana")
        assert "is hidden" in duel.option("Bok", "Throw").why_not
        duel.use("Bok", "Spot Check", Bok=[1], Ana=[5])
        assert duel.dice.sizes == {"Bok": [10], "Ana": [13]}
        duel.end("Bok")
    duel.use("Ana", "Sneak-Up", Ana=[1], Bok=[2])
    assert (duel.dice.sizes["Ana"], duel["Ana"].held("hidden")) == ([19], None)


def test_an_empty_other_hand_adds_four_dice_and_switching_takes_an_action():
    duel = Duel(fighter("Ana", "travelers-sword", "oak-shield", bag=["river-spear"]), fighter("Bok"))
    assert duel.option("Ana", "Slash").pool.total == 13
    with pytest.raises(Refusal, match="needs both hands"):
        duel.send(SwitchGear("Ana", ("Ana/0", "Ana/2")))
    duel.use("Ana", "Switch gear", "Put away Oak Shield")
    assert (duel.option("Ana", "Slash").pool.total, duel.battle.actions_left) == (17, 1)


def test_changing_gear_moves_the_maximum_and_never_heals():
    duel = Duel(fighter("Ana", "scholars-robe"), fighter("Bok"))
    duel.use("Ana", "Switch gear", "Put away Scholar's Robe")
    duel.use("Ana", "Switch gear", "Equip Scholar's Robe")
    assert duel["Ana"].magic == 10


@pytest.mark.parametrize(("answer", "covering"), [("Cover Ana", "Ana"), ("Refuse", None)])
def test_reverse_cover_asks_the_ally(answer, covering):
    duel = Duel(fighter("Ana"), fighter("Bok"), fighter("Cai"))
    duel.use("Ana", "Reverse Cover")
    assert duel.battle.question.fighter == "Cai"
    duel.answer(answer)
    assert duel["Cai"].covering == covering


def test_a_revival_gives_no_turn_back_and_a_consumable_is_used_once():
    duel = Duel(fighter("Ana", hearts=2), fighter("Bok"), fighter("Cai", "bottled-fairy"))
    duel.end("Ana")
    duel.use("Bok", "Throw", "Ana", Bok=[9], Ana=[1])
    duel.end("Bok")
    duel.use("Cai", "Bottled Fairy")
    assert (duel["Ana"].hearts, duel.battle.turn) == (2, "Cai")
    assert GAME.aftermath(duel.battle)[2].used_up == ("0",)
    assert "Bottled Fairy" not in [option.name for option in GAME.options(duel.battle, "Cai", DM)]


def test_each_fighter_that_an_effect_reaches_may_block_their_own_share():
    rain = skill(
        "Rain",
        actions=[
            {"name": "Rain", "targets": "self", "effects": [{"do": "give", "to": "allies", "status": "shield"}]}
        ],
    )
    duel = Duel(fighter("Ana", rain), fighter("Bok"), fighter("Cai"))
    duel.send(AddStatus("Cai", "support-blocked"))
    duel.use("Ana", "Rain")
    assert ([held.key for held in duel["Ana"].statuses], duel["Cai"].statuses) == (["shield"], [])


def test_effect_block_cancels_what_a_passive_adds_to_a_hit():
    jeer = skill("Jeer", triggers=[{"on": "hit", "effects": [{"do": "give", "status": "taunted"}]}])
    duel = Duel(fighter("Ana", jeer), fighter("Bok"))
    duel.send(AddStatus("Bok", "effect-block"))
    duel.use("Ana", "Throw", Ana=[5], Bok=[4])
    assert (duel["Bok"].hearts, duel["Bok"].statuses) == (19, [])
