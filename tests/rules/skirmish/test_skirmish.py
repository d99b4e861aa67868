"""What the scenes' format cannot say."""

from fractions import Fraction
from itertools import product

import msgspec
import pytest

from rules.game import Opening, Viewer
from rules.passages import WHOSE_TURN
from rules.refusal import Refusal
from rules.skirmish.battle import commands, grid
from rules.skirmish.content.compendium import built_in
from rules.skirmish.content.entries import Boost, Hero, Item, Modifiers, Status, Trait
from rules.skirmish.sheets.build import Build, Ranks, budget, faults_of_advancing
from tests.rules.skirmishes import DM, GAME, MAPS, TRAITS, Encounter, fighter
from tests.scenes.script import ScriptedDice

BLADE, BOW = Trait("blade"), Trait("bow", range="ranged")


def refuses(encounter, command, reason, **more):
    with pytest.raises(Refusal, match=reason):
        encounter.send(command, **more)


def under(encounter, name, *statuses):
    for status, giver in statuses:
        encounter.send(commands.AddStatus(name, status, giver=giver))
    return encounter


def test_sight_agrees_with_walking_the_line_in_small_steps():
    for end, wall in product(product(range(6), range(5)), product(range(6), range(5))):
        if wall not in ((1, 1), end):
            rows = ["".join(".#"[(x, y) == wall] for x in range(6)) for y in range(5)]
            points = [(1 + (end[0] - 1) * t, 1 + (end[1] - 1) * t) for t in (Fraction(n, 96) for n in range(97))]
            is_inside = any(max(abs(x - wall[0]), abs(y - wall[1])) < Fraction(1, 2) for x, y in points)
            assert grid.in_sight(rows, (1, 1), end) == grid.in_sight(rows, end, (1, 1)) == (not is_inside)


def test_tied_initiative_is_rolled_again_among_the_tied_alone():
    entrants = [fighter(name, (n, 0)) for n, name in enumerate(["Ana", "Bok", "Cai"])]
    dice = ScriptedDice(initiative={"Ana": [50, 7, 2], "Bok": [50, 7, 99], "Cai": [51]})
    assert GAME.start(entrants, dice, Opening())[0].order == ["Cai", "Bok", "Ana"]
    dice.check_used_up()


def test_only_a_side_that_is_there_can_be_given_the_victory():
    refuses(
        Encounter(fighter("Ana", (0, 0)), fighter("Bok", (9, 9))),
        commands.EndBattle("owls"),
        "no side called owls",
    )


def test_the_cost_of_extra_effort_rounds_up():
    fight = Encounter(fighter("Ana", (0, 0), sp=41), fighter("Bok", (9, 9)))
    fight.send(commands.Sprint("Ana"))
    assert fight["Ana"].sp == 36


def test_the_lit_squares_are_exactly_those_that_a_move_is_allowed_to():
    rows = ("......", ".##...", "..#...", "......", "......") * 2
    entrants = [fighter("Ana", (0, 2), BOW), fighter("Bok", (1, 3)), fighter("Cai", (0, 1))]
    for name, command in (("Move", commands.Move), ("Rush", commands.Rush)):
        lit = {
            each.to
            for each in Encounter(*entrants, rows=rows).option("Ana", name).squares
            if each.in_range is not None
        }
        for square in product(range(6), range(10)):
            fight = Encounter(*entrants, rows=rows)
            if square in lit:
                fight.send(command("Ana", square))
            else:
                refuses(fight, command("Ana", square), "stand there|occupied|no open path")
    for stride in Encounter(*entrants, rows=rows).option("Ana", "Move").squares:
        if stride.in_range is not None:
            (fight := Encounter(*entrants, rows=rows)).send(commands.Move("Ana", stride.to))
            assert stride.in_range == tuple(aim.fighters[0] for aim in fight.option("Ana", "bow").aims)


@pytest.mark.parametrize(
    ("prevents", "command"),
    [
        ("move", commands.Move("Ana", (0, 1))),
        ("move", commands.Rush("Ana", (0, 1))),
        ("rush", commands.Rush("Ana", (0, 1))),
        ("attack", commands.Attack("Ana", "blade", "Bok")),
        ("physical", commands.Attack("Ana", "blade", "Bok")),
        ("mental", commands.Attack("Ana", "dread", "Bok")),
        ("ranged", commands.Attack("Ana", "bow", "Bok")),
        ("boost", commands.UseBoost("Ana", "dread", "Ana")),
        ("item", commands.UseItem("Ana", "Tea", "Ana")),
        ("effort", commands.Sprint("Ana")),
    ],
)
def test_a_condition_prevents_what_it_names(prevents, command):
    dread = Trait("dread", type="mental", boost=Boost(cleanses=True))
    fight = Encounter(fighter("Ana", (0, 0), BLADE, BOW, dread, items=[Item("Tea", wp=5)]), fighter("Bok", (1, 0)))
    refuses(under(fight, "Ana", (Status("Stuck", prevents=(prevents,)), "Bok")), command, "Stuck prevents it")


