import pytest

from tests.abilities.catalogue import ENTRIES
from tests.abilities.table import Table, ambush, duel, fighter, plays


@plays("(Acheman pummel)")
def test_the_pummel_rolls_three_times_and_heals_two_for_each_hit(it):
    t = Table(orc=fighter(it, now={"hearts": 10}), ana=fighter())
    assert t.use("orc", "Pummel", "ana", orc=[5, 1, 8], ana=[1, 2, 1]) == {"orc": [13] * 3, "ana": [10] * 3}
    assert t.hearts("orc", "ana") == (14, 30 - 2 - 3)
    t.turn_of("orc")
    t.use("orc", "Punch", "ana", orc=2, ana=1)
    assert t.hearts("orc") == 14


@plays("Leap")
def test_leap_is_courage_with_six_more_dice(it):
    t = duel(it)
    assert t.use("ana", "Leap", "orc", ana=5, orc=1) == {"ana": 14, "orc": 8}
    assert t.hearts("orc") == 26


@plays("(Acheman bladed skin)")
def test_bladed_skin_adds_three_attack_dice(it):
    assert duel(it).use("ana", "Punch", "orc", ana=1, orc=2)["ana"] == 13


@plays("(Acheman hardening)")
def test_hardening_adds_three_armor_and_one_more_each_round(it):
    t = ambush(it)
    assert t.stat("ana", "armor") == 4
    t.turn_of("orc")
    t.use("orc", "Punch", "ana", orc=9, ana=1)
    assert t.hearts("ana") == 27


@plays("(Bago-Bago reinforcements)")
def test_one_reinforcement_joins_each_round_until_there_are_five(it):
    def foes():
        return sum(each.side == "foes" for each in t.battle.standing)

    t = Table(ana=fighter(), orc=fighter(it), imp=fighter(it), bat=fighter(it), initiative={"f1": [2]})
    assert foes() == 4
    t.turn_of("f1")
    t.end(initiative={"f2": [1]})
    assert foes() == 5
    t.turn_of("ana")
    assert (t.battle.round, foes()) == (3, 5)


@plays("(Mothula effect storage)")
def test_mothula_stores_three_effects_and_releases_them(it):
    t = Table(ana=fighter(), orc=fighter(it))
    t.use("ana", "Bolt", "orc", ana=2, orc=1)
    for _ in range(3):
        t.turn_of("ana")
        t.use("ana", "Sap", "orc", ana=2, orc=1)
    t.end()
    t.use("orc", "Release", "ana")
    t.use("orc", "Release", "ana")
    assert (t.statuses("ana"), t.stat("ana", "wisdom")) == ({"sparking"}, 4)


@plays("(Mothula effect storage)")
def test_mothula_stores_an_attacks_second_effect_too(it):
    t = Table(ana=fighter(), orc=fighter(it))
    t.use("ana", "Mire", "orc", ana=2, orc=1)
    t.end()
    t.use("orc", "Release", "ana", chance={3: [2]})
    assert t.statuses("ana") == {"cursed", "blinded"}


@plays("(Stalfos Knight bones)")
def test_bones_take_at_most_eight_after_armor(it):
    t = Table(ana=fighter(), orc=fighter(it, armor=3))
    t.use("ana", "Flurry", "orc", ana=[20, 11], orc=[1, 1])
    assert t.hearts("orc") == 30 - 8 - 7
    t.use("ana", "Prick", "orc")
    assert t.hearts("orc") == 7


@plays("(Stalfos Knight bones)")
def test_bones_outlive_one_lethal_attack(it):
    t = Table(ana=fighter(), orc=fighter(it, hearts=5), imp=fighter(it, hearts=5))
    t.use("ana", "Punch", "orc", ana=9, orc=1)
    t.use("ana", "Prick", "imp")
    assert t.hearts("orc", "imp") == (1, 0)
    t.turn_of("ana")
    t.use("ana", "Punch", "orc", ana=9, orc=1)
    assert t.hearts("orc") == 0


@plays("(Stalfos resurrection)")
def test_a_stalfos_revives_itself_once(it):
    t = Table(ana=fighter(), orc=fighter(it, hearts=9))
    t.use("ana", "Prick", "orc")
    assert (t.hearts("orc"), t.battle.winner) == (5, None)
    t.use("ana", "Prick", "orc")
    assert (t.hearts("orc"), t.battle.winner) == (0, "party")


@plays("(Stalfos resurrection)")
def test_a_dying_stalfos_may_revive_another_instead(it):
    t = Table(ana=fighter(), orc=fighter(it, hearts=9), imp=fighter(hearts=9))
    t.use("ana", "Prick", "imp")
    t.use("ana", "Prick", "orc", answers=["Imp"])
    assert t.hearts("orc", "imp") == (0, 5)


@plays("(boss initiative)")
def test_a_boss_rolls_2d9_against_three_players(it):
    two = {"ana": fighter(), "bo": fighter(), "orc": fighter(it)}
    assert Table(**two).initiative["orc"] == "1d10"
    assert Table(**two, cy=fighter(), initiative={"orc": [1, 2]}).initiative["orc"] == "2d9"


@plays("(totem plating)")
@pytest.mark.parametrize(("attack", "damage"), [("Punch", 2), ("Splash", 7), ("Wave", 7)])
def test_totem_plating_is_five_armor_and_ten_without_magic(it, attack, damage):
    t = ambush(it)
    t.use("orc", attack, "ana", orc=13, ana=1)
    assert t.hearts("ana") == 30 - damage


