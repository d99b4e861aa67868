"""How ZURPG's autopilot plays: its gear, its statuses, strike-backs, its thrift, and the enemies' tempers."""

from random import Random

import pytest
from msgspec import convert, structs

from benchmarks.balance import content, matchup
from rules.adventures.model import Battle
from rules.dice import QuickDice
from rules.simulation import Matchup, fight
from rules.zurpg.analysis.autopilot.tempers import LAST_CAUTIOUS_ROUND
from rules.zurpg.battle import commands as c
from rules.zurpg.content.compendium import built_in
from rules.zurpg.sheets.sheet import enemy_sheet
from tests.rules.battles.test_autopilot import SLASH, chosen
from tests.rules.duel import DM, GAME, Duel, action, fighter, skill, trigger

MEND = action("Mend", targets="ally", effects=[{"do": "heal", "hearts": 3}])
SHOOT = action("Shoot", attack={"reach": "ranged", "damage": "-1"})
STATIC = trigger("was_hit", {"do": "damage", "amount": 4}, when=[{"is": "tagged", "tags": ["melee"]}])


def hurt(entrant, hearts):
    return structs.replace(entrant, condition={"hearts": hearts})


def tempered(temper, entrant):
    return structs.replace(entrant, sheet=structs.replace(entrant.sheet, temper=temper))


def with_status(duel, name, *statuses):
    for status in statuses:
        duel.send(c.AddStatus(name, status))
    return duel


def turn_of(name, *entrants):
    duel = Duel(*entrants)
    while duel.battle.turn != name:
        duel.end(duel.battle.turn)
    return duel


def archer(*bag):
    return fighter("Ana", "travelers-sword", bag=bag, courage=20, power=18)


def test_it_takes_up_a_weapon_that_can_hurt_the_target_and_then_uses_it():
    duel = Duel(archer("quarry-hammer"), fighter("Bok", courage=40, power=5))
    assert chosen(duel) == ("Switch gear", "Equip Quarry Hammer")
    duel.send(GAME.choose(duel.battle))
    assert chosen(duel) == ("Crush", "Bok")
    assert chosen(Duel(archer("quarry-hammer"), fighter("Bok", courage=5, power=40))) == ("Slash", "Bok")


def test_it_takes_up_a_bow_when_it_cannot_reach_and_leaves_a_secret_one_in_the_bag():
    def immobilized(ana):
        return chosen(with_status(Duel(ana, fighter("Bok", courage=18)), "Ana", "immobilized"))

    ana = archer("hunters-bow")
    assert chosen(Duel(ana, fighter("Bok", courage=18))) == ("Slash", "Bok")
    assert immobilized(ana) == ("Switch gear", "Equip Hunter's Bow")
    sword, bow = ana.sheet.holdings
    sheet = structs.replace(ana.sheet, holdings=(sword, structs.replace(bow, secret=True)))
    assert immobilized(structs.replace(ana, sheet=sheet)) == ("Throw", "Bok")


def test_it_picks_the_blow_that_a_foe_is_weak_to_unless_the_foe_is_veiled():
    is_ranged = [{"is": "tagged", "tags": ["ranged"]}]
    bok = fighter("Bok", skill("Soft", modifiers=[{"change": "damage_taken", "times": 2, "when": is_ranged}]))
    ana = fighter("Ana", SLASH, SHOOT, courage=20)
    assert [chosen(Duel(ana, structs.replace(bok, veiled=each)))[0] for each in (False, True)] == [
        "Shoot",
        "Slash",
    ]


def giving(status):
    return action("Hex", targets="enemy", effects=[{"do": "give", "status": status}])


@pytest.mark.parametrize(
    ("status", "spared", "hexed"),
    [
        ("blinded", fighter("Bok", skill("Lids", resists=["light"])), fighter("Dru")),
        ("silenced", fighter("Bok", SLASH, courage=25), fighter("Dru", "ember-lash", wisdom=25)),
        ("immobilized", fighter("Bok", SHOOT, courage=25), fighter("Dru", SLASH, courage=25)),
        ("cursed", fighter("Bok", magic=0), fighter("Dru")),
        ("burned", hurt(fighter("Bok"), 3), fighter("Dru")),
        ("delayed", fighter("Bok"), hurt(fighter("Dru"), 3)),
    ],
)
def test_it_gives_a_status_to_the_foe_whom_it_would_hinder(status, spared, hexed):
    assert chosen(Duel(fighter("Ana", giving(status)), spared, hexed)) == ("Hex", "Dru")


def test_it_cures_only_what_the_cure_would_end():
    douse = action("Douse", effects=[{"do": "remove", "categories": ["fire"]}])

    def with_cai(status):
        duel = Duel(fighter("Ana", SLASH, douse, courage=20), fighter("Cai"), fighter("Bok"))
        return chosen(with_status(duel, "Cai", status))

    assert [with_cai(each)[0] for each in ("burned", "blinded", "sparking")] == ["Douse", "Slash", "Slash"]


