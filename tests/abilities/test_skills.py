import pytest

from tests.abilities.catalogue import ENTRIES
from tests.abilities.table import DAGGER, GREATSWORD, LID, SWORD, Table, ambush, duel, fighter, plays


@plays("A Spirit of Fire and Ice")
@pytest.mark.parametrize(("attack", "dice"), [("Stare", 16), ("Bolt", 26), ("Splash", 26)])
def test_fire_and_ice_adds_ten_dice_and_ten_more_to_its_elements(it, attack, dice):
    t = duel(it)
    assert t.stat("ana", "attack_dice") == 0
    t.use("ana", "Activate")
    assert t.use("ana", attack, "orc", ana=1, orc=2)["ana"] == dice


@plays("Spiritual Overwhelm")
def test_spiritual_overwhelm_adds_ten_courage(it):
    t = duel(it)
    assert t.stat("ana", "courage") == 8
    t.use("ana", "Activate")
    assert t.use("ana", "Kick", "orc", ana=1, orc=2)["ana"] == 18


@plays("Steal")
def test_steal_takes_an_equipped_item_on_two_wins_of_three(it):
    t = Table(ana=fighter(it), orc=fighter(SWORD, LID))
    assert t.use("ana", "Steal", "orc", ana=[3, 1, 1], orc=[2, 2, 2]) == {"ana": [10, 8, 6], "orc": [10, 8, 6]}
    assert t.equipped("ana") == []
    t.turn_of("ana")
    t.use("ana", "Steal", "orc", ana=[3, 1, 3], orc=[2, 2, 2], answers=["Sword"])
    assert (t.equipped("ana"), t.equipped("orc"), t.hearts("orc")) == (["Sword"], ["Pot Lid"], 30)


@plays("Steal")
def test_steal_needs_a_free_hand_and_stores_what_does_not_fit(it):
    assert "hand" in duel(it, GREATSWORD).refusal("ana", "Steal", "orc")
    t = Table(ana=fighter(it, DAGGER), orc=fighter(GREATSWORD))
    t.use("ana", "Steal", "orc", ana=[3, 3, 3], orc=[2, 2, 2])
    assert (t.equipped("ana"), t.equipped("orc"), t.battle.fighters["ana"].loot) == (["Dagger"], [], ["orc/h0"])


@plays("Bash")
def test_bash_needs_a_shield_and_deals_half(it):
    assert "shield" in duel(it).refusal("ana", "Bash", "orc")
    t = duel(it, LID)
    assert t.use("ana", "Bash", "orc", ana=8, orc=1) == {"ana": 10, "orc": 10}
    assert t.hearts("orc") == 27


@plays("Basic Counter")
def test_basic_counter_needs_double_the_successes_and_no_charge(it):
    t = ambush(it)
    t.use("orc", "Punch", "ana", orc=2, ana=3)
    t.turn_of("orc")
    t.use("orc", "Punch", "ana", orc=[2, 1], ana=[4, 6], answers=["Kick"])
    assert (t.hearts("orc"), "Haymaker" in t.offered) == (25, False)


@plays("Cover")
def test_cover_takes_an_allys_attacks_until_the_coverer_is_hit(it):
    t = Table(ana=fighter(it), orc=fighter(), bo=fighter())
    t.use("ana", "Cover", "bo")
    t.end()
    t.use("orc", "Punch", "bo", orc=1, ana=2)
    t.turn_of("orc")
    t.use("orc", "Sweep", orc=5, ana=1)
    t.turn_of("orc")
    t.use("orc", "Punch", "bo", orc=3, bo=1)
    assert t.hearts("ana", "bo") == (26, 28)


@plays("Cover")
def test_cover_moves_to_a_new_ally_and_needs_movement(it):
    t = Table(ana=fighter(it), orc=fighter(), bo=fighter(), cy=fighter())
    t.use("ana", "Cover", "bo")
    t.use("ana", "Cover", "cy")
    t.end()
    t.use("orc", "Sweep", orc=5, ana=1, bo=2)
    assert t.hearts("ana", "bo", "cy") == (26, 27, 30)
    t.turn_of("ana")
    t.give("ana", "immobilized")
    assert "Immobilized" in t.refusal("ana", "Cover", "bo")


