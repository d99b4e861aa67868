"""What the stage is told to act out."""

from rules.game import Viewer
from rules.passages import Cue
from rules.skirmish.battle import commands
from rules.skirmish.content.entries import Boost, Status, Trait
from tests.rules.skirmishes import DM, GAME, Encounter, fighter
from tests.scenes.script import ScriptedDice

SPARK = Trait("Spark", range="ranged", form="fire", inflicts=Status("Singed", dealt=-10))
CLUB = Trait("Club", form="blunt", boost=Boost("self", gives=Status("Braced", taken=-10)))


def cues(fight, viewer=DM):
    return [each.cue for each in GAME.tell(fight.battle, fight.events, viewer) if each.cue]


def test_a_ranged_trait_flies_in_the_colour_of_its_form():
    fight = Encounter(fighter("Ana", (0, 0), SPARK), fighter("Bok", (3, 0)))
    fight.send(commands.Attack("Ana", "Spark", "Bok"), 5)
    assert cues(fight) == [Cue("shot", "Ana", ("Bok",), "fire"), Cue("status", at=("Bok",))]


def test_an_avoided_shot_misses():
    fight = Encounter(fighter("Ana", (0, 0), SPARK, speed=1), fighter("Bok", (3, 0), speed=1))
    fight.send(commands.Attack("Ana", "Spark", "Bok"), 1)
    assert cues(fight) == [Cue("shot", "Ana", ("Bok",), "fire", missed=True)]


def test_a_veiled_fighters_trait_shows_neither_its_form_nor_its_range():
    fight = Encounter(fighter("Bok", (3, 0), SPARK), fighter("Ana", (0, 0)))
    fight.battle.veiled = ["Bok"]
    fight.send(commands.Attack("Bok", "Spark", "Ana"), 5)
    assert cues(fight, Viewer())[0] == Cue("strike", "Bok", ("Ana",))
    assert cues(fight)[0].tint == "fire"


def test_the_last_blow_is_a_strike_a_fall_and_a_victory_for_the_party_alone():
    for one, other, last in (("Ana", "Bok", [Cue("victory")]), ("Bok", "Ana", [])):
        fight = Encounter(fighter(one, (0, 0), CLUB), fighter(other, (1, 0), sp=1))
        fight.send(commands.Attack(one, "Club", other), 5)
        assert cues(fight) == [Cue("strike", one, (other,)), Cue("fall", at=(other,)), *last]


def test_a_boost_and_a_waking_are_shown():
    fight = Encounter(fighter("Ana", (0, 0), CLUB), fighter("Cai", (1, 0)), fighter("Bok", (5, 0)))
    fight.send(commands.UseBoost("Ana", "Club", "Ana"))
    assert cues(fight) == [Cue("use", "Ana", ("Ana",), "boon")]
    fight.send(commands.SetPools("Cai", 0, None))
    fight.send(commands.SetPools("Cai", 5, None))
    assert cues(fight) == [Cue("rise", at=("Cai",))]


def test_a_question_says_who_is_attacking_whom_with_what():
    fight = Encounter(fighter("Ana", (0, 0), CLUB), fighter("Bok", (1, 0)))
    GAME.apply(fight.battle, commands.Attack("Ana", "Club", "Bok"), DM, ScriptedDice(d10={"Ana": [5]}))
    clash = GAME.view(fight.battle, Viewer()).question.clash
    assert (clash.attacker.name, [each.name for each in clash.targets], clash.ability) == ("Ana", ["Bok"], "Club")