def test_of_two_forcing_conditions_the_more_recent_wins():
    afraid, taunted = (Status("Afraid", forces="flee"), "Bok"), (Status("Taunted", forces="fight"), "Bok")

    def forced(*statuses):
        entrants = fighter("Ana", (5, 5), BLADE), fighter("Bok", (6, 5)), fighter("Dru", (4, 5))
        return under(Encounter(*entrants), "Ana", *statuses)

    fight = forced(afraid, taunted)
    refuses(fight, commands.EndTurn("Ana"), "must attack Bok")
    refuses(fight, commands.Delay("Ana", "later"), "must attack Bok")
    refuses(fight, commands.Attack("Ana", "blade", "Dru"), "must fight Bok")
    refuses(fight, commands.Move("Ana", (3, 3)), "no farther from Bok")
    fight.send(commands.Attack("Ana", "blade", "Bok", end_turn=True), 5)
    assert GAME.waiting_for(fight.battle).fighter == "Bok"

    fight = forced(taunted, afraid)
    fight.send(commands.Attack("Ana", "blade", "Dru", end_turn=True), 5)
    refuses(fight, commands.EndTurn("Ana"), "must move away from Bok")
    refuses(fight, commands.Move("Ana", (5, 4)), "farther from Bok")
    fight.send(commands.Move("Ana", (3, 3)))
    fight.end("Ana")


def test_what_cannot_be_done_is_not_forced():
    lured, rooted = (Status("Lured", forces="approach"), "Bok"), (Status("Rooted", prevents=("move",)), "Bok")
    fight = under(Encounter(fighter("Ana", (0, 0)), fighter("Bok", (9, 9))), "Ana", lured)
    refuses(fight, commands.EndTurn("Ana"), "must move toward Bok")
    under(fight, "Ana", rooted).end("Ana")


def test_a_drawback_bites_and_outlasts_cleansing_effort_and_defeat():
    heavy = Trait("maul", boost=Boost(cleanses=True), drawback=Modifiers("Laden", move=-2))
    fight = Encounter(fighter("Ana", (0, 0), heavy, drawback=True), fighter("Bok", (9, 9)), fighter("Cai", (5, 5)))
    under(fight, "Ana", (Status("Slowed", move=-1), "Bok"))
    refuses(fight, commands.ShakeOff("Ana", "Laden"), "Drawback cannot")
    assert fight.option("Ana", "Move").kind == "2 squares"
    fight.send(commands.UseBoost("Ana", "maul", "Ana"))
    assert fight.option("Ana", "Move").kind == "3 squares"
    for points in (0, 5):
        fight.send(commands.SetPools("Ana", sp=points))
    assert GAME.view(fight.battle, DM).order[0].numbers.move == 3


def test_a_push_stops_at_whatever_is_in_the_way():
    gust = Trait("gust", range="ranged", pushes=3)
    fight = Encounter(fighter("Ana", (0, 0), gust), fighter("Bok", (3, 1)), rows=("." * 9, "......#..", "." * 9))
    fight.send(commands.Attack("Ana", "gust", "Bok"), 5)
    assert fight["Bok"].at == (5, 1)


def test_a_condition_that_drains_counts_only_turns_begun_with_it():
    burning = Trait("torch", inflicts=Status("Burning", turns=2, sp_a_turn=-3))
    fight = Encounter(fighter("Ana", (0, 0), burning), fighter("Bok", (1, 0)))
    fight.send(commands.Attack("Ana", "torch", "Bok"), 1)
    fight.end(*["Ana", "Bok"] * 3)
    assert fight["Bok"].sp == 30 - 5 - 2 * 3


def test_equipment_works_once_an_encounter_and_only_a_consumable_is_used_up():
    items = [Item("Tea", sp=5), Item("Charm", consumable=False, sp=5)]
    fight = Encounter(fighter("Ana", (0, 0), items=items, condition={"sp": 22}), fighter("Bok", (9, 9)))
    for name in ("Tea", "Charm"):
        fight.send(commands.UseItem("Ana", name, "Ana", end_turn=True))
        fight.end("Bok")
    refuses(fight, commands.UseItem("Ana", "Charm", "Ana"), "once in an encounter")
    assert (fight["Ana"].sp, GAME.aftermath(fight.battle)[0].used_up) == (30, ("Tea",))