@plays("Reverse Cover")
def test_reverse_cover_makes_an_ally_take_the_users_attacks(it):
    t = Table(ana=fighter(it), orc=fighter(), bo=fighter())
    t.use("ana", "Reverse Cover", "bo", answers=["yes"])
    t.end()
    t.use("orc", "Punch", "ana", orc=5, bo=1)
    assert t.hearts("ana", "bo") == (30, 26)


@plays("Hide")
def test_hide_needs_camouflage_and_each_check_evaded_helps_a_sneak_up_three_times(it):
    t = Table(ana=fighter(it, ENTRIES["Sneak-Up"]), orc=fighter(it))
    assert "Camouflage" in t.refusal("ana", "Hide")
    t.give("ana", "camouflage")
    t.use("ana", "Hide")
    for _ in range(4):
        t.turn_of("orc")
        assert t.use("orc", "Spot Check", "ana", orc=1, ana=2) == {"orc": 6, "ana": 9}
    t.end()
    assert t.use("ana", "Sneak-Up", "orc", ana=1, orc=2)["ana"] == 6 + 9


@plays("Outwit")
@pytest.mark.parametrize(("successes", "present"), [(4, False), (3, True)])
def test_outwit_leaves_by_beating_the_enemies_average(it, successes, present):
    t = Table(ana=fighter(it), bo=fighter(), orc=fighter(), imp=fighter())
    assert t.use("ana", "Outwit", ana=successes, orc=5, imp=1) == {"ana": 11, "orc": 6, "imp": 6}
    assert (t.present("ana"), t.hearts("orc", "imp")) == (present, (30, 30))


THEN_INITIATIVE = {"ana": [5], "orc": [4]}


@plays("Sneak-Up")
def test_a_sneak_up_on_the_unaware_adds_its_margin_to_a_free_attack(it):
    assert "Hidden" in duel(it).refusal("ana", "Sneak-Up", "orc")
    t = Table(ana=fighter(it), orc=fighter(), unnoticed=0)
    pools = t.use("ana", "Sneak-Up", "orc", ana=[5, 4], orc=[2, 1], answers=["Punch"], initiative=THEN_INITIATIVE)
    assert (pools, t.hearts("orc")) == ({"ana": [6, 13], "orc": [6, 10]}, 27)


@plays("Sneak-Up")
def test_a_sneak_up_loses_three_successes_for_a_skipped_turn_of_charge(it):
    t = Table(ana=fighter(it), orc=fighter(), unnoticed=0)
    script = {"ana": [6, 4], "orc": [2, 1], "answers": ["Haymaker"], "initiative": THEN_INITIATIVE}
    assert t.use("ana", "Sneak-Up", "orc", planned="Haymaker", **script)["ana"] == [6, 11]


@plays("Sneak-Up")
def test_the_target_of_a_lost_sneak_up_leaves_or_starts_the_battle(it):
    t = Table(ana=fighter(it), orc=fighter(), unnoticed=0)
    t.use("ana", "Sneak-Up", "orc", ana=1, orc=2, answers=["Leave"])
    assert not t.present("orc")
    t = Table(ana=fighter(it), orc=fighter(), unnoticed=0)
    t.use("ana", "Sneak-Up", "orc", ana=1, orc=2, answers=["Start the battle"], initiative=THEN_INITIATIVE)
    assert t.battle.round == 1


@plays("Two Hands for One")
@pytest.mark.parametrize(("held", "dice"), [([SWORD], 14), ([SWORD, LID], 10), ([GREATSWORD], 10)])
def test_two_hands_on_a_one_handed_weapon_add_four_dice(it, held, dice):
    assert duel(it, *held).use("ana", "Slash", "orc", ana=1, orc=2)["ana"] == dice


@plays("(Gerudo charged focus)")
def test_charging_gives_three_dice_each_way_and_one_reroll_a_round(it):
    t = duel(it)
    assert t.stat("ana", "attack_dice") == 0
    t.charge("ana", "Haymaker")
    assert t.use("ana", "Haymaker", "orc", ana=[1, 5], orc=2, answers=["yes"])["ana"] == [13, 13]
    t.end()
    assert t.use("orc", "Punch", "ana", orc=3, ana=1)["ana"] == 13
    t.turn_of("orc")
    t.use("orc", "Punch", "ana", orc=3, ana=[1, 4], answers=["yes"])
    assert t.hearts("ana", "orc") == (28, 27)


