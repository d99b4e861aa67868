import msgspec
import pytest

from rules.dice import Pool
from rules.rewards import sell_value, shares
from rules.sums import Factor, Part, Sum
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Entry, Hero
from rules.zurpg.language import read_damage_line
from rules.zurpg.sheets.build import BLANK, Build, budget, faults, faults_during_quest
from rules.zurpg.sheets.gear import why_not_equip
from rules.zurpg.sheets.sheet import Holding, hero_sheet
from rules.zurpg.text.describe import describe

CONTENT = built_in()


def build(*affinities, **stats):
    return Build({**BLANK, **stats}, affinities)


def test_faces_score_none_one_or_two():
    assert [Pool.of((face,)).successes for face in range(1, 11)] == [0, 0, 0, 0, 1, 1, 1, 1, 1, 2]


def test_a_blank_sheet_has_74_points_and_one_heart():
    sheet = hero_sheet("Ana", build(), None)
    assert (budget(build()).left, budget(build()).used) == (74, 0)
    assert (sheet.sum("hearts").total, sheet.sum("magic").total, str(sheet.initiative)) == (1, 0, "1d10")


def test_points_may_be_left_but_never_overspent():
    assert faults(build("fire", power=71)) == {}
    assert "1 Stat Point too many" in faults(build("fire", power=72))["points"]
    assert faults(build("fire", power=72), awarded=1) == {}
    assert "hearts" in faults(build(hearts=0))


def test_spirit_needs_a_blessing():
    assert "blessing" in faults(build("spirit"))["affinities"]
    assert faults(build("spirit"), blessed=True) == {}


def test_a_quest_allows_only_adding_to_stats():
    before = build("fire", power=10)
    assert faults_during_quest(before, build("fire", power=11, magic=2)) == {}
    assert set(faults_during_quest(before, build("fire", "water", power=9))) == {"power", "affinities"}


def test_bonuses_come_from_what_is_equipped_or_always_on():
    holdings = (
        Holding("1", CONTENT["oak-shield"], equipped=True),
        Holding("2", CONTENT["leather-jerkin"]),
        Holding("3", CONTENT["lucky-acorn"]),
        Holding("4", CONTENT["lucky-acorn"]),
        Holding("5", CONTENT["fox-mask"], equipped=True),
    )
    sheet = hero_sheet("Ana", build(hearts=10), None, holdings, heart_containers=3)
    assert (sheet.sum("defense_dice").total, sheet.sum("armor").total, str(sheet.initiative)) == (3, 0, "1d12")
    assert str(sheet.sum("hearts")) == "10 Hearts +3 Heart Containers +2 Lucky Acorn"


@pytest.mark.parametrize(
    ("wanted", "worn", "reason"),
    [
        ("oak-shield", ["travelers-sword"], None),
        ("travelers-sword", ["travelers-sword"], None),
        ("oak-shield", ["river-spear"], "needs a free hand"),
        ("river-spear", ["oak-shield"], "needs both hands"),
        ("boomerang", ["oak-shield", "iron-mace"], "needs a free hand"),
        ("leather-jerkin", ["plate-harness"], "armor slot already holds Plate Harness"),
        ("scholars-robe", ["plate-harness"], None),
        ("climbers-gloves", ["climbers-gloves"], "gloves slot"),
        ("quarry-hammer", [], "needs 18 Power"),
        ("red-potion", [], "needs no equipping"),
    ],
)
def test_slots_have_their_limits(wanted, worn, reason):
    said = why_not_equip(CONTENT[wanted], [CONTENT[key] for key in worn], {"power": 17})
    assert said is None if reason is None else reason in said


def test_no_rupee_vanishes_in_a_split():
    assert shares(200, 3) == [67, 67, 66]
    assert shares(0, 2) == [0, 0]


def test_selling_returns_half_after_the_first_quest():
    assert sell_value(155, paid=150, has_quested=False) == 150
    assert sell_value(155, paid=150, has_quested=True) == 77


def test_a_sum_explains_its_rounding_and_its_floor():
    halved = Sum.of([Part(9, "more successes"), Part(0, "Slash"), Part(-2, "Armor")], [Factor(1, 2, "Halved")])
    assert (halved.total, str(halved)) == (3, "(9 more successes −2 Armor) × 0.5 Halved")
    assert str(Sum.of([Part(1, "Power"), Part(-3, "Curse")])) == "1 Power −3 Curse, never below 0"


@pytest.mark.parametrize(
    ("typed", "line"), [("+ 4", "+4"), ("−2", "-2"), ("HALVED", "halved"), ("3  Neutral Damage", "3 neutral")]
)
def test_damage_lines_are_read_as_people_write_them(typed, line):
    assert read_damage_line(typed) == line


@pytest.mark.parametrize(
    "data",
    [
        {"name": "Typo", "kind": "armor", "bonus": {"armor": 1}},
        {"name": "Typo", "kind": "armor", "bonuses": {"armour": 1}},
        {"name": "No hands", "kind": "weapon"},
        {"name": "Free", "kind": "spell", "affinity": "fire", "actions": [{"name": "Zap", "attack": {}}]},
        {"name": "Odd", "kind": "skill", "actions": [{"name": "Odd", "attack": {"damage": "lots"}}]},
    ],
)
def test_a_malformed_entry_is_refused_at_load(data):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(data, Entry)


def test_an_entry_writes_its_own_rules_text():
    assert [rule.text for rule in describe(CONTENT["ember-lash"])] == [
        "Ranged attack: Wisdom +2 dice against Courage, damage +3. Costs 3 Magic. With the Fire affinity: +3 dice."
    ]


@pytest.mark.parametrize("hero", [c for c in CONTENT.values() if isinstance(c, Hero)], ids=lambda hero: hero.name)
def test_a_ready_made_hero_spends_every_point_and_can_afford_its_gear(hero):
    assert budget(Build(hero.stats, hero.affinities, sum(CONTENT[key].points for key in hero.passives))).left == 0
    assert sum(CONTENT[key].price for key in hero.gear) <= 1000
