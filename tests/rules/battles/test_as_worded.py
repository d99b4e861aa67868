"""Entries that a DM might write play as their cards say."""

import pytest

from rules.zurpg.battle import commands
from rules.zurpg.text.describe import describe
from tests.rules.duel import DM, GAME, Duel, action, fighter, skill, trigger
from tests.scenes.script import ScriptedDice

HIT = {"Ana": [5], "Bok": [1]}


def card(entry):
    return " ".join(rule.text for rule in describe(entry))


def wounded(duel, *names, hearts=10):
    for name in names:
        duel[name].hearts = hearts
    return duel


def statuses(duel, name):
    return [duel.battle.status(held).name for held in duel[name].statuses]


def test_a_fighter_strikes_as_it_dies():
    last = trigger("died", {"do": "perform", "attack": {}})
    duel = Duel(fighter("Ana", action(attack={})), fighter("Bok", last, hearts=1), fighter("Dru"))
    duel.use("Ana", "X", "Bok", Ana=[5, 1], Bok=[1, 4])
    assert (duel["Bok"].hearts, duel["Ana"].hearts) == (0, 17)


def test_a_fighter_summons_as_it_dies_and_so_the_battle_goes_on():
    duel = Duel(fighter("Ana", action(attack={})), fighter("Bok", trigger("died", {"do": "summon"}), hearts=1))
    GAME.apply(duel.battle, duel.option("Ana", "X").aims[0].command, DM, ScriptedDice(HIT, initiative={"f1": [1]}))
    assert [each.name for each in duel.battle.standing] == ["Ana", "Bok 2"]


@pytest.mark.parametrize(("burned", "hearts"), [(True, 17), (False, 20)])
def test_the_dying_are_read_as_they_fell(burned, hearts):
    blast = trigger("died", {"do": "damage", "amount": 3}, when=[{"is": "has", "status": "burned"}])
    duel = Duel(fighter("Ana", action(attack={})), fighter("Bok", blast, hearts=1), fighter("Dru"))
    if burned:
        duel.send(commands.AddStatus("Bok", "burned"))
    duel.use("Ana", "X", "Bok", **HIT)
    assert duel["Ana"].hearts == hearts


@pytest.mark.parametrize(
    "shape",
    [
        {"targets": "self", "effects": [{"do": "cover", "to": "other_allies"}]},
        {"targets": "all", "effects": [{"do": "cover"}]},
    ],
)
def test_a_cover_of_several_allies_covers_them_all_until_one_attack_hits(shape):
    duel = Duel(fighter("Ana", action(**shape)), fighter("Bok"), fighter("Cai"), fighter("Eli"))
    duel.use("Ana", "X")
    assert duel["Ana"].covers == ["Cai", "Eli"]
    duel.end("Ana")
    duel.use("Bok", "Throw", "Cai", Bok=[4], Ana=[1])
    assert (duel["Ana"].hearts, duel["Cai"].hearts, duel["Ana"].covers) == (17, 20, [])


def test_a_later_cover_takes_the_place_of_the_earlier_ones():
    wall = action(targets="all", effects=[{"do": "cover"}])
    duel = Duel(fighter("Ana", wall), fighter("Bok"), fighter("Cai"), fighter("Eli"))
    duel.use("Ana", "X")
    duel.use("Ana", "Cover", "Eli")
    assert duel["Ana"].covers == ["Eli"]


@pytest.mark.parametrize("stopped_by", ["death", "effect-block", "a cancelled hit"])
@pytest.mark.parametrize("wins_needed", [None, 1])
def test_what_stops_effects_on_the_target_leaves_those_on_the_user_and_its_item(stopped_by, wins_needed):
    effects = [{"do": "give", "status": "cursed"}, {"do": "heal", "to": "self", "hearts": 2}, {"do": "end"}]
    ward = [trigger("being_hit", {"do": "cancel"})] if stopped_by == "a cancelled hit" else []
    bok = fighter("Bok", *ward, hearts=1 if stopped_by == "death" else 20)
    duel = Duel(fighter("Ana", action(attack={}, effects=effects, wins_needed=wins_needed)), bok, fighter("Dru"))
    if stopped_by == "effect-block":
        duel.send(commands.AddStatus("Bok", "effect-block"))
    wounded(duel, "Ana").use("Ana", "X", "Bok", **HIT)
    assert (statuses(duel, "Bok"), duel["Ana"].hearts, duel.battle.used_up) == ([], 12, ["Ana/0"])


