import pytest

from tests.abilities.catalogue import ENTRIES
from tests.abilities.table import SWORD, Table, ambush, duel, fighter, plays


@plays("(Bleeding resistance)")
def test_bleeding_resistance_halves_both_kinds_of_bleeding(it):
    t = duel(it)
    t.bonus("ana", regen=-4, magic_regen=-6)
    t.turn_of("ana")
    assert (t.hearts("ana"), t.magic("ana")) == (28, 17)
    t.bonus("ana", regen=4)
    assert t.stat("ana", "regen") == 2


@plays("(Kokiri quick start)")
def test_the_quick_start_rolls_a_d19_and_earns_no_bonus_turn(it):
    t = Table(ana=fighter(it), orc=fighter(), initiative={"ana": [19]})
    assert (t.initiative["ana"], t.battle.round, t.battle.turn) == ("1d19", 1, "ana")


@plays("(Magic Regen passive)")
def test_the_magic_regen_passive_restores_two_magic_a_round(it):
    t = duel(it, now={"magic": 5})
    assert t.magic("ana") == 7
    t.turn_of("ana")
    assert t.magic("ana") == 9


@plays("(Magic cost reduction)")
def test_cost_reduction_takes_one_off_spells_skills_upkeep_and_reactions(it):
    t = duel(it, ENTRIES["Red Robe"], ENTRIES["(defend with Wisdom)"])
    t.use("ana", "Switch On")
    t.use("ana", "Bolt", "orc", ana=1, orc=2)
    assert t.magic("ana") == 17
    t.end()
    t.use("orc", "Punch", "ana", orc=1, ana=2, answers=["yes"])
    assert t.magic("ana") == 16
    t.end()
    t.use("ana", "Wave", "orc", ana=1, orc=2)
    assert t.magic("ana") == 16 - 3 - 5


@plays("(Magic cost reduction)")
def test_cost_reduction_takes_one_off_a_spell_that_costs_one(it):
    t = duel(it)
    t.use("ana", "Drip", "orc", ana=1, orc=2)
    assert t.magic("ana") == 20


@plays("(Magic recovery)")
def test_magic_recovery_gives_two_for_a_hit_and_three_for_a_spell_defended(it):
    t = duel(it, now={"magic": 0})
    t.use("ana", "Flurry", "orc", ana=[2, 2], orc=[1, 1])
    for attack, successes, magic in [("Stare", 1, 4), ("Splash", 3, 4), ("Splash", 1, 7)]:
        t.turn_of("orc")
        t.use("orc", attack, "ana", orc=successes, ana=2)
        assert t.magic("ana") == magic


@plays("(Regen passive)")
def test_the_regen_passive_restores_three_hearts_a_round(it):
    t = duel(it, now={"hearts": 5})
    t.turn_of("ana")
    assert t.hearts("ana") == 11


@plays("(Wisdom feedback)")
@pytest.mark.parametrize(("attack", "magic"), [("Stare", 17), ("Punch", 20)])
def test_wisdom_feedback_drains_half_the_damage_after_armor(it, attack, magic):
    t = ambush(it, armor=2)
    t.use("orc", attack, "ana", orc=10, ana=1)
    assert (t.hearts("ana"), t.magic("orc")) == (23, magic)


@plays("(armor retaliation)")
def test_armor_retaliation_answers_a_hit_with_the_owners_armor(it):
    t = ambush(it, armor=4)
    t.use("orc", "Flurry", "ana", orc=[7, 1], ana=[1, 2])
    assert t.hearts("ana", "orc") == (28, 26)


@plays("(damage-to-Magic siphon)")
def test_damage_dealt_siphons_as_much_magic(it):
    t = Table(ana=fighter(it, now={"magic": 0}), orc=fighter(armor=1))
    t.use("ana", "Punch", "orc", ana=7, orc=1)
    assert (t.hearts("orc"), t.magic("ana", "orc")) == (25, (5, 15))


