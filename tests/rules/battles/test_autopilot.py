from random import Random

import msgspec
import pytest
from msgspec import structs

from benchmarks.engine import win_rate
from rules.dice import QuickDice
from rules.game import Entrant, Opening
from rules.simulation import Estimate, Matchup, Tally, run
from rules.skirmish.battle import commands as skirmish
from rules.skirmish.content.entries import Modifiers, Status, Trait
from rules.zurpg.analysis.autopilot.choosing import MOST_REPEATS
from rules.zurpg.battle import commands as c
from rules.zurpg.content.lesson import lesson
from rules.zurpg.game import Zurpg
from rules.zurpg.language import Give
from tests.rules import random_battles, skirmishes
from tests.rules.duel import DM, GAME, Duel, action, fighter, skill

SLASH = skill("Slash", actions=[{"name": "Slash", "attack": {}}])


def chosen(duel):
    command = GAME.choose(duel.battle)
    plain = structs.replace(command, end_turn=False) if hasattr(command, "end_turn") else command
    options = GAME.options(duel.battle, command.by, DM)
    return next((option.name, aim.label) for option in options for aim in option.aims if aim.command == plain)


def test_it_finishes_the_weak():
    foes = fighter("Bok", hearts=30), structs.replace(fighter("Dru", hearts=30), condition={"hearts": 3})
    assert chosen(Duel(fighter("Ana", SLASH, courage=20), *foes)) == ("Slash", "Dru")


def test_it_heals_covers_and_raises_a_friend():
    def with_cai_at(hearts, *held):
        cai = structs.replace(fighter("Cai"), condition={"hearts": hearts})
        return chosen(Duel(fighter("Ana", SLASH, *held, courage=20), cai, fighter("Bok")))

    assert with_cai_at(8, "red-potion") == ("Red Potion", "Cai")
    assert with_cai_at(20, "red-potion") == ("Slash", "Bok")
    assert with_cai_at(3) == ("Cover", "Cai")
    rouse = skill("Rouse", actions=[{"name": "Rouse", "targets": "fallen", "effects": [{"do": "revive"}]}])
    assert with_cai_at(0, rouse) == ("Rouse", "Cai")


def transfer(what, targets="ally"):
    return action("Share", targets=targets, effects=[{"do": "transfer", "what": what}])


@pytest.mark.parametrize(("what", "before", "after"), [("hearts", 4, (12, 12)), ("magic", 0, (5, 5))])
def test_it_shares_with_a_friend_in_need_until_the_two_are_level(what, before, after):
    cai = structs.replace(fighter("Cai"), condition={what: before})
    duel = Duel(fighter("Ana", SLASH, transfer(what), courage=20), cai, fighter("Bok"))
    assert chosen(duel) == ("Share", "Cai")
    duel.send(GAME.choose(duel.battle))
    duel.send(GAME.choose(duel.battle))
    assert (getattr(duel["Ana"], what), getattr(duel["Cai"], what)) == after
    assert chosen(duel) == ("Slash", "Bok")


@pytest.mark.parametrize("what", ["hearts", "magic"])
def test_it_shares_nothing_with_an_enemy_or_with_a_friend_who_has_no_room(what):
    bok = structs.replace(fighter("Bok"), condition={what: 1})
    duel = Duel(
        fighter("Ana", SLASH, transfer(what, "anyone"), courage=20), fighter("Cai", hearts=8, magic=0), bok
    )
    assert chosen(duel) == ("Slash", "Bok")
    duel.use("Ana", "Share", "Bok")
    assert chosen(duel) == ("Answer", "Nothing")


@pytest.mark.parametrize("shape", [{"targets": "enemy"}, {"attack": {"damage": "-1"}}], ids=["support", "attack"])
def test_it_releases_only_what_would_harm_the_enemy(shape):
    def with_stored(*statuses):
        release = action("Shake Out", effects=[{"do": "release"}], **shape)
        duel = Duel(fighter("Ana", SLASH, release, courage=20), fighter("Bok", hearts=40))
        duel["Ana"].stored = [Give(status) for status in statuses]
        return chosen(duel)[0]

    assert [with_stored(), with_stored("blinded"), with_stored("shield")] == ["Slash", "Shake Out", "Slash"]


def test_it_charges_with_its_spare_action_and_gives_an_effect_only_once():
    spin = skill("Spin", actions=[{"name": "Spin", "charge": 1, "attack": {"damage": "+9"}}])
    duel = Duel(fighter("Ana", SLASH, spin, courage=20), fighter("Bok", hearts=40))
    assert chosen(duel) == ("Spin", "Charge Spin")
    duel.send(GAME.choose(duel.battle))
    assert chosen(duel) == ("Spin", "Bok")
    flash = skill(
        "Flash", actions=[{"name": "Flash", "targets": "enemy", "effects": [{"do": "give", "status": "blinded"}]}]
    )
    duel = Duel(fighter("Ana", SLASH, flash, courage=20), fighter("Bok"))
    assert chosen(duel) == ("Flash", "Bok")
    duel.send(c.AddStatus("Bok", "blinded"))
    assert chosen(duel) == ("Slash", "Bok")


def test_it_knows_no_veiled_number():
    def target(veiled, **dru):
        foes = (structs.replace(each, veiled=veiled) for each in (fighter("Bok"), fighter("Dru", **dru)))
        return chosen(Duel(fighter("Ana", SLASH, courage=20), *foes))[1]

    assert [target(False, hearts=1, courage=0), target(True, hearts=1, courage=0), target(True)] == [
        "Dru",
        "Bok",
        "Bok",
    ]