@plays("(totem siphon)")
def test_the_totem_siphons_up_to_two_magic_from_any_foe_who_is_damaged(it):
    t = Table(imp=fighter(), ana=fighter(magic=3), orc=fighter(it, now={"magic": 0}))
    t.use("imp", "Prick", "ana")
    assert t.magic("ana", "orc") == (1, 2)
    t.use("imp", "Punch", "ana", imp=2, ana=1)
    t.end()
    t.use("ana", "Prick", "imp")
    assert t.magic("ana", "orc", "imp") == (0, 3, 20)


@plays("Color Change")
def test_color_change_moves_eight_to_the_stat_last_defended_with(it):
    t = ambush(it)
    for attack, successes, stats in [("Punch", 1, (18, 8)), ("Punch", 3, (18, 8)), ("Kick", 3, (10, 16))]:
        t.use("orc", attack, "ana", orc=successes, ana=2)
        assert t.stat("ana", "power", "courage") == stats
        t.turn_of("orc")


@plays("Feeding Frenzy")
def test_feeding_frenzy_gives_all_its_kind_a_die_for_each_damage(it):
    t = Table(
        orc=fighter(it, kin="Bago-Bago"), imp=fighter(it, kin="Bago-Bago"), bat=fighter(), ana=fighter(armor=1)
    )
    assert t.use("orc", "Flurry", "ana", orc=[3, 2], ana=[1, 1])["orc"] == [10, 11]
    assert [t.stat(who, "attack_dice") for who in ("orc", "imp", "bat", "ana")] == [1, 1, 0, 0]


@plays("Growth")
def test_growth_adds_five_hearts_and_shares_half_of_each_bonus(it):
    t = Table(orc=fighter(it), imp=fighter(), ana=fighter())
    t.bonus("orc", power=5, courage=-4)
    assert t.hearts("orc") == 35
    assert [t.stat(who, "power", "courage") for who in ("orc", "imp", "ana")] == [(15, 4), (12, 8), (10, 8)]


@plays("Growth")
def test_growths_share_ends_with_the_bonus(it):
    t = Table(orc=fighter(it, ENTRIES["Spirit Robes"]), imp=fighter(), ana=fighter(), answers=["yes"])
    t.turn_of("ana")
    t.end(answers=["no"])
    assert (t.stat("orc", "wisdom"), t.stat("imp", "wisdom")) == (6, 6)


@plays("Growth")
def test_growth_shares_the_bonuses_of_a_status(it):
    t = Table(orc=fighter(it, ENTRIES["Spiritual Overwhelm"]), imp=fighter(), ana=fighter())
    t.use("orc", "Activate")
    assert t.stat("imp", "courage") == 13


@plays("Hard Skin")
def test_hard_skin_adds_six_armor_and_resists_disruption(it):
    t = ambush(it)
    t.use("orc", "Bind", "ana")
    t.use("orc", "Punch", "ana", orc=9, ana=1)
    assert (t.hearts("ana"), t.statuses("ana")) == (28, {"cursed"})


@plays("Liquid Goo")
def test_liquid_goo_adds_magic_armor_and_dice_against_spot_checks(it):
    t = Table(ana=fighter(ENTRIES["Hide"]), orc=fighter(it))
    t.give("orc", "hidden")
    assert t.use("ana", "Spot Check", "orc", ana=2, orc=1)["orc"] == 6 + 3 + 5
    t.turn_of("ana")
    assert t.use("ana", "Stare", "orc", ana=7, orc=1)["orc"] == 6
    assert (t.hearts("orc"), t.magic("orc")) == (28, 24)


@plays("Phasing")
@pytest.mark.parametrize(("attack", "damage"), [("Punch", 4), ("Jab", 4), ("Splash", 8), ("Wave", 8)])
def test_phasing_halves_what_is_neither_magical_nor_halved(it, attack, damage):
    t = ambush(it)
    t.use("orc", attack, "ana", orc=9, ana=1)
    assert (t.hearts("ana"), t.magic("ana")) == (30 - damage, 25)


@plays("Walljumper")
def test_a_walljumper_is_quick_safe_in_a_wall_and_may_leave_after_a_kill(it):
    t = Table(orc=fighter(it), ana=fighter(), bo=fighter(hearts=1), cy=fighter(hearts=1), imp=fighter())
    assert (t.initiative["orc"], t.stat("orc", "defense_dice")) == ("1d12", 0)
    t.use("orc", "Enter a Wall")
    t.use("orc", "Prick", "cy")
    t.end()
    assert t.use("ana", "Punch", "orc", ana=1, orc=2)["orc"] == 16
    t.turn_of("orc")
    t.use("orc", "Punch", "bo", orc=2, bo=1, answers=["yes"])
    assert not t.present("orc")


@plays("(Stalfos taunt)")
def test_a_stalfos_taunts_single_targets_and_has_four_armor_against_them(it):
    t = Table(orc=fighter(it), ana=fighter(), bo=fighter(), imp=fighter())
    t.use("orc", "Sweep", orc=2, ana=1, bo=1)
    assert t.statuses("ana") == set()
    t.turn_of("orc")
    t.use("orc", "Punch", "ana", orc=2, ana=1)
    t.end()
    assert "Taunted" in t.refusal("ana", "Punch", "imp")
    t.use("ana", "Punch", "orc", ana=7, orc=1)
    t.end()
    t.use("bo", "Punch", "orc", bo=7, orc=1)
    assert t.hearts("orc") == 30 - 2 - 6