def test_a_player_describes_an_action_unless_it_is_told_at_the_end():
    fight, ana = (
        Encounter(fighter("Ana", (0, 0), BLADE), fighter("Bok", (1, 0)), told_at_end=False),
        Viewer(fighters=frozenset(["Ana"])),
    )
    refuses(fight, commands.Attack("Ana", "blade", "Bok", flavor=" "), "Describe what Ana does", viewer=ana)
    fight.send(commands.Attack("Ana", "blade", "Bok", ("surge",), flavor="I lunge {wildly}."), 5, viewer=ana)
    assert fight.log().startswith("Ana: I lunge {wildly}.")
    assert fight["Bok"].sp == 30 - (5 + 4 + 3)


def test_the_dm_overrules_a_trigger_and_the_delay_stands():
    fight = Encounter(fighter("Ana", (0, 0)), fighter("Bok", (9, 9)), fighter("Cai", (5, 5)))
    fight.send(commands.Delay("Ana", "Bok blinks"))
    fight.end("Bok")
    fight.send(commands.Resume("Ana"))
    fight.send(commands.DenyTrigger())
    assert (fight.battle.order, GAME.waiting_for(fight.battle).fighter) == (["Ana", "Bok", "Cai"], "Cai")
    assert GAME.may_interrupt(fight.battle) == ["Ana"]


def test_a_turn_that_goes_on_after_an_interruption_is_announced_like_any_other():
    fight = Encounter(fighter("Ana", (0, 0)), fighter("Bok", (9, 9)))
    fight.send(commands.Delay("Ana", "Bok blinks"))
    fight.send(commands.Resume("Ana"))
    fight.end("Ana")
    last = GAME.tell(fight.battle, fight.events, Viewer())[-1]
    assert (last.text, last.tone) == ("Bok's turn goes on.", WHOSE_TURN)


def test_ranks_cost_1_3_6_10_15_and_only_five_weaknesses_pay():
    spent = [budget(Build({"speed": rank}, {"Bow": Ranks(rank, True)}), 10).used for rank in range(1, 6)]
    assert (spent, budget(Build({}, weaknesses=7), 10).points) == ([2, 6, 12, 20, 30], 15)


def test_a_drawback_changes_only_with_a_new_rank():
    def faults(after):
        return faults_of_advancing(Build({}, {"Bow": Ranks(2)}), Build({}, {"Bow": after}))

    assert [len(faults(each)) for each in (Ranks(2), Ranks(3, True), Ranks(2, True), Ranks(1))] == [0, 0, 1, 1]


def test_the_content_is_complete_and_each_trait_is_its_own():
    assert {(trait.type, trait.range) for trait in TRAITS} == set(
        product(("physical", "mental"), ("melee", "ranged"))
    )
    for part in ("inflicts", "boost", "drawback"):
        assert len({getattr(trait, part) for trait in TRAITS} - {None}) == len(TRAITS) >= 16
    assert {trait.inflicts.forces for trait in TRAITS} == {None, "fight", "flee", "approach"}
    for hero in (each for each in built_in().values() if isinstance(each, Hero)):
        stats = {"stamina": hero.stamina, "willpower": hero.willpower, "speed": hero.speed}
        assert (
            budget(
                Build(stats, {each.trait.name: Ranks(each.rank) for each in hero.traits}, hero.secrets), 10
            ).left
            == 0
        )
    for map in MAPS:
        start, *others = grid.marked(map.rows, ".PF")
        assert set(grid.paths(map.rows, start, 1600, ())) == set(others)


def test_a_veil_hides_every_number_of_its_sheet():
    veiled = msgspec.structs.replace(fighter("Bok", (1, 0), BLADE, sp=777, wp=555), veiled=True)
    fight, told = Encounter(fighter("Ana", (0, 0), BLADE), veiled), []
    for command in (
        commands.Attack("Ana", "blade", "Bok", end_turn=True),
        commands.Attack("Bok", "blade", "Ana", ("surge",)),
    ):
        told += [GAME.options(fight.battle, "Ana", Viewer())]
        fight.send(command, 9)
        told += [GAME.tell(fight.battle, fight.events, Viewer()), GAME.inspect(fight.battle, "Bok", Viewer())]
    assert not any(number in repr(told) for number in ("777", "764", "555", "78"))
    assert "hits Ana: 16 SP" in fight.log(Viewer())
    assert "rolls 9" not in fight.log(Viewer())
