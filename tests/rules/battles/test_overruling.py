import pytest

from rules.game import Viewer
from rules.passages import Cue
from rules.refusal import Refusal
from rules.zurpg.battle import commands
from rules.zurpg.language import Attack
from tests.rules.duel import DM, GAME, Duel, fighter, skill
from tests.scenes.script import ScriptedDice


def four():
    return Duel(fighter("Ana", reroll_points=1), fighter("Bok"), fighter("Cai"), fighter("Dru"))


def asked_to_reroll():
    duel = four()
    duel.use("Ana", "Throw", "Bok", Ana=[3], Bok=[4])
    return duel


def test_the_log_says_what_the_dm_set():
    duel = four()
    duel.send(commands.SetVitals("Bok", hearts=7, magic=10))
    assert duel.log() == "The DM sets Bok's Hearts from 20 to 7."
    with pytest.raises(Refusal, match="at most 20 Hearts"):
        duel.send(commands.SetVitals("Bok", hearts=21))


def test_setting_hearts_kills_and_revives_and_a_dead_fighters_turn_ends():
    duel = four()
    duel.send(commands.SetVitals("Ana", hearts=0))
    assert duel.battle.turn == "Bok"
    duel.send(commands.SetVitals("Ana", hearts=3))
    assert (duel["Ana"].hearts, duel.battle.turn) == (3, "Bok")


def test_a_revival_by_the_dm_is_acted_out_and_no_other_setting_is():
    duel = four()

    def cues_of(**vitals):
        duel.send(commands.SetVitals("Bok", **vitals))
        return [each.cue for each in GAME.tell(duel.battle, duel.events, Viewer()) if each.cue]

    assert cues_of(hearts=0, magic=0) == [Cue("fall", at=("Bok",))]
    assert cues_of(magic=2) == []
    assert cues_of(hearts=3) == [Cue("rise", at=("Bok",))]
    assert cues_of(hearts=9) == []


def test_reordering_gives_nobody_two_turns_or_none():
    duel = four()
    duel.send(commands.SetPlace("Ana"))
    duel.send(commands.SetPlace("Dru", before="Bok"))
    duel.end("Ana", "Dru", "Bok", "Cai")
    assert (duel.battle.round, duel.battle.order, duel.battle.turn) == (2, ["Dru", "Bok", "Cai", "Ana"], "Dru")


def test_a_third_side_fights_on_and_a_change_of_sides_can_end_the_battle():
    duel = Duel(fighter("Ana"), fighter("Bok"), fighter("Dru"))
    duel.send(commands.SetSide("Dru", "The Guards"))
    duel.send(commands.SetPresent("Bok", False))
    assert (duel["Dru"].side, duel.battle.winner) == ("guards", None)
    duel.send(commands.SetSide("Dru", "party"))
    assert duel.battle.winner == "party"


def test_an_improvised_attack_takes_no_action_and_may_strike_an_ally():
    duel = four()
    duel.send(commands.Improvise("Ana", "Rockfall", Attack(damage="6"), ("Cai",), "burned"), Ana=[5], Cai=[4])
    assert (duel["Cai"].hearts, bool(duel["Cai"].held("burned")), duel.battle.actions_left) == (14, True, 2)


def test_a_question_stays_open_through_an_edit_unless_the_edit_settles_it():
    duel = asked_to_reroll()
    with pytest.raises(Refusal, match="waiting for Ana's answer"):
        duel.end("Ana")
    duel.send(commands.AddStatus("Cai", "shield"))
    assert duel.battle.question.fighter == "Ana"
    duel.send(commands.SetVitals("Ana", reroll_points=0))
    assert duel.battle.question is None
    assert "Throw misses Bok, 3 vs 4" in duel.log()


@pytest.mark.parametrize(("end_turn", "turn"), [(False, "Ana"), (True, "Bok")])
def test_the_dm_cancels_a_chain(end_turn, turn):
    duel = asked_to_reroll()
    duel.send(commands.CancelChain(end_turn))
    assert (duel.battle.question, duel.battle.turn, duel["Ana"].reroll_points) == (None, turn, 1)


