"""The odds, against a slow and obvious sum, and against what the engine itself does in the long run."""

from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from rules import odds
from rules.dice import QuickDice, RandomDice, successes_on
from rules.game import Viewer
from rules.skirmish.battle import commands as skirmish
from rules.skirmish.content.entries import Status, Trait
from rules.zurpg.battle import commands
from rules.zurpg.exploring import checks
from rules.zurpg.exploring.room import Room
from tests.rules import skirmishes
from tests.rules.duel import DM, GAME, Duel, fighter, skill

TRIALS = 1200


def close_to(seen, chance, spread=None):
    """Within four standard errors."""
    spread = sqrt(max(0, chance * (1 - chance))) if spread is None else spread
    return abs(seen - chance) <= 4 * spread / sqrt(TRIALS) + 2 / TRIALS


def check(expected, trials):
    """Each trial is whether it hit, what was lost, and whether that killed."""
    hit, lost, killed = (sum(column) / TRIALS for column in zip(*trials, strict=True))
    spread = sqrt(sum((each[1] - lost) ** 2 for each in trials) / TRIALS)
    assert close_to(hit, expected.hit), (hit, expected)
    assert close_to(lost, expected.damage, spread), (lost, expected)
    assert close_to(killed, expected.kill), (killed, expected)


def test_the_plain_chance_is_what_counting_every_roll_gives():
    assert round(odds.hit_chance(20, 15), 4) == 0.8441
    for attack, defence in product(range(3), repeat=2):
        rolls = product(map(successes_on, range(1, 11)), repeat=attack + defence)
        leads = [sum(roll[:attack]) - sum(roll[attack:]) for roll in rolls]
        exact = Fraction(sum(lead > 0 for lead in leads), sum(lead != 0 for lead in leads) or 1)
        assert odds.hit_chance(attack, defence) == pytest.approx(float(exact), abs=1e-12)
    assert odds.hit_chance(1000, 1000) == pytest.approx(0.5)


