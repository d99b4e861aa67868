from random import Random

import msgspec
import pytest
from msgspec import structs

from rules.dice import QuickDice
from rules.game import Entrant, Opening
from rules.simulation import Matchup, fight
from rules.skirmish.analysis.autopilot import LAST_ROUND_OF_CARE, LAST_ROUND_OF_WAITING
from rules.skirmish.battle import commands as c
from rules.skirmish.battle.grid import distance
from rules.skirmish.content.compendium import built_in
from rules.skirmish.content.entries import Boost, Enemy, Map, Status, Trait
from rules.skirmish.sheets.sheet import enemy_sheet
from tests.rules.skirmishes import DM, ENEMIES, GAME, Encounter, fighter

BLADE, BOW = Trait("Blade"), Trait("Bow", range="ranged")
DRAUGHT = built_in()["healing-draught"]


def foe(temper, name, at, *traits, **more):
    entrant = fighter(name, at, *traits, **more)
    return structs.replace(entrant, sheet=structs.replace(entrant.sheet, temper=temper))


def turn(encounter):
    """Plays until another's turn begins, and returns the commands but for answers and the turn's end."""
    battle, dice, played = encounter.battle, QuickDice(Random(0)), []
    begun = battle.turns_begun
    while not battle.winner and battle.turns_begun == begun:
        played.append(GAME.choose(battle))
        GAME.apply(battle, played[-1], DM, dice)
    return [each for each in played if not isinstance(each, c.Answer | c.EndTurn)]


def kinds(encounter):
    return [type(each) for each in turn(encounter)]


def target(encounter):
    return next(each.at for each in turn(encounter) if isinstance(each, c.Attack))


def test_every_built_in_enemy_has_a_temper_and_one_stored_without_plays_to_win():
    assert {each.temper for each in ENEMIES} == {"brute", "coward", "healer", "guardian"}
    assert [enemy_sheet(each).temper for each in ENEMIES] == [each.temper for each in ENEMIES]
    assert enemy_sheet(msgspec.convert({"name": "Old"}, Enemy)).temper == ""


@pytest.mark.parametrize(("temper", "expected"), [("", c.UseItem), ("brute", c.Attack)])
def test_a_brute_strikes_where_another_would_save_itself(temper, expected):
    bok = foe(temper, "Bok", (1, 0), BLADE, items=[DRAUGHT], condition={"sp": 5})
    assert kinds(Encounter(bok, fighter("Ana", (0, 0), BLADE)))[0] is expected


@pytest.mark.parametrize(("temper", "expected"), [("", "Ana"), ("coward", "Cai")])
def test_a_coward_picks_on_the_weak_before_the_dangerous(temper, expected):
    ana, cai = fighter("Ana", (0, 0), BLADE, sp=24), fighter("Cai", (2, 0), sp=20)
    assert target(Encounter(foe(temper, "Bok", (1, 0), BLADE), ana, cai)) == expected


def hurt_coward(*others):
    bok = foe("coward", "Bok", (8, 8), BLADE, condition={"sp": 9})
    return Encounter(bok, fighter("Ana", (5, 8), BLADE), *others)


def test_a_badly_hurt_coward_runs_while_a_friend_fights_on():
    encounter = hurt_coward(fighter("Dru", (0, 0), BLADE))
    assert kinds(encounter) == [c.Move]
    assert distance(encounter["Bok"].at, encounter["Ana"].at) == 8


def test_a_coward_turns_to_fight_when_alone_among_cowards_or_late_in_a_battle():
    late = hurt_coward(fighter("Dru", (0, 0), BLADE))
    late.battle.round = LAST_ROUND_OF_CARE + 1
    among_cowards = hurt_coward(foe("coward", "Dru", (0, 0), BLADE, condition={"wp": 2}))
    assert [target(each) for each in (hurt_coward(), among_cowards, late)] == ["Ana"] * 3


@pytest.mark.parametrize(("temper", "expected"), [("", c.Attack), ("healer", c.UseItem)])
def test_a_healer_walks_over_to_a_hurt_ally_before_it_fights(temper, expected):
    bok, dru = foe(temper, "Bok", (5, 5), BOW, items=[DRAUGHT]), fighter("Dru", (9, 5), condition={"sp": 15})
    assert expected in kinds(Encounter(bok, dru, fighter("Ana", (2, 5), BLADE)))


@pytest.mark.parametrize(("temper", "expected"), [("", "Cai"), ("guardian", "Ana")])
def test_a_guardian_goes_for_whoever_threatens_its_ally(temper, expected):
    party = fighter("Ana", (9, 5), BLADE), fighter("Cai", (4, 5), BLADE, condition={"sp": 20})
    assert target(Encounter(foe(temper, "Bok", (5, 5), BLADE), fighter("Dru", (10, 5)), *party)) == expected


