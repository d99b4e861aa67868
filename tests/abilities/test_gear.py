import pytest

from tests.abilities.catalogue import ENTRIES
from tests.abilities.table import Table, ambush, duel, fighter, plays


@plays("Desert Queen's Armor")
def test_the_desert_queens_armor_rerolls_one_defence_a_turn(it):
    t = ambush(it)
    t.use("orc", "Flurry", "ana", orc=[5, 12], ana=[1, 6, 1], answers=["yes"])
    assert t.hearts("ana") == 30 - (11 - 8)
    t.end()
    t.use("ana", "Punch", "orc", ana=1, orc=2)
    t.end()
    t.use("orc", "Punch", "ana", orc=12, ana=[1, 3], answers=["yes"])
    assert t.hearts("ana") == 26


@plays("Onyxscale Wrap")
def test_the_onyxscale_wrap_adds_five_hearts_and_ten_magic(it):
    t = duel(it)
    assert (t.hearts("ana"), t.magic("ana")) == (35, 30)


@plays("Spellbinding Plate")
def test_the_spellbinding_plate_buys_off_a_spells_effects_and_gains_armor_for_a_round(it):
    t = ambush(it)
    t.use("orc", "Bolt", "ana", orc=7, ana=1, answers=["yes"])
    assert (t.magic("ana"), t.stat("ana", "armor"), t.hearts("ana"), t.statuses("ana")) == (16, 4, 28, set())
    t.turn_of("orc")
    t.use("orc", "Wave", "ana", orc=7, ana=1)
    t.turn_of("orc")
    t.use("orc", "Bolt", "ana", orc=7, ana=1, answers=["no"])
    assert (t.magic("ana"), t.hearts("ana"), t.statuses("ana")) == (16, 28 - 2 - 6, {"sparking"})


@plays("Thorn Armor")
def test_thorn_armor_begins_the_battle_with_thorns(it):
    t = ambush(it)
    t.use("orc", "Flurry", "ana", orc=[5, 3], ana=[1, 1])
    assert t.hearts("ana", "orc") == (24, 26)


@plays("Augmented Shadowslayer's Guard")
def test_the_shadowslayers_guard_adds_eleven_defense_dice(it):
    assert ambush(it).use("orc", "Punch", "ana", orc=1, ana=2)["ana"] == 21


@plays("Invigorating Shield")
def test_the_invigorating_shield_adds_two_dice_only_while_covering(it):
    t = Table(ana=fighter(it, ENTRIES["Cover"]), orc=fighter(), bo=fighter())
    t.use("ana", "Cover", "bo")
    t.end()
    assert t.use("orc", "Flurry", "bo", orc=[2, 2], ana=[1, 1])["ana"] == [12, 10]


@plays("Thieves' Buckler")
def test_the_thieves_buckler_adds_five_dice_against_theft(it):
    t = Table(orc=fighter(it, ENTRIES["Steal"]), ana=fighter(it))
    assert t.use("orc", "Steal", "ana", orc=[1, 1, 1], ana=[2, 2, 2]) == {"orc": [10, 8, 6], "ana": [15, 13, 11]}
    t.turn_of("orc")
    assert t.use("orc", "Snatch", "ana", orc=1, ana=2) == {"orc": 10, "ana": 15}
    t.turn_of("orc")
    assert t.use("orc", "Punch", "ana", orc=1, ana=2)["ana"] == 10


@plays("(bleed finisher)")
def test_the_bleed_finisher_adds_the_targets_bleeding_past_armor(it):
    t = Table(ana=fighter(it), orc=fighter(armor=2))
    t.bonus("orc", regen=-3)
    t.use("ana", "Punch", "orc", ana=5, orc=1)
    assert t.hearts("orc") == 30 - 2 - 3


@plays("(ranged reflect)")
def test_the_reflect_sends_a_ranged_spell_back_with_the_casters_successes(it):
    t = ambush(it)
    assert t.use("orc", "Bolt", "ana", orc=[7, 2], answers=["yes"]) == {"orc": [6, 6]}
    assert (t.hearts("ana", "orc"), t.magic("ana", "orc")) == ((30, 25), (14, 16))
    assert (t.statuses("ana"), t.statuses("orc")) == (set(), {"sparking"})


@plays("(ranged reflect)")
@pytest.mark.parametrize("attack", ["Stare", "Wave"])
def test_the_reflect_needs_an_attack_that_is_both_magical_and_ranged(it, attack):
    t = ambush(it)
    t.use("orc", attack, "ana", orc=3, ana=1)
    assert t.hearts("ana") == 28


@plays("(Magic Regen charm)")
def test_the_charm_restores_one_magic_a_round_while_equipped(it):
    t = duel(it, now={"magic": 5})
    assert t.magic("ana") == 6
    t.unequip("ana")
    t.turn_of("ana")
    assert t.magic("ana") == 6


@plays("Aurora Armlet")
def test_the_aurora_armlet_drops_one_water_effect_a_round(it):
    t = ambush(it)
    t.give("ana", "numbed", "shield", "burned")
    t.use("ana", "Shed", answers=["Numbed"])
    assert (t.offered, t.statuses("ana")) == (["Numbed", "Shield"], {"shield", "burned"})
    assert "once this round" in t.refusal("ana", "Shed")
    t.turn_of("orc")
    t.use("ana", "Shed")
    assert t.statuses("ana") == {"burned"}