@plays("Afflicting Attack")
@pytest.mark.parametrize(
    ("attack", "rolls", "courage"), [("Flurry", 2, 6), ("Kick", 1, 6), ("Stare", 1, 8), ("Shove", 1, 8)]
)
def test_afflicting_mode_a_takes_two_courage_once_a_turn(it, attack, rolls, courage):
    t = duel(it)
    t.use("ana", "Mode A")
    t.use("ana", attack, "orc", ana=[2] * rolls, orc=[1] * rolls)
    assert (t.magic("ana"), t.stat("orc", "courage")) == (17, courage)


@plays("Afflicting Attack")
def test_afflicting_mode_b_makes_the_next_spell_cost_two_hearts(it):
    t = duel(it)
    t.use("ana", "Mode A")
    t.use("ana", "Mode B")
    t.turn_of("ana")
    t.use("ana", "Punch", "orc", ana=2, orc=1)
    for attack, hearts in [("Wave", 29), ("Bolt", 27), ("Bolt", 27)]:
        t.turn_of("orc")
        t.use("orc", attack, "ana", orc=1, ana=2)
        assert (t.hearts("orc"), t.stat("orc", "courage")) == (hearts, 8)


def ready_to_roll(it):
    t = Table(ana=fighter(it, armor=7), orc=fighter(), imp=fighter(), bat=fighter())
    assert "charging" in t.refusal("ana", "Rocket Roll", "orc")
    t.charge("ana", "Rocket Roll")
    assert "Curled Up" in t.refusal("ana", "Rocket Roll", "orc")
    t.use("ana", "Curl Up")
    t.turn_of("ana")
    return t


@plays("(rocket roll)")
def test_the_rocket_roll_shrinks_its_target_and_rolls_on_into_one_more(it):
    t = ready_to_roll(it)
    pools = t.use("ana", "Rocket Roll", "orc", ana=14, orc=2, imp=1, answers=["Imp"])
    assert (pools, t.magic("ana")) == ({"ana": 13, "orc": 8, "imp": 8}, 12)
    assert (t.hearts("orc", "imp", "bat"), t.stat("orc", "hearts"), t.stat("imp", "hearts")) == (
        (18, 23, 30),
        23,
        23,
    )


@plays("(rocket roll)")
def test_a_missed_rocket_roll_shrinks_its_user(it):
    t = ready_to_roll(it)
    t.use("ana", "Rocket Roll", "orc", ana=1, orc=2)
    assert (t.hearts("ana", "orc"), t.stat("ana", "hearts")) == ((23, 30), 23)


@plays("Enlarge")
def test_enlarge_lasts_until_it_is_freely_ended(it):
    t, stats = duel(it), ("power", "courage", "wisdom", "hearts", "defense_dice", "armor")
    assert "charging" in t.refusal("ana", "Enlarge")
    t.charge("ana", "Enlarge")
    t.use("ana", "Enlarge")
    t.turn_of("ana")
    t.turn_of("ana")
    assert (t.stat("ana", *stats), t.hearts("ana"), t.magic("ana")) == ((16, 14, 12, 36, -6, 3), 36, 12)
    t.dismiss("ana", "enlarged")
    assert (t.stat("ana", *stats), t.hearts("ana"), t.battle.actions_left) == ((10, 8, 6, 30, 0, 0), 30, 2)


@plays("(rare-scroll split fire)")
def test_split_fire_takes_three_armor_from_each_target_that_it_hits(it):
    t = Table(ana=fighter(it), orc=fighter(), imp=fighter())
    assert t.use("ana", "Split Fire", "orc", "imp", ana=6, orc=1, imp=7) == {"ana": 13, "orc": 6, "imp": 6}
    assert (t.hearts("orc", "imp"), t.stat("orc", "armor"), t.stat("imp", "armor")) == ((28, 30), -3, 0)