def test_only_what_is_certain_reads_as_certain():
    assert list(map(odds.percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_quick_dice_score_as_real_ones_do():
    for dice in (QuickDice(Random(1)), RandomDice(Random(1))):
        scores = [dice.pool(6, who="", why="").successes for _ in range(TRIALS)]
        assert all(close_to(scores.count(k) / TRIALS, chance) for k, chance in enumerate(odds.successes(6)))


def blow(magic=0, **attack):
    return skill("Blow", actions=[{"name": "Blow", "magic": magic, "attack": attack}])


def passive(**abilities):
    return skill("Knack", **abilities)


BIG_MARGIN = [{"is": "compare", "value": {"of": "margin"}, "at_least": 5}]
CASES = {
    "plain": {},
    "armor": {"bok": {"armor": 3}},
    "negative armor": {"bok": {"armor": -2}},
    "attack and defense dice": {"ana": {"attack_dice": 4}, "bok": {"defense_dice": 6}},
    "no defence": {"bok": {"courage": 0, "hearts": 12}},
    "halved": {"blow": blow(damage="halved"), "bok": {"armor": 1, "hearts": 3}},
    "set damage": {"blow": blow(damage="8"), "bok": {"armor": 2}},
    "neutral": {"blow": blow(damage="4 neutral"), "bok": {"armor": 3}},
    "three hits": {"blow": blow(damage="-2", hits=3)},
    "three hits on a shield": {"blow": blow(hits=3), "on Bok": "shield", "bok": {"hearts": 12}},
    "numbed": {"blow": blow(dice=6, damage="+4"), "on Ana": "numbed"},
    "liquid armor": {"blow": blow(damage="4 neutral"), "bok": {"armor": 3}, "on Bok": "liquid-armor"},
    "blinded": {"on Ana": "blinded", "on Bok": "burned"},
    "sparking": {"on Ana": "sparking"},
    "heatwave": {"field": "heatwave"},
    "whirlwind": {"field": "whirlwind"},
    **{key: {"on Bok": key} for key in ("shield", "burned", "disillusion", "penumbras-curse", "undead")},
    "cover": {"covered": True},
    "extra successes": {"knack": passive(modifiers=[{"change": "successes", "add": 2}])},
    "lost successes": {"knack": passive(modifiers=[{"change": "successes", "add": -9}])},
    "a bonus by margin": {"knack": passive(modifiers=[{"change": "damage", "times": 2, "when": BIG_MARGIN}])},
    "a guard by margin": {"guard": passive(modifiers=[{"change": "damage_taken", "add": -3, "when": BIG_MARGIN}])},
    "a trigger by margin": {
        "knack": passive(
            triggers=[{"on": "hitting", "when": BIG_MARGIN, "effects": [{"do": "adjust", "damage": 4}]}]
        )
    },
    "dice from a trigger": {
        "knack": passive(triggers=[{"on": "attacking", "effects": [{"do": "adjust", "dice": 5}]}])
    },
    "a cap on damage": {"guard": passive(modifiers=[{"change": "damage_taken", "at_most": 3}])},
}


def staged(case):
    ana = fighter(
        "Ana", case.get("blow", blow()), *filter(None, [case.get("knack")]), courage=16, **case.get("ana", {})
    )
    bok = fighter("Bok", *filter(None, [case.get("guard")]), **{"hearts": 7, **case.get("bok", {})})
    duel = Duel(ana, bok, fighter("Dru", courage=14, armor=1, hearts=5))
    for name in ("Ana", "Bok"):
        if status := case.get(f"on {name}"):
            duel.send(commands.AddStatus(name, status))
    if case.get("field"):
        duel.send(commands.SetField(case["field"]))
    duel["Dru"].covering = "Bok" if case.get("covered") else None
    return duel


def played(duel, command, seed, answers=()):
    battle, dice = GAME.load(duel.saved), QuickDice(Random(seed))
    events = GAME.apply(battle, command, DM, dice)
    while battle.question:
        events += GAME.apply(battle, GAME.standing_answer(battle, dict(answers), True), DM, dice)
    return battle, [each.attack > each.defence for each in events if type(each).__name__ == "AttackResolved"]


@pytest.mark.parametrize("name", CASES)
def test_an_attacks_odds_are_what_the_engine_does(name):
    duel = staged(CASES[name])
    duel.saved, aim = GAME.save(duel.battle), duel.option("Ana", "Blow").aims[0]
    struck = duel["Dru" if name == "cover" else "Bok"]
    assert (GAME.save(duel.battle), aim.odds.leaves_out) == (duel.saved, ())
    # Every case must matter. Numbed matters by taking the blow's own bonuses away.
    assert (aim.odds == staged({}).option("Ana", "Blow").aims[0].odds) == (name in ("plain", "numbed"))
    results = [played(duel, aim.command, seed) for seed in range(TRIALS)]
    left = [(any(hits), battle.fighters[struck.id].hearts) for battle, hits in results]
    check(aim.odds, [(hit, struck.hearts - hearts, not hearts) for hit, hearts in left])


def test_the_odds_name_what_they_leave_out_and_use_nothing_veiled():
    dodge = passive(triggers=[{"on": "targeted", "optional": True, "effects": [{"do": "cancel"}]}])
    duel = staged({"guard": dodge, "bok": {"reroll_points": 1}, "on Ana": "delayed"})
    assert set(duel.option("Ana", "Blow").aims[0].odds.leaves_out) == {"rerolls", "Delayed", "Knack"}
    duel = staged({"covered": True})
    duel.send(commands.SetVeil("Dru", True))
    aims = next(each for each in GAME.options(duel.battle, "Ana", Viewer()) if each.name == "Blow").aims
    assert [(aim.hint, aim.odds) for aim in aims] == [("Covered by someone veiled", None), ("Veiled", None)]


@pytest.mark.parametrize(("who", "rolls"), [("Ana", {"Ana": [6], "Bok": [11]}), ("Bok", {"Ana": [7], "Bok": [2]})])
def test_a_reroll_is_worth_what_its_question_says(who, rolls):
    duel = staged({who.lower(): {"reroll_points": 1, "hearts": 20}})
    duel.use("Ana", "Blow", "Bok", **rolls)
    duel.saved, yes = GAME.save(duel.battle), duel.option(who, "Answer").aims[0]
    turned = sum(played(duel, yes.command, seed)[1] == [who == "Ana"] for seed in range(TRIALS))
    assert close_to(turned / TRIALS, int(yes.hint.partition("%")[0]) / 100)


def test_an_escape_shows_its_chance_against_everyone():
    duel = staged({})
    duel.saved, aim = GAME.save(duel.battle), duel.option("Ana", "Escape").aims[0]
    escaped = sum(not played(duel, aim.command, seed)[0].fighters["Ana"].present for seed in range(TRIALS))
    assert close_to(escaped / TRIALS, int(aim.hint.partition("%")[0]) / 100)


@pytest.mark.parametrize(("kind", "number"), [("stat", 7), ("jump", 8), ("lift", 111), ("fall", 11), ("jump", 5)])
def test_a_check_against_an_open_counter_shows_its_chance(kind, number):
    party, dice, asked = (
        [fighter("Ana", power=14, courage=13)],
        QuickDice(Random(2)),
        checks.Check(kind, number=number),
    )
    room = Room(party, dice)
    passed = sum(checks.attempt(party, "Ana", asked, dice).succeeded for _ in range(TRIALS))
    assert close_to(passed / TRIALS, checks.chance_of(room, room.travellers[0], asked))
    assert checks.chance_of(room, room.travellers[0], checks.Check(kind, number=number, hidden=True)) is None


@pytest.mark.parametrize("case", ["plain", "avoided", "multiplied", "a struck weakness"])
def test_a_skirmish_attacks_odds_are_what_the_engine_does(case):
    game, bow = skirmishes.GAME, Trait("bow", range="ranged")
    weak = ["bow"] * (case == "a struck weakness")
    fight = skirmishes.Encounter(
        skirmishes.fighter("Ana", (0, 0), bow, speed=5),
        skirmishes.fighter("Bok", (2, 0), sp=19 if weak else 12, speed=3 * (case == "avoided"), weak=weak),
    )
    fight["Bok"].struck = weak
    if case == "multiplied":
        fight.send(skirmish.AddStatus("Ana", Status("Bold", dealt=35, edge=1)))
    aim, saved, trials = fight.option("Ana", "bow").aims[0], game.save(fight.battle), []
    for seed in range(TRIALS):
        battle, dice = game.load(saved), QuickDice(Random(seed))
        game.apply(battle, aim.command, DM, dice)
        while battle.strike:
            game.apply(battle, game.standing_answer(battle, {}, True), DM, dice)
        lost = fight["Bok"].sp - battle.fighters["Bok"].sp
        trials.append((lost > 0, lost, bool(battle.winner)))
    check(aim.odds, trials)