SHIELD, DICE = {"do": "give", "status": "shield"}, {"do": "bonus", "stat": "attack_dice", "amount": 2}
FREE = {"name": "Roar", "speed": "free", "targets": "self"}


def roars_in_a_turn(action, *statuses, **more):
    roar = skill("Roar", actions=[action], **more)
    duel, dice = Duel(fighter("Ana", roar, courage=20), fighter("Bok", hearts=900)), QuickDice(Random(0))
    for status in statuses:
        duel.send(c.AddStatus("Ana", status))
    roar_id, count = duel.option("Ana", "Roar").id, 0
    for _ in range(40):
        if duel.battle.turn != "Ana":
            return count
        command = GAME.choose(duel.battle)
        count += getattr(command, "ability", "") == roar_id
        GAME.apply(duel.battle, command, DM, dice)
        duel.battle = GAME.load(GAME.save(duel.battle))
    pytest.fail("The turn never ended.")


def test_it_takes_an_unpriced_action_only_for_a_status_that_is_missing():
    roar = {**FREE, "effects": [SHIELD, DICE]}
    assert (roars_in_a_turn(roar), roars_in_a_turn(roar, "shield")) == (1, 0)
    assert roars_in_a_turn({**FREE, "effects": [DICE]}) == 0


def test_it_takes_an_unpriced_action_once_a_turn_whatever_comes_of_it():
    assert roars_in_a_turn({**FREE, "effects": [SHIELD, DICE]}, resists=["shield"]) == 1
    assert roars_in_a_turn({**FREE, "targets": "one", "attack": {"damage": "+9"}}) == 1


@pytest.mark.parametrize(
    "action",
    [
        {**FREE, "magic": 1, "effects": [DICE, {"do": "heal", "magic": 1}]},
        {**FREE, "speed": "action", "effects": [DICE, {"do": "extra_action"}]},
    ],
)
def test_it_ends_its_turn_though_the_price_is_given_back(action):
    assert roars_in_a_turn(action) == MOST_REPEATS


def test_it_does_not_try_to_shake_off_a_drawbacks_namesake():
    axe = Trait("axe", drawback=Modifiers("Slow", move=-1))
    fight = skirmishes.Encounter(
        skirmishes.fighter("Ana", (0, 0), axe, drawback=True), skirmishes.fighter("Bok", (9, 9))
    )
    fight.send(skirmish.AddStatus("Ana", Status("Slow", prevents=("attack",))))
    plays_legally(skirmishes.GAME, fight.battle, QuickDice(Random(0)), 3)


def plays_legally(game, battle, dice, steps):
    for _ in range(steps):
        if not game.waiting_for(battle):
            return
        command = game.choose(battle)
        assert game.choose(game.load(game.save(battle))) == command
        game.apply(battle, command, DM, dice)


@pytest.mark.parametrize(
    "featured", [*random_battles.ENEMIES, *random_battles.ENTRIES[::3]], ids=lambda each: each.name
)
def test_every_choice_is_legal_and_the_same_after_a_reload(featured):
    _, dice, battle, _ = random_battles.start(featured.name, featured)
    plays_legally(GAME, battle, dice, 25)


@pytest.mark.parametrize("featured", [*skirmishes.TRAITS, *skirmishes.ITEMS], ids=lambda each: each.name)
def test_so_is_every_skirmish_choice(featured):
    _, dice, battle = skirmishes.start(featured.name, featured)
    plays_legally(skirmishes.GAME, battle, dice, 90)


@pytest.mark.parametrize(("game", "battles"), [("zurpg", 40), ("skirmish", 10)])
def test_it_beats_random_play_and_the_hardest_hit(game, battles):
    assert win_rate(game, "random", battles) >= 0.9
    assert win_rate(game, "greedy", battles) > 0.5


def test_a_run_is_repeatable_and_counts_wins_deaths_and_wipes():
    def tally(ana, bok):
        return run(
            [Matchup(Zurpg(), [fighter("Ana", SLASH, courage=ana), fighter("Bok", SLASH, courage=bok)])],
            Tally(),
            20,
        )

    assert tally(15, 15) == tally(15, 15)
    assert [(each.wins, each.deaths, each.wipes) for each in (tally(60, 1), tally(1, 60))] == [
        (20, 0, 0),
        (0, 20, 20),
    ]
    assert [round(each, 3) for each in structs.astuple(Estimate.of(50, 100))] == [0.5, 0.404, 0.596]


def test_the_lesson_can_be_followed_to_its_last_goal():
    hero, ally, foe = lesson().sheets
    entrants, finished = (
        [Entrant("c1", "party", hero), Entrant("page", "party", ally), Entrant("f1", "foes", foe)],
        0,
    )
    for seed in range(200):
        dice, commands = QuickDice(Random(seed)), []
        battle, _ = GAME.start(entrants, dice, Opening())
        assert battle.turn == "c1"
        for goal in lesson().goals:
            while not battle.winner and (battle.turn != "c1" or not battle.actions_left):
                GAME.apply(battle, GAME.choose(battle), DM, dice)
            if not battle.winner:
                commands.append(
                    next(o for o in GAME.options(battle, "c1", DM) if o.name == goal.done[1]).aims[0].command
                )
                GAME.apply(battle, commands[-1], DM, dice)
        finished += all(lesson().met(battle, msgspec.to_builtins(commands)))
    assert finished >= 198
