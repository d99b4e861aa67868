import pytest

from tests.abilities.catalogue import ENTRIES
from tests.abilities.table import DAGGER, GREATSWORD, SWORD, Table, duel, fighter, plays

COUNTER, HIDE, SNEAK_UP = ENTRIES["Basic Counter"], ENTRIES["Hide"], ENTRIES["Sneak-Up"]


@plays("Deku Staff")
def test_the_deku_staff_whacks_and_drains_past_armor(it):
    t = Table(ana=fighter(it, now={"hearts": 10, "magic": 10}), orc=fighter(armor=2))
    assert t.use("ana", "Whack", "orc", ana=9, orc=1) == {"ana": 25, "orc": 10}
    assert t.hearts("orc") == 27
    t.turn_of("ana")
    assert t.use("ana", "Drain", "orc", ana=9, orc=1) == {"ana": 16, "orc": 6}
    assert (t.hearts("ana", "orc"), t.magic("ana", "orc")) == ((14, 23), (14, 16))


@plays("Deku Staff")
def test_the_deku_staff_gives_hearts_or_magic_once_a_round_on_anyones_turn(it):
    t = Table(orc=fighter(), ana=fighter(it), bo=fighter(now={"hearts": 5, "magic": 0}))
    t.use("ana", "Give Hearts", "bo", answers=["7 Hearts"])
    assert t.hearts("ana", "bo") == (23, 12)
    assert "once this round" in t.refusal("ana", "Give Magic", "bo")
    t.turn_of("orc")
    t.use("ana", "Give Magic", "bo", answers=["20 Magic"])
    assert t.magic("ana", "bo") == (0, 20)


@plays("Deku Staff")
def test_the_deku_staff_gives_any_amount(it):
    t = Table(ana=fighter(it, magic=60), bo=fighter(magic=60, now={"magic": 0}), orc=fighter())
    t.use("ana", "Give Magic", "bo", answers=["55 Magic"])
    assert t.magic("ana", "bo") == (5, 55)


@plays("Displacing Knife")
def test_the_displacing_knife_adds_five_dice_to_hiding_and_sneaking(it):
    t = Table(ana=fighter(it, HIDE, SNEAK_UP), orc=fighter(it, HIDE))
    t.give("ana", "hidden")
    t.end()
    assert t.use("orc", "Spot Check", "ana", orc=1, ana=2) == {"orc": 6, "ana": 6 + 3 + 5}
    t.end()
    assert t.use("ana", "Sneak-Up", "orc", ana=1, orc=2) == {"ana": 6 + 3 + 5, "orc": 6}


@plays("Golden Lance")
def test_the_golden_lance_adds_five_attack_dice(it):
    assert duel(it).use("ana", "Punch", "orc", ana=2, orc=1) == {"ana": 15, "orc": 10}


@plays("Magic Hammer")
def test_the_magic_hammer_whacks_or_takes_two_defense_dice(it):
    t = duel(it)
    assert t.use("ana", "Cripple", "orc", ana=5, orc=1) == {"ana": 12, "orc": 10}
    assert t.hearts("orc") == 28
    t.turn_of("ana")
    assert t.use("ana", "Whack", "orc", ana=8, orc=1) == {"ana": 20, "orc": 8}
    assert (t.hearts("orc"), t.stat("orc", "defense_dice")) == (25, -2)


@plays("Smash Hammer")
def test_the_smash_hammer_whacks_or_immobilizes_for_a_round(it):
    t = duel(it)
    assert t.use("ana", "Cripple", "orc", ana=3, orc=1) == {"ana": 7, "orc": 10}
    t.end()
    assert "Immobilized" in t.refusal("orc", "Punch", "ana")
    t.end()
    assert t.use("ana", "Whack", "orc", ana=3, orc=1) == {"ana": 10, "orc": 10}
    t.end()
    assert (t.hearts("orc"), t.statuses("orc")) == (30 - 2 - 6, set())


@plays("Spear")
def test_the_spear_slices_two_and_adds_three_defense_dice(it):
    t = Table(ana=fighter(it), orc=fighter(), imp=fighter(), bat=fighter())
    assert "up to 2" in t.refusal("ana", "Slice", "orc", "imp", "bat")
    assert t.use("ana", "Slice", "orc", "imp", ana=6, orc=1, imp=3) == {"ana": 10, "orc": 8, "imp": 8}
    assert t.hearts("orc", "imp") == (27, 29)
    t.end()
    assert t.use("orc", "Punch", "ana", orc=1, ana=2)["ana"] == 13


@plays("Spear")
def test_the_spears_stab_is_countered_only_at_range(it):
    t = Table(ana=fighter(it), orc=fighter(COUNTER))
    assert t.use("ana", "Stab", "orc", ana=3, orc=1) == {"ana": 8, "orc": 10}
    assert t.hearts("orc") == 24
    t.turn_of("ana")
    t.use("ana", "Stab", "orc", ana=[1, 1], orc=[2, 4], answers=["Stare"])
    assert t.offered == ["Stare", "Bolt", "Splash", "Drip", "Do not counter"]
    assert t.hearts("ana") == 27