def test_effect_block_stops_an_effect_on_someone_who_is_picked():
    curse = action(attack={}, effects=[{"do": "give", "status": "cursed", "to": "another_enemy"}])
    duel = Duel(fighter("Ana", curse), fighter("Bok"), fighter("Dru"))
    duel.send(commands.AddStatus("Dru", "effect-block"))
    duel.use("Ana", "X", "Bok", **HIT)
    duel.answer("Dru")
    assert statuses(duel, "Dru") == []


@pytest.mark.parametrize(("when", "covers"), [([{"is": "using", "name": "Cover"}], []), ([], ["Cai"])])
def test_a_cover_is_cancelled_only_by_an_ability_that_names_it(when, covers):
    proud = trigger("receiving_effect", {"do": "cancel"}, when=when)
    duel = Duel(fighter("Ana"), fighter("Bok"), fighter("Cai", proud))
    duel.use("Ana", "Cover", "Cai")
    assert duel["Ana"].covers == covers


def test_a_trigger_on_an_action_with_several_targets_reaches_each_of_them():
    kind = trigger("acting", {"do": "heal", "hearts": 2})
    duel = Duel(fighter("Ana", kind, action(targets="all")), fighter("Bok"), fighter("Cai"))
    wounded(duel, "Ana", "Bok", "Cai").use("Ana", "X")
    assert [duel[name].hearts for name in ("Ana", "Cai", "Bok")] == [12, 12, 10]


def test_such_a_trigger_reaches_only_the_targets_that_meet_its_conditions():
    kind = trigger("acting", {"do": "heal", "hearts": 2}, when=[{"is": "has", "status": "cursed", "who": "other"}])
    duel = Duel(fighter("Ana", kind, action(targets="all")), fighter("Bok"), fighter("Cai"))
    duel.send(commands.AddStatus("Cai", "cursed"))
    wounded(duel, "Ana", "Cai").use("Ana", "X")
    assert (duel["Ana"].hearts, duel["Cai"].hearts) == (10, 12)


def test_support_on_several_plays_an_effect_on_its_user_once():
    gift = action(targets="all", effects=[{"do": "heal", "magic": 1}, {"do": "damage", "to": "self", "amount": 3}])
    duel = Duel(fighter("Ana", gift), fighter("Bok"), fighter("Cai"), fighter("Eli"))
    duel.use("Ana", "X")
    assert duel["Ana"].hearts == 17


def test_a_contest_with_several_gives_all_its_effects_to_each():
    further = [[{"do": "give", "status": "burned"}]]
    effects = [{"do": "give", "status": "cursed"}]
    roar = action(attack={}, contest="all", targets="all", effects=effects, further_effects=further)
    duel = Duel(fighter("Ana", roar), fighter("Bok"), fighter("Dru"))
    duel.use("Ana", "X", **HIT, Dru=[1])
    assert statuses(duel, "Bok") == statuses(duel, "Dru") == ["Cursed", "Burned"]


OPTIONS = [
    {"name": "Bleed", "effects": [{"do": "damage", "amount": 2}]},
    {"name": "Feed", "effects": [{"do": "siphon", "hearts": 3}]},
    {
        "name": "Sulk",
        "effects": [{"do": "damage", "amount": 4, "to": "self"}, {"do": "heal", "hearts": 1, "to": "giver"}],
    },
]
DILEMMA = action(targets="enemy", effects=[{"do": "choose", "options": OPTIONS}])


@pytest.mark.parametrize(("answer", "hearts"), [("Bleed", (10, 18)), ("Feed", (13, 17)), ("Sulk", (11, 16))])
def test_the_effects_of_a_choice_land_on_the_chooser(answer, hearts):
    duel = wounded(Duel(fighter("Ana", DILEMMA), fighter("Bok")), "Ana")
    duel.use("Ana", "X")
    duel.answer(answer)
    assert (duel["Ana"].hearts, duel["Bok"].hearts) == hearts