def test_only_the_dm_overrules():
    with pytest.raises(Refusal, match="Only the DM"):
        GAME.apply(
            four().battle, commands.SetVitals("Ana", magic=0), Viewer(fighters=frozenset(["Ana"])), ScriptedDice()
        )


@pytest.mark.parametrize(
    ("standing", "hearts", "time_is_up", "taken"),
    [
        ("ask", 20, False, None),
        ("ask", 3, True, "no"),
        ("always", 20, False, "yes"),
        ("never", 3, False, "no"),
        ("if_lethal", 3, False, "yes"),
        ("if_lethal", 4, False, "no"),
    ],
)
def test_a_standing_answer_to_a_reroll(standing, hearts, time_is_up, taken):
    duel = Duel(fighter("Ana"), fighter("Bok", reroll_points=1, hearts=hearts, armor=2))
    duel.use("Ana", "Throw", Ana=[8], Bok=[3])
    assert GAME.standing_answer(duel.battle, {"reroll": standing}, time_is_up) == (
        taken and commands.Answer("Bok", taken)
    )


def test_always_countering_spends_nothing():
    duel = Duel(fighter("Ana"), fighter("Bok", "bomb", "ember-lash", "travelers-sword"))
    duel.use("Ana", "Throw", Ana=[1], Bok=[2])
    assert GAME.standing_answer(duel.battle, {"counter": "always"}, False) == commands.Answer("Bok", "Bok/2/0")


def test_retaliation_does_not_answer_itself():
    spite = skill("Spite", triggers=[{"on": "damaged", "effects": [{"do": "damage", "amount": 1}]}])
    duel = Duel(fighter("Ana", spite), fighter("Bok", spite))
    duel.use("Ana", "Throw", Ana=[5], Bok=[3])
    assert (duel["Ana"].hearts, duel["Bok"].hearts) == (19, 17)


def test_a_storm_of_triggers_is_refused():
    echo = {"on": "damaged", "watch": "anyone", "effects": [{"do": "damage", "to": "everyone", "amount": 1}]}
    duel = Duel(
        *(fighter(name, skill("Echo", triggers=[echo] * 3), hearts=10**6) for name in ("Ana", "Bok", "Cai"))
    )
    with pytest.raises(Refusal, match="more reactions than the table can follow"):
        duel.use("Ana", "Throw", Ana=[5], Bok=[3])


def test_what_the_language_cannot_say_is_shown_to_the_dm_alone():
    duel = Duel(
        fighter("Ana", skill("Song", triggers=[{"on": "hit", "effects": [{"do": "note", "text": "It rains."}]}])),
        fighter("Bok"),
    )
    duel.use("Ana", "Throw", Ana=[5], Bok=[3])
    assert ("It rains." in duel.log(DM), "It rains." in duel.log(Viewer())) == (True, False)


@pytest.mark.parametrize("command", [commands.SetPresent("Bok", False), commands.SetVitals("Bok", hearts=0)])
def test_an_attack_that_waits_on_a_question_goes_with_its_maker(command):
    duel = four()
    duel.end("Ana")
    duel.use("Bok", "Throw", "Ana", Bok=[9], Ana=[1])
    duel.send(command)
    assert (duel.battle.question, duel["Ana"].hearts, duel.battle.turn) == (None, 20, "Cai")


def test_a_taunt_does_not_bind_an_attack_on_two():
    sweep = skill("Sweep", actions=[{"name": "Sweep", "targets": "several", "attack": {}}])
    duel = Duel(fighter("Ana", sweep), fighter("Bok"), fighter("Dru"))
    duel.send(commands.AddStatus("Ana", "taunted", giver="Bok"))
    duel.use("Ana", "Sweep", "Dru", Ana=[5], Bok=[4], Dru=[3])
    assert (duel["Bok"].hearts, duel["Dru"].hearts) == (19, 18)
