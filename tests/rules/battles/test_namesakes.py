"""Things that share a name are still different things, and copies of one thing are the same."""

import msgspec

from rules.dice import QuickDice
from rules.game import Entrant
from rules.zurpg.battle import commands
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.renaming import renamed
from rules.zurpg.exploring import uses
from rules.zurpg.exploring.room import room_for_reading
from tests.rules.duel import GAME, Duel, action, fighter, skill, trigger


def buff(name, stat, status_name):
    give = {"name": name, "targets": "self", "magic": 1, "effects": [{"do": "give", "status": "own-1"}]}
    return skill(
        name, actions=[give], statuses={"own-1": {"name": status_name, "bonuses": {stat: 2}, "dismiss": True}}
    )


def test_two_entries_may_use_one_key_for_different_statuses():
    duel = Duel(fighter("Ana", buff("A", "armor", "Hard"), buff("B", "power", "Strong")), fighter("Bok"))
    duel.use("Ana", "A")
    duel.use("Ana", "B")
    assert [duel.battle.status(held).name for held in duel["Ana"].statuses] == ["Hard", "Strong"]
    duel.use("Ana", "End Strong")
    assert [duel.battle.status(held).name for held in duel["Ana"].statuses] == ["Hard"]


def test_a_condition_on_an_entrys_own_status_is_not_met_by_anothers():
    asking = msgspec.to_builtins(buff("B", "power", "Strong"))
    asking["actions"] = [*asking["actions"], {"name": "Flex", "when": [{"is": "has", "status": "own-1"}]}]
    duel = Duel(fighter("Ana", buff("A", "armor", "Hard"), skill(**asking)), fighter("Bok"))
    duel.use("Ana", "A")
    assert duel.option("Ana", "Flex").why_not == "Only if you have Strong."


def test_such_statuses_both_linger_outside_battle():
    ana = fighter("Ana", buff("A", "armor", "Hard"), buff("B", "power", "Strong"))
    for name in ("A", "B"):
        usable = next(each for each in uses.usable_by([ana], "Ana") if each.name == name)
        left = uses.use([ana], usable.aims[0][1], QuickDice(None)).left[0]
        ana = Entrant(ana.id, ana.side, ana.sheet, left.condition)
    battle = room_for_reading([ana]).battle
    assert [battle.status(held).name for held in battle.fighters["Ana"].statuses] == ["Hard", "Strong"]


def once(stat):
    effects = [{"do": "bonus", "stat": stat, "amount": 1, "replaces": True}]
    return action("Charm", targets="self", limit={"per": "battle"}, effects=effects)


def test_namesakes_have_their_own_limits_and_bonuses():
    duel = Duel(fighter("Ana", once("armor"), once("power")), fighter("Bok"))
    duel.send(commands.UseAbility("Ana", "Ana/0/0"))
    duel.send(commands.UseAbility("Ana", "Ana/1/0"))
    assert [gained.stat for gained in duel["Ana"].bonuses] == ["armor", "power"]


def test_a_use_that_was_counted_under_the_bare_name_still_counts():
    duel = Duel(fighter("Ana", once("armor")), fighter("Bok"))
    duel.battle.counts = {"battle": {"Ana:Charm:Charm": 1}}
    assert duel.option("Ana", "Charm").why_not == "Already used once this battle."


def test_a_status_named_after_its_entry_answers_what_the_entry_does():
    rules = {
        "name": "Echo",
        "triggers": [{"on": "gained_bonus", "effects": [{"do": "drain", "to": "self", "magic": 1}]}],
    }
    start = [{"do": "give", "status": "echo", "to": "self"}, {"do": "bonus", "stat": "armor", "amount": 1}]
    echo = skill("Echo", triggers=[{"on": "battle_start", "effects": start}], statuses={"echo": rules})
    assert Duel(fighter("Ana", echo), fighter("Bok"))["Ana"].magic == 9


def test_like_actions_of_different_things_are_both_offered_and_told_apart():
    slash = [{"name": "Slash", "attack": {}}]
    duel = Duel(fighter("Ana", skill("Axe", actions=slash), skill("Sword", actions=slash)), fighter("Bok"))
    assert duel.option("Ana", "Slash (Axe)").aims[0].command != duel.option("Ana", "Slash (Sword)").aims[0].command


def test_two_spare_items_of_one_name_can_each_be_equipped():
    hats = [skill("Hat", kind="mask", bonuses={stat: 1}) for stat in ("armor", "power")]
    duel = Duel(fighter("Ana", bag=hats), fighter("Bok"))
    assert [aim.command.equip for aim in duel.option("Ana", "Switch gear").aims] == [("Ana/0",), ("Ana/1",)]


def test_of_like_potions_the_first_on_the_sheet_is_drunk():
    ana = fighter("Ana", bag=["red-potion"] * 3)
    duel = Duel(ana, fighter("Bok"))
    duel.use("Ana", "Red Potion", "Ana")
    assert GAME.aftermath(duel.battle)[0].used_up == ("0",)
    using = uses.usable_by([ana], "Ana")[0].aims[0][1]
    assert uses.use([ana], using, QuickDice(None)).left[0].used_up == ("0",)


def test_a_condition_finds_an_entry_or_its_action_however_the_name_is_typed():
    for name in ("travelers sword", "SLASH"):
        sword = skill("Traveler's Sword", actions=[{"name": "Slash", "attack": {}}])
        keen = skill("Keen", modifiers=[{"change": "dice", "add": 3, "when": [{"is": "using", "name": name}]}])
        assert Duel(fighter("Ana", sword, keen), fighter("Bok")).option("Ana", "Slash").pool.total == 13


def test_conditions_and_drops_follow_an_entry_that_is_renamed():
    def fond_of(name):
        return trigger("hit", {"do": "end"}, when=[{"is": "using", "name": name}])

    assert renamed(fond_of("Bomb"), "Bomb", "Blast") == fond_of("Blast")
    assert renamed(fond_of("Bow"), "Bomb", "Blast") == fond_of("Bow")
    foe = msgspec.structs.replace(built_in()["moblin"], drops=("Bomb", "Bow"))
    assert renamed(foe, "Bomb", "Blast").drops == ("Blast", "Bow")


def test_a_status_without_rules_stands_for_another_entrys_by_its_name_alone():
    flex = {"name": "Flex", "attack": {}, "when": [{"is": "has", "status": "own-2"}]}
    asking = skill("B", actions=[flex], statuses={"own-2": {"name": "hard"}})
    duel = Duel(fighter("Ana", buff("A", "armor", "Hard"), asking), fighter("Bok"))
    assert duel.option("Ana", "Flex").why_not == "Only if you have hard."
    duel.use("Ana", "A")
    assert duel.option("Ana", "Flex").why_not != "Only if you have hard."