def test_the_card_of_a_choice_says_who_gets_what():
    assert card(DILEMMA) == (
        "Support, on an enemy: the target chooses Bleed (the target takes 2 Neutral Damage), "
        "Feed (you siphon 3 Hearts from the target) "
        "or Sulk (the target takes 4 Neutral Damage and you recover 1 Heart)."
    )


@pytest.mark.parametrize("field", ["when", "aim_when"])
def test_an_attack_on_all_reaches_only_those_who_meet_its_conditions(field):
    hunt = action(attack={}, targets="all", **{field: [{"is": "has", "status": "cursed", "who": "other"}]})
    duel = Duel(fighter("Ana", hunt), fighter("Bok"), fighter("Dru"))
    assert duel.option("Ana", "X").why_not == "Only if the target has Cursed."
    duel.send(commands.AddStatus("Bok", "cursed"))
    duel.use("Ana", "X", **HIT)
    assert (duel["Bok"].hearts, duel["Dru"].hearts) == (16, 20)


def test_an_action_given_to_an_ally_keeps_for_their_turn():
    haste = action(targets="ally", effects=[{"do": "extra_action", "combat": True}])
    duel = Duel(fighter("Ana", haste), fighter("Bok"), fighter("Cai"))
    duel.use("Ana", "X")
    duel.end("Ana", "Bok")
    assert (duel.battle.turn, duel.battle.actions_left, duel.battle.combat_left) == ("Cai", 3, 2)


def test_a_coverer_who_is_hit_still_counts_as_covering_for_that_hit():
    brace = trigger("being_hit", {"do": "adjust", "damage": -2}, when=[{"is": "state", "state": "covering"}])
    duel = Duel(fighter("Ana", brace), fighter("Bok"), fighter("Cai"))
    duel.use("Ana", "Cover", "Cai")
    duel.end("Ana")
    duel.use("Bok", "Throw", "Cai", Bok=[4], Ana=[1])
    assert duel["Ana"].hearts == 19


def test_bonuses_that_replace_the_last_do_not_replace_each_other():
    both = [{"do": "bonus", "stat": stat, "amount": 2, "replaces": True} for stat in ("power", "wisdom")]
    duel = Duel(fighter("Ana", action(targets="self", effects=both)), fighter("Bok"))
    duel.use("Ana", "X")
    duel.use("Ana", "X")
    assert [(gained.stat, gained.amount) for gained in duel["Ana"].bonuses] == [("power", 2), ("wisdom", 2)]


def test_a_forbidden_stat_forbids_attacks_that_roll_it():
    duel = Duel(fighter("Ana", skill("Frail", forbids=["power"])), fighter("Bok"))
    assert duel.option("Ana", "Throw").why_not == "Frail: no action that is rolled with Power."
    assert duel.option("Ana", "Strike with Courage").aims


def ending_the_turn(duel, name, **rolls):
    command = duel.option("Ana", name).aims[0].command
    duel.send(commands.UseAbility("Ana", command.ability, command.at, end_turn=True), **rolls)


SLIPPERY = skill(
    "Grab",
    actions=[{"name": "Grab", "attack": {}, "effects": [{"do": "give", "status": "gloat", "to": "self"}]}],
    statuses={
        "gloat": {"name": "Gloating", "actions": [{"name": "Slip Away", "targets": "self", "speed": "free"}]}
    },
)
SWIFT = action("Grab", attack={}, effects=[{"do": "extra_action", "to": "self"}])


@pytest.mark.parametrize("entry", [SLIPPERY, SWIFT])
@pytest.mark.parametrize(("rolls", "turn"), [(HIT, "Ana"), ({"Ana": [2], "Bok": [3]}, "Bok")])
def test_a_turn_that_was_to_end_goes_on_if_the_attack_earned_something(entry, rolls, turn):
    duel = Duel(fighter("Ana", entry), fighter("Bok"))
    ending_the_turn(duel, "Grab", **rolls)
    assert duel.battle.turn == turn


def test_a_free_action_that_was_there_all_along_does_not_keep_the_turn_going():
    duel = Duel(fighter("Ana", action(targets="self", speed="free")), fighter("Bok"))
    ending_the_turn(duel, "Throw", **HIT)
    assert duel.battle.turn == "Bok"