@plays("Hookshot")
def test_a_hookshot_hit_leads_to_a_melee_attack_with_two_successes_for_each_affinity(it):
    t = duel(it, affinities=("fire", "water"))
    pools = t.use("ana", "Hookshot", "orc", ana=[5, 3], orc=[1, 2], answers=["Punch"])
    assert pools == {"ana": [11, 10], "orc": [8, 10]}
    assert "Stare" not in t.offered
    assert t.hearts("orc") == 30 - (3 + 4 - 2)
    t.turn_of("ana")
    t.use("ana", "Hookshot", "orc", ana=1, orc=2)


@plays("Magic Feather")
def test_the_magic_feather_adds_three_defense_dice_until_the_turn_ends(it):
    t = Table(ana=fighter(it), orc=fighter(COUNTER))
    t.use("ana", "Jump")
    assert t.magic("ana") == 18
    assert t.use("ana", "Punch", "orc", ana=[1, 2], orc=[2, 1], answers=["Punch"])["ana"] == [10, 13]
    t.end()
    assert t.use("orc", "Punch", "ana", orc=1, ana=2)["ana"] == 10


@plays("Bait")
def test_eaten_bait_heals_eight_and_is_gone(it):
    t = duel(it, now={"hearts": 10})
    ability = t.ability("ana", "Eat")
    t.use("ana", "Eat")
    assert (t.hearts("ana"), t.battle.used_up) == (18, [ability.rpartition("/")[0]])


@plays("Bait")
def test_those_hit_by_bait_must_eat_it_until_one_does(it):
    t = Table(ana=fighter(it), bat=fighter(), orc=fighter(now={"hearts": 10}), imp=fighter())
    assert t.use("ana", "Throw Bait", ana=3, bat=4, orc=1, imp=2) == {"ana": 8, "bat": 6, "orc": 6, "imp": 6}
    assert [t.statuses(who) for who in ("bat", "orc", "imp")] == [set(), {"baited"}, {"baited"}]
    t.turn_of("orc")
    assert "Baited" in t.refusal("orc", "Punch", "ana")
    t.use("orc", "Eat the Bait")
    assert (t.hearts("orc", "imp"), t.battle.actions_left) == ((18, 30), 1)
    t.end()
    t.use("imp", "Punch", "ana", imp=3, ana=1)
    assert t.hearts("ana") == 28


@plays("Augment Damage")
@pytest.mark.parametrize(
    ("weapon", "copies", "attack", "damage"),
    [
        (SWORD, 1, "Slash", 5 + 2),
        (SWORD, 3, "Slash", 5 + 2 + 1 + 1),
        (GREATSWORD, 1, "Slash", 5 + 3),
        (GREATSWORD, 2, "Slash", 5 + 3 + 2),
        (SWORD, 2, "Quake", 5 + 3 + 2),
        (GREATSWORD, 2, "Spin", 5 + 1 + 1),
        (SWORD, 2, "Pierce", 3),
        (SWORD, 2, "Pommel", 2),
        (DAGGER, 2, "Nick", 5),
    ],
)
def test_augment_damage_grows_its_weapons_additive_damage(it, weapon, copies, attack, damage):
    t = duel(weapon, *[it] * copies)
    t.use("ana", attack, "orc", ana=5, orc=1)
    assert t.hearts("orc") == 30 - damage


@plays("Augment Effect")
def test_augment_effect_grows_only_its_weapons_numbers_on_a_hit(it):
    t = duel(SWORD, it, it)
    t.use("ana", "Rend", "orc", ana=5, orc=1)
    assert (t.stat("orc", "armor"), t.hearts("orc")) == (-4, 25)
    t.turn_of("ana")
    t.use("ana", "Rend", "orc", ana=1, orc=5)
    t.turn_of("ana")
    t.use("ana", "Sap", "orc", ana=5, orc=1)
    assert (t.hearts("ana"), t.stat("orc", "wisdom")) == (29, 5)


@plays("Augment Speed")
@pytest.mark.parametrize(
    ("weapon", "copies", "attack", "dice"),
    [
        (SWORD, 1, "Slash", 12),
        (SWORD, 2, "Slash", 14),
        (GREATSWORD, 2, "Slash", 16),
        (SWORD, 1, "Quake", 13),
        (DAGGER, 1, "Nick", 10),
    ],
)
def test_augment_speed_adds_dice_to_its_weapons_attacks(it, weapon, copies, attack, dice):
    assert duel(weapon, *[it] * copies).use("ana", attack, "orc", ana=5, orc=1)["ana"] == dice