def test_it_wastes_no_potion_on_the_cauterized_and_renews_no_bonus_that_would_only_be_replaced():
    duel = Duel(fighter("Ana", SLASH, "red-potion", courage=20), hurt(fighter("Cai"), 8), fighter("Bok"))
    assert chosen(with_status(duel, "Cai", "cauterized")) == ("Slash", "Bok")
    bonus = {"do": "bonus", "stat": "armor", "amount": 9, "replaces": True}
    duel = Duel(fighter("Ana", SLASH, action("Brace", targets="self", effects=[bonus])), fighter("Bok"))
    assert chosen(duel)[0] == "Brace"
    duel.send(GAME.choose(duel.battle))
    assert chosen(duel)[0] == "Slash"


def test_it_takes_no_stance_that_would_forbid_its_best_attack():
    curl_up = next(each for each in built_in()["goron"].innate if each.name == "Curl Up")
    assert chosen(Duel(fighter("Ana", "quarry-hammer", curl_up, power=28), fighter("Bok")))[0] == "Crush"
    assert chosen(Duel(fighter("Ana", curl_up, power=28), fighter("Bok")))[0] == "Curl Up"


def test_it_casts_no_spell_whose_curse_would_kill_it():
    def cursed_at(hearts):
        ana = hurt(fighter("Ana", "ember-lash", SLASH, wisdom=25, courage=15), hearts)
        return chosen(with_status(Duel(ana, fighter("Bok")), "Ana", "cursed"))[0]

    assert [cursed_at(20), cursed_at(3)] == ["Ember Lash", "Slash"]


@pytest.mark.parametrize("veiled", [False, True])
def test_it_strikes_someone_else_when_thorns_would_kill_it(veiled):
    foes = (structs.replace(each, veiled=veiled) for each in (fighter("Bok", hearts=9), fighter("Dru")))
    duel = Duel(hurt(fighter("Ana", SLASH, courage=25), 3), *foes)
    assert chosen(duel) == ("Slash", "Bok")
    assert chosen(with_status(duel, "Bok", "thorns")) == ("Slash", "Dru")


def test_it_shoots_what_would_shock_it_unless_a_veil_hides_that():
    ana, bok = hurt(fighter("Ana", SLASH, SHOOT, courage=20), 4), fighter("Bok", STATIC)
    assert [chosen(Duel(ana, structs.replace(bok, veiled=each)))[0] for each in (False, True)] == [
        "Shoot",
        "Slash",
    ]


def test_it_leaves_thorns_to_a_sturdier_friend_but_not_for_ever_and_never_when_alone():
    def facing_thorns(*friends):
        ana = hurt(fighter("Ana", SLASH, courage=25, power=25), 1)
        return with_status(Duel(ana, *friends, fighter("Bok", hearts=40)), "Bok", "thorns")

    duel = facing_thorns(fighter("Cai"))
    assert GAME.choose(duel.battle) == c.EndTurn("Ana")
    duel.battle.round = LAST_CAUTIOUS_ROUND + 1
    assert chosen(duel) == ("Slash", "Bok")
    assert chosen(facing_thorns())[1] == "Bok"


def test_it_saves_its_bombs_for_a_hard_battle():
    def against(**stats):
        ana = fighter("Ana", "bomb", SLASH, power=25, courage=25, hearts=30)
        return chosen(Duel(ana, fighter("Bok", **stats), fighter("Dru", **stats)))[0]

    assert against(hearts=4) != "Bomb"
    assert against(hearts=12, power=25, courage=18) == "Bomb"


def test_it_raises_the_first_of_the_party_but_spends_no_fairy_on_a_battle_that_is_won():
    def against(bok):
        ana = fighter("Ana", "bottled-fairy", SLASH, courage=25)
        return chosen(Duel(hurt(fighter("Eli"), 0), hurt(fighter("Cai"), 0), ana, bok))

    assert against(fighter("Bok", power=25)) == ("Bottled Fairy", "Eli")
    assert against(hurt(fighter("Bok", power=25), 1)) == ("Slash", "Bok")


def test_it_wards_the_frailest_but_keeps_enough_magic_to_heal():
    def with_magic(magic):
        ana = fighter("Ana", "bubble-ward", "mending-rain", SLASH, courage=20, magic=magic)
        return chosen(Duel(ana, fighter("Cai", hearts=10), fighter("Bok", power=30)))

    assert [with_magic(6), with_magic(5)] == [("Bubble Ward", "Cai"), ("Slash", "Bok")]