def test_a_guardian_stands_in_front_of_its_ally_but_not_for_ever():
    def after_round(number):
        bok = foe("guardian", "Bok", (19, 2), BLADE)
        encounter = Encounter(bok, fighter("Dru", (19, 0), BOW), fighter("Ana", (0, 0), BLADE))
        encounter.battle.round = number
        turn(encounter)
        return encounter["Bok"].at[0]

    assert after_round(1) == 17
    assert after_round(LAST_ROUND_OF_WAITING + 1) < 10


@pytest.mark.parametrize(
    ("away", "expected"), [(6, [c.Move, c.Attack]), (9, [c.Sprint, c.Move, c.Attack]), (19, [c.Rush])]
)
def test_it_walks_sprints_or_rushes_as_the_distance_asks(away, expected):
    assert kinds(Encounter(fighter("Ana", (0, 0), BLADE), fighter("Bok", (away, 0), BLADE))) == expected


def test_it_boosts_on_its_way_to_the_fight_but_not_twice():
    sword = Trait("Sword", boost=Boost("self", gives=Status("Keen", edge=3, turns=3)))
    encounter = Encounter(fighter("Ana", (0, 0), sword), fighter("Bok", (11, 0), BLADE))
    assert kinds(encounter) == [c.UseBoost, c.Move]
    encounter.end("Bok")
    assert kinds(encounter) == [c.Move, c.Attack]


def test_it_prefers_the_attack_whose_condition_matters():
    hush, bind = (Trait(what, inflicts=Status("Held", prevents=(what,))) for what in ("mental", "physical"))
    encounter = Encounter(fighter("Ana", (0, 0), hush, bind), fighter("Bok", (1, 0), BLADE))
    assert turn(encounter)[0] == c.Attack("Ana", "physical", "Bok")


@pytest.mark.parametrize(("prevents", "expected"), [("attack", c.ShakeOff), ("mental", c.Attack)])
def test_it_shakes_off_only_what_is_in_its_way(prevents, expected):
    encounter = Encounter(fighter("Ana", (0, 0), BLADE), fighter("Bok", (1, 0), BLADE))
    encounter.send(c.AddStatus("Ana", Status("Held", prevents=(prevents,), turns=2)))
    assert kinds(encounter)[0] is expected


def outpaced():
    """Bok can reach Ana in one move, and she cannot reach him even by a Sprint."""
    bok = fighter("Bok", (10, 0), BLADE, speed=4)
    encounter = Encounter(fighter("Ana", (0, 0), BLADE), bok)
    encounter.end("Bok")
    return encounter


def test_it_delays_for_the_first_blow_and_takes_its_turn_when_the_enemy_comes():
    encounter = outpaced()
    assert kinds(encounter) == [c.Delay]
    encounter.send(c.Move("Bok", (1, 0)))
    assert GAME.waiting_for(encounter.battle).fighter == "Ana"
    assert target(encounter) == "Bok"
    assert GAME.waiting_for(encounter.battle).fighter == "Bok"


def test_its_delay_waits_while_the_enemy_keeps_away_and_the_dm_can_overrule_it():
    kept_away, overruled = outpaced(), outpaced()
    turn(kept_away), turn(overruled)
    kept_away.send(c.Move("Bok", (7, 0)))
    overruled.send(c.Move("Bok", (1, 0)))
    overruled.send(c.DenyTrigger())
    overruled.send(c.Attack("Bok", "Blade", "Ana"), 5)
    assert [GAME.waiting_for(each.battle).fighter for each in (kept_away, overruled)] == ["Bok", "Bok"]


def test_it_stops_waiting_for_an_enemy_that_never_comes():
    encounter = outpaced()
    encounter.battle.round = LAST_ROUND_OF_WAITING + 1
    assert kinds(encounter) == [c.Move]


def test_a_players_own_delay_is_never_taken_for_them():
    encounter = outpaced()
    encounter.send(c.Delay("Ana", "Bok sneezes"))
    encounter.send(c.Move("Bok", (1, 0)))
    assert GAME.waiting_for(encounter.battle).fighter == "Bok"


MAZE = ("P.#.....#.F", "..#.###.#.F", "..#.#...#..", "..#.#.###..", "....#......")


@pytest.mark.parametrize("enemy", ENEMIES, ids=lambda each: each.name)
def test_two_of_a_kind_find_two_more_through_a_maze_and_finish(enemy):
    entrants = [Entrant("", side, enemy_sheet(enemy)) for side in ("party", "foes") * 2]
    assert fight(GAME, Matchup(GAME, entrants, Opening(map=Map("Maze", MAZE))), QuickDice(Random(1))).winner


def test_a_body_in_a_passage_does_not_keep_two_enemies_apart():
    body = fighter("Dru", (1, 0), condition={"sp": 0})
    entrants = [fighter("Ana", (0, 0), BLADE), body, fighter("Bok", (2, 0), BLADE)]
    passage = Opening(map=Map("Passage", ("......", "######")))
    assert fight(GAME, Matchup(GAME, entrants, passage), QuickDice(Random(1))).winner
