"""A name never says what a thing is."""

import pytest
from msgspec import structs

from rules.camp import Using
from rules.games import GAMES
from rules.skirmish.battle import commands
from rules.skirmish.camp import apply_dm_effect
from rules.skirmish.content.compendium import built_in
from rules.skirmish.content.entries import Item, Modifiers, Status, Trait, Weakness
from rules.skirmish.sheets.build import Build, Ranks, budget
from rules.skirmish.text.describe import describe
from tests.rules.skirmishes import DM, GAME, Encounter, fighter

WEAKER, SLOWER = Status("Winded", dealt=-25, turns=1), Status("Winded", move=-2, turns=2)
BLADE, BOW = Trait("blade"), Trait("bow", range="ranged")


def duel(*statuses, traits=(BLADE,), **ana):
    fight = Encounter(fighter("Ana", (0, 0), *traits, **ana), fighter("Bok", (1, 0)))
    for status in statuses:
        fight.send(commands.AddStatus("Ana", status))
    return fight


def held(fight):
    return {each.name: each.turns for each in fight["Ana"].statuses}


def test_two_conditions_that_only_share_a_name_both_bite_and_each_ends_in_its_own_time():
    fight = duel(WEAKER, SLOWER)
    assert fight.option("Ana", "Move").kind == "3 squares"
    fight.send(commands.Attack("Ana", "blade", "Bok"), 4)
    assert fight["Bok"].sp == 30 - 6
    fight.end("Ana", "Bok", "Ana")
    assert held(fight) == {"Winded (2)": 1}


def test_each_of_two_namesakes_can_be_shaken_off_alone():
    for place, left in enumerate([SLOWER, WEAKER]):
        fight = duel(WEAKER, SLOWER)
        fight.send(fight.option("Ana", "Shake Off").aims[place].command)
        assert [each.status for each in fight["Ana"].statuses] == [left]


def test_the_same_condition_does_not_stack_however_long_it_lasts():
    stuck = Status("Stuck", prevents=("item", "rush"), turns=3)
    assert held(duel(stuck, Status("stuck", prevents=("rush", "item"), turns=1))) == {"Stuck": 3}


def test_a_drawback_keeps_off_its_own_kind_and_no_mere_namesake():
    maul = Trait("maul", drawback=Modifiers("Winded", move=-2))
    fight = duel(SLOWER, WEAKER, traits=[maul], drawback=True)
    assert [each.status for each in fight["Ana"].statuses] == [WEAKER]
    fight.send(fight.option("Ana", "Shake Off").aims[0].command)
    assert held(fight) == {}


@pytest.mark.parametrize(
    ("weakness", "trait", "strikes"),
    [
        (Weakness("Ladle", "k1"), Trait("Spoon", key="k1"), True),
        (Weakness("Ladle", "k1"), Trait("Ladle", key="k2"), False),
        (Weakness("Fire"), Trait("Fire", form="frost", key="k1"), False),
        (Weakness("Fire", "k1"), Trait("Torch", form="fire", key="k2"), False),
        # As a battle that began before Traits had keys holds them.
        (Weakness("ladle"), Trait("Ladle", key="k1"), True),
        (Weakness("Ladle", "k1"), Trait("Ladle"), True),
        (Weakness("fire, frost"), Trait("Icicle", form="frost"), True),
    ],
)
def test_a_weakness_is_struck_by_its_own_trait_or_form(weakness, trait, strikes):
    assert weakness.is_struck_by(trait) == strikes


def test_two_traits_of_one_name_are_both_paid_for():
    assert budget(Build({}, {"1": Ranks(2), "2": Ranks(3)}, names={"1": "Axe", "2": "Axe"}), 10).left == 1


def test_a_card_gives_the_numbers_that_are_played():
    assert "Moves 3 squares" in describe(built_in()["toll-ogre"])[0].text
    fight = duel(Status("Dim", edge=-5, reach=-2), Status("Pinned", prevents=("move",)), traits=[BOW])
    option, sheet = fight.option("Ana", "bow"), GAME.inspect(fight.battle, "Ana", DM)
    assert (option.kind, option.text) == ("1d10−1 SP, ranged", "1d10 − 1 SP to an enemy within 2 squares.")
    assert (describe(BOW, sheet.traits[0])[0].text, sheet.fighter.numbers.move) == (option.text, 0)
    fight.send(commands.Attack("Ana", "bow", "Bok"), 5)
    assert fight["Bok"].sp == 30 - 4


def test_a_percentage_beyond_the_limit_says_so():
    assert "+300% damage (but at most double)" in describe(Item("Brew", gives=Status("Mad", dealt=300)))[0].text


def test_a_rest_ends_only_for_whoever_is_hurt_or_healed():
    ana = fighter("Ana", None, items=[Item("Tea", sp=5)], condition={"at_rest": True})
    cai = fighter("Cai", None, condition={"sp": 0, "wp": 30})

    def after(outcome):
        return {each.fighter: each.condition for each in outcome.left}

    camp, hurt = GAMES["skirmish"].camp, structs.replace(cai, condition={"sp": 1, "wp": 30})
    assert after(camp.use([ana, cai], Using("Ana", "rouse", ("Cai",)), None)) == {
        "Ana": {"at_rest": True},
        "Cai": {"sp": 1, "wp": 30},
    }
    assert after(camp.use([ana, hurt], Using("Ana", "Tea", ("Cai",)), None))["Ana"] == {"at_rest": True}
    assert after(apply_dm_effect([ana], ["Ana"], "a dart", -2, 0)) == {"Ana": {"sp": 28, "wp": 30}}


def test_a_chip_says_which_of_its_numbers_is_the_turns():
    chips = GAME.inspect(duel(WEAKER, SLOWER).battle, "Ana", DM).fighter.chips
    assert [chip.name for chip in chips] == ["Winded, 1 turn", "Winded (2), 2 turns"]