def test_it_spends_the_cheapest_help_on_support_blocked():
    ana = fighter("Ana", SLASH, "red-potion", action("Pat", effects=[{"do": "heal", "hearts": 1}]), courage=20)
    duel = Duel(hurt(ana, 4), fighter("Bok", power=30))
    assert [chosen(duel)[0], chosen(with_status(duel, "Ana", "support-blocked"))[0]] == ["Red Potion", "Pat"]


def test_it_hides_only_after_its_attack_and_when_in_danger():
    def choice(hearts, combat_left):
        duel = with_status(Duel(hurt(fighter("Ana", SLASH), hearts), fighter("Bok")), "Ana", "camouflage")
        duel.battle.combat_left = combat_left
        return chosen(duel)[0]

    assert [choice(4, 1), choice(4, 0), choice(20, 0)] == ["Slash", "Hide", "End turn"]


def test_every_built_in_enemy_has_a_temper_which_its_sheet_keeps():
    tempers = {enemy_sheet(each).temper for each in content("zurpg", "enemy").values()}
    assert tempers == {"brute", "coward", "healer", "guardian"}


def choices_of_bok(temper, bok, *others):
    """What Bok does with no temper, and with this one."""
    return [chosen(turn_of("Bok", tempered(each, bok), *others)) for each in ("", temper)]


def test_a_brute_goes_for_the_most_damage_and_mends_nobody():
    bok, ana = fighter("Bok", SLASH, MEND, courage=25), fighter("Ana", hearts=30)
    assert choices_of_bok("brute", bok, ana, hurt(fighter("Cai"), 2)) == [("Slash", "Cai"), ("Slash", "Ana")]
    assert choices_of_bok("brute", bok, ana, hurt(fighter("Dru"), 9)) == [("Mend", "Dru"), ("Slash", "Ana")]


def test_a_healer_tends_a_scratch_with_its_last_action():
    def last_action(temper):
        bok = tempered(temper, fighter("Bok", SLASH, MEND, courage=20))
        duel = turn_of("Bok", bok, fighter("Ana"), hurt(fighter("Dru"), 16))
        duel.battle.actions_left = 1
        return chosen(duel)

    assert [last_action(""), last_action("healer")] == [("Slash", "Ana"), ("Mend", "Dru")]


def test_a_guardian_covers_an_ally_who_is_not_yet_hurt():
    choices = choices_of_bok("guardian", fighter("Bok", SLASH), fighter("Ana"), fighter("Dru"))
    assert choices == [("Slash", "Ana"), ("Cover", "Dru")]


COWARD = fighter("Bok", SLASH, courage=25, rupees=50)


def test_a_coward_picks_on_the_weak_and_not_the_dangerous():
    party = fighter("Ana", power=40), fighter("Cai", hearts=15)
    assert choices_of_bok("coward", COWARD, *party) == [("Slash", "Ana"), ("Slash", "Cai")]


def test_a_coward_runs_when_badly_hurt_and_the_party_wins_without_its_rupees():
    assert [name for name, _ in choices_of_bok("coward", hurt(COWARD, 6), fighter("Ana"))] == ["Slash", "Escape"]
    duel = turn_of("Bok", tempered("coward", hurt(COWARD, 6)), fighter("Ana"))
    GAME.apply(duel.battle, GAME.choose(duel.battle), DM, QuickDice(Random(0)))
    assert (duel.battle.winner, GAME.payout(duel.battle, {}).shares[0].balances["rupees"]) == ("party", 0)


def test_a_coward_fights_on_when_cornered_late_in_a_battle_or_on_the_partys_side():
    bok = tempered("coward", hurt(COWARD, 6))
    assert chosen(turn_of("Bok", bok, fighter("Ana", wisdom=60)))[0] == "Slash"
    late = turn_of("Bok", bok, fighter("Ana"))
    late.battle.round = LAST_CAUTIOUS_ROUND + 1
    assert chosen(late)[0] == "Slash"
    assert chosen(turn_of("Bok", structs.replace(bok, side="party"), fighter("Dru")))[0] == "Slash"


def test_a_coward_stays_for_a_phase_that_is_about_it():
    def flights(*phases):
        ana = fighter("Ana", action("Poke", attack={"damage": "2 neutral"}), courage=25, wisdom=0, hearts=200)
        made = matchup("zurpg", [ana.sheet], convert({"foes": {"mad-scrub": 1}, "phases": phases}, Battle))
        made = Matchup(GAME, [made.entrants[0], hurt(made.entrants[1], 3)], made.opening)
        ends = [fight(GAME, made, QuickDice(Random(seed))).battle for seed in range(6)]
        return sum(each.alive and not each.present for battle in ends for each in battle.fighters.values())

    assert flights() > 0
    assert flights({"foe": "mad-scrub", "at_or_below": 0.1, "becomes": "keese", "text": "It bursts."}) == 0