@plays("Aurora Armlet")
def test_the_aurora_armlet_halves_penalties_to_courage_and_attack_dice(it):
    t = duel(it)
    t.bonus("ana", courage=-4, attack_dice=-6, power=-4)
    assert t.stat("ana", "courage", "attack_dice", "power") == (6, -3, 6)
    t.bonus("ana", courage=4)
    assert t.stat("ana", "courage") == 10


@plays("(rescue fairy)")
def test_the_fairy_takes_its_dead_owner_away_with_three_hearts(it):
    t = Table(orc=fighter(), ana=fighter(it, hearts=5), bo=fighter())
    t.use("orc", "Punch", "ana", orc=9, ana=1)
    assert (t.hearts("ana"), t.present("ana")) == (3, False)


@plays("Tide Medallion")
@pytest.mark.parametrize(("attack", "cost"), [("Splash", 3), ("Wave", 6), ("Bolt", 4)])
def test_the_tide_medallion_halves_only_water_spells(it, attack, cost):
    t = duel(it)
    t.use("ana", attack, "orc", ana=1, orc=2)
    assert t.magic("ana") == 20 - cost


def switched_on(it, **more):
    """Ana's mode is on and has had its first upkeep, and it is the Orc's turn."""
    t = Table(orc=fighter(), ana=fighter(it, **more), imp=fighter(hearts=2))
    t.end()
    t.use("ana", "Switch On")
    before = t.magic("ana")
    t.turn_of("orc")
    assert t.magic("ana") == before - 4
    return t


@plays("(Augmented Protection)")
def test_augmented_protection_gives_armor_and_wisdom_while_it_is_paid_for(it):
    t = switched_on(it, magic=7)
    assert t.use("orc", "Stare", "ana", orc=7, ana=1)["ana"] == 10
    assert t.hearts("ana") == 28
    t.turn_of("orc")
    assert (t.stat("ana", "armor", "wisdom"), t.magic("ana")) == ((0, 6), 3)


@plays("(Fire Bonus Augmented Mode)")
@pytest.mark.parametrize(("affinities", "hearts"), [(("fire",), 28), ((), 30)])
@pytest.mark.parametrize("successes", [1, 3])
def test_the_fire_mode_burns_each_attacker_of_a_fire_wearer(it, affinities, hearts, successes):
    t = switched_on(it, affinities=affinities)
    t.bonus("orc", armor=5)
    t.use("orc", "Punch", "ana", orc=successes, ana=2)
    assert t.hearts("orc") == hearts


@plays("(Water Bonus Augmented Mode)")
@pytest.mark.parametrize(("affinities", "pools"), [(("water",), [10, 7]), ((), [10, 10])])
def test_the_water_mode_takes_three_dice_from_whoever_hits_a_water_wearer(it, affinities, pools):
    t = switched_on(it, affinities=affinities)
    assert t.use("orc", "Flurry", "ana", orc=[3, 1], ana=[2, 2])["orc"] == pools
    assert t.stat("orc", "attack_dice") == pools[-1] - 10


@plays("(camouflage Augmented Mode)")
def test_the_camouflage_mode_takes_no_action_and_adds_a_defense_die(it):
    t = duel(it)
    t.use("ana", "Switch On")
    assert (t.battle.actions_left, "camouflage" in t.statuses("ana")) == (2, True)
    assert switched_on(it).use("orc", "Punch", "ana", orc=1, ana=2)["ana"] == 11


@plays("(dice-siphon Augmented Mode)")
def test_the_siphon_mode_takes_two_attack_dice_once_a_turn(it):
    t = switched_on(it)
    t.use("orc", "Flurry", "ana", orc=[4, 1], ana=[1, 2])
    assert (t.hearts("ana"), t.stat("ana", "attack_dice"), t.stat("orc", "attack_dice")) == (28, 2, -2)
    t.turn_of("imp")
    t.use("imp", "Punch", "ana", imp=1, ana=2)
    assert (t.stat("ana", "attack_dice"), t.stat("imp", "attack_dice")) == (4, -2)


@plays("Red Robe")
def test_the_red_robe_adds_a_die_and_heals_ten_for_a_kill_by_attack(it):
    t = switched_on(it, now={"hearts": 5})
    t.end()
    assert t.use("ana", "Punch", "imp", ana=5, imp=1)["ana"] == 11
    assert t.hearts("ana") == 15
    t = switched_on(it, now={"hearts": 5})
    t.end()
    t.use("ana", "Prick", "imp")
    assert t.hearts("ana", "imp") == (5, 0)


@plays("Spirit Robes")
def test_the_spirit_robes_sell_six_wisdom_for_a_round(it):
    t = Table(ana=fighter(it), orc=fighter(), answers=["yes"])
    t.end()
    assert t.use("orc", "Stare", "ana", orc=1, ana=2)["ana"] == 12
    t.end(answers=["no"])
    assert (t.stat("ana", "wisdom"), t.magic("ana")) == (6, 16)