@plays("(defend with Wisdom)")
def test_one_defence_in_a_battle_may_use_wisdom(it):
    t = ambush(it)
    for answers, dice, magic in [(["no"], 10, 20), (["yes"], 6, 18), ([], 10, 18)]:
        assert t.use("orc", "Punch", "ana", orc=1, ana=2, answers=answers)["ana"] == dice
        assert t.magic("ana") == magic
        t.turn_of("orc")


@plays("(defend with Wisdom)")
def test_only_one_roll_against_a_flurry_uses_wisdom(it):
    assert ambush(it).use("orc", "Flurry", "ana", orc=[1, 1], ana=[2, 2], answers=["yes"])["ana"] == [6, 10]


@plays("(dice critical)")
@pytest.mark.parametrize(("face", "dice"), [(1, 10), (2, 10), (3, 10), (4, 19)])
def test_one_face_of_a_d4_adds_nine_dice(it, face, dice):
    assert duel(it).use("ana", "Punch", "orc", ana=1, orc=2, chance={4: [face]})["ana"] == dice


@plays("(once-per-battle cleanse)")
def test_the_cleanse_drops_one_named_effect_once_on_anyones_turn(it):
    t = ambush(it)
    t.give("ana", "shield", "burned", "thorns", "disillusion", "phased-out", "camouflage")
    t.use("ana", "Cleanse", answers=["Burned"])
    assert t.offered == ["Shield", "Burned", "Thorns", "Disillusion", "Phased Out"]
    assert t.statuses("ana") == {"shield", "thorns", "disillusion", "phased-out", "camouflage"}
    t.turn_of("orc")
    assert "once this battle" in t.refusal("ana", "Cleanse")


@plays("(once-per-battle cleanse)")
@pytest.mark.parametrize("status", ["blinded", "support-blocked"])
def test_the_cleanse_is_not_stopped_by_the_effect_that_it_drops(it, status):
    t = ambush(it)
    t.give("ana", status)
    t.use("ana", "Cleanse")
    assert t.statuses("ana") == set()


@plays("Critical Strike")
def test_critical_strike_rolls_once_a_turn_for_half_as_much_again(it):
    t = duel(it)
    t.use("ana", "Flurry", "orc", ana=[6, 6], orc=[1, 1], chance={3: [3]})
    assert t.hearts("orc") == 30 - 7 - 5
    t.turn_of("ana")
    t.use("ana", "Flurry", "orc", ana=[6, 6], orc=[1, 1], chance={3: [2]})
    assert t.hearts("orc") == 18 - 5 - 5


@plays("Deadly Strike")
@pytest.mark.parametrize(("attack", "face", "damage"), [("Slash", 3, 10), ("Slash", 2, 5), ("Punch", 3, 6)])
def test_deadly_strike_doubles_with_its_weapon(it, attack, face, damage):
    t = duel(it, SWORD)
    t.use("ana", attack, "orc", ana=5, orc=1, chance={3: [face]})
    assert t.hearts("orc") == 30 - damage


@plays("Deadly Strike")
def test_deadly_strike_rolls_once_a_turn(it):
    t = duel(it)
    t.use("ana", "Flurry", "orc", ana=[5, 5], orc=[1, 1], chance={3: [3]})
    assert t.hearts("orc") == 30 - 6 - 4


@plays("Latent Power")
def test_latent_power_raises_three_stats_at_each_rounds_end(it):
    t = duel(it)
    t.end()
    assert t.stat("ana", "power", "courage", "wisdom") == (10, 8, 6)
    t.end()
    t.turn_of("ana")
    assert t.stat("ana", "power", "courage", "wisdom") == (12, 10, 8)


@plays("Calm")
def test_calm_halves_reductions_to_the_five_stats_rounded_down(it):
    t = duel(it)
    t.bonus("ana", power=-5, courage=-4, wisdom=-1, hearts=-7, magic=-2, armor=-4)
    assert t.stat("ana", "power", "courage", "wisdom", "hearts", "magic", "armor") == (8, 6, 6, 27, 19, -4)
    t.bonus("ana", power=4)
    assert t.stat("ana", "power") == 12
