"""What has no sensible meaning is refused when it is written, and still opens if it was stored."""

import msgspec
import pytest

from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.content.patterns import PATTERNS
from rules.zurpg.text.describe import describe
from tests.abilities.catalogue import ENTRIES
from tests.rules.duel import Duel, action, fighter, skill, trigger

END = {"do": "end"}
EMPTY_ADJUST = trigger("hitting", {"do": "adjust"})


def tagged(*tags):
    return {"is": "tagged", "tags": tags}


def hearts(**bounds):
    return {"is": "compare", "value": {"of": "hearts_left"}, **bounds}


def choose(*effects, to="other"):
    return {"do": "choose", "to": to, "options": [{"name": "A", "effects": effects}, {"name": "B"}]}


def perform(*effects):
    return {"do": "perform", "attack": {}, "effects": effects}


def state(name, who="self"):
    return {"is": "state", "state": name, "who": who}


def either(*conditions):
    return {"is": "either", "of": conditions}


def in_a_status(*effects):
    status = {"name": "S", "triggers": [{"on": "hit", "effects": effects}]}
    return skill("X", actions=[{"name": "X", "effects": [{"do": "give", "status": "s"}]}], statuses={"s": status})


def burned(who):
    return {"is": "has", "status": "burned", "who": who}


KILL, LEAVE, HEAL, CANCEL = {"do": "kill"}, {"do": "leave"}, {"do": "heal", "hearts": 1}, {"do": "cancel"}
REVIVE, RELEASE = {"do": "revive"}, {"do": "release"}
DOUSE, HASTE = {"do": "remove", "categories": ["fire"]}, {"do": "extra_action", "to": "self"}
IF_MELEE, ANY_REACH = {**HEAL, "when": [tagged("melee")]}, tagged("melee", "ranged")
FIRST, SECOND = "triggers.0.effects.0", "triggers.0.effects.1"
TWO_DEEP = f"{FIRST}.options.0.effects.0.options.0.effects.0"


@pytest.mark.parametrize(
    ("entry", "path", "words"),
    [
        (trigger("hit", KILL, HEAL), f"{SECOND}.to", "only a revival reaches"),
        (trigger("hit", {**LEAVE, "to": "enemies"}, HEAL), f"{SECOND}.to", "only a revival reaches"),
        (trigger("hit", {**LEAVE, "to": "self"}, perform()), SECOND, "out of the battle by now"),
        (trigger("hit", choose(LEAVE, {**HEAL, "to": "self"})), f"{FIRST}.options.0.effects.1.to", "out of the"),
        (
            trigger("hit", choose(choose(END, to="self"))),
            f"{FIRST}.options.0.effects.0.options.0.effects.0",
            "owner",
        ),
        (
            action(targets="all", effects=[{"do": "cover", "when": [state("own_turn", "other")]}]),
            "actions.0.effects.0.to",
            "needs a second fighter",
        ),
        (trigger("hitting", KILL, {"do": "adjust", "damage": 1}), SECOND, "nothing left to change"),
        (
            trigger("hit", choose({**LEAVE, "to": "other_allies"}, {**HEAL, "to": "other_allies"})),
            f"{FIRST}.options.0.effects.1.to",
            "only a revival reaches",
        ),
        (
            skill(
                "X",
                actions=[{"name": "X", "attack": {}}],
                triggers=[{"on": "hit", "when": [tagged("this"), tagged("spell")], "effects": [END]}],
            ),
            "triggers.0",
            "never all be met",
        ),
        (
            trigger("hit", choose({**perform({**HEAL, "to": "giver"}), "to": "giver"})),
            f"{FIRST}.options.0.effects.0.effects.0.to",
            "Only a status has a giver",
        ),
        (trigger("was_hit", choose(choose({**REVIVE, "to": "giver"}, to="self"))), f"{TWO_DEEP}.to", "never dead"),
        (trigger("hit", choose(choose({**REVIVE, "to": "giver"}, to="allies"))), f"{TWO_DEEP}.to", "never dead"),
        (trigger("hit", choose(choose({"do": "cover", "to": "giver"}, to="self"))), f"{TWO_DEEP}.to", "an ally"),
        (
            trigger("damaged", choose({**REVIVE, "to": "self"}, to="self"), even_if_dead=True),
            f"{FIRST}.options.0.effects.0.to",
            "never dead",
        ),
        (trigger("killed", REVIVE, {**REVIVE, "hearts": 2}), f"{SECOND}.to", "never dead"),
        (
            trigger("died", {**REVIVE, "to": "self"}, {"do": "remove", "bonuses": "boosts", "to": "self"}),
            SECOND,
            "nothing left to remove",
        ),
        (in_a_status({**LEAVE, "to": "self"}, END), f"statuses.s.{SECOND}", "has ended already"),
        (trigger("was_hit", LEAVE, {**END, "when": [burned("other")]}), f"{SECOND}.when.0", "is never so"),
        (trigger("hit", END, when=[tagged("melee", "lift")]), "triggers.0.when.0", "Remove it."),
        (trigger("hit", END, when=[either(burned("self"), tagged("lift"))]), "triggers.0.when.0.of.1", "never so"),
        (
            trigger("hit", END, when=[tagged("melee"), tagged("ranged", "spell")]),
            "triggers.0.when.1",
            "“it is ranged” never fits",
        ),
        (trigger("hit", END, unless=[tagged("melee", "lift")]), "triggers.0.unless.0", "Remove it."),
        (trigger("turn_end", END, unless=[tagged("melee")]), "triggers.0.unless.0", "Remove it."),
        (
            trigger("damaged", {"do": "drain", "magic": {"of": "margin"}}, when=[tagged("effect")]),
            f"{FIRST}.magic",
            "no such number",
        ),
        (
            skill(
                "X",
                modifiers=[{"change": "check_dice", "add": 1, "when": [tagged("jump"), state("shield", "other")]}],
            ),
            "modifiers.0",
            "never all be met",
        ),
        (
            action(effects=[{**perform({**HEAL, "when": [state("own_turn", "other")]}), "to": "an_enemy"}]),
            "actions.0.effects.0.effects.0.when.0",
            "is never so",
        ),
        (trigger("hit", perform({**HEAL, "when": [tagged("counter")]})), f"{FIRST}.effects.0.when.0", "never so"),
        (
            trigger(
                "hit", choose({"do": "drain", "magic": {"of": "successes", "whose": "other"}}, to="another_enemy")
            ),
            f"{FIRST}.options.0.effects.0.magic",
            "no such number",
        ),
        (
            action(effects=[KILL, {**HEAL, "to": "self", "when": [state("own_turn", "other")]}]),
            "actions.0.effects.1.to",
            "out of the battle",
        ),
        (trigger("hit", {**REVIVE, "to": "enemies"}, {**REVIVE, "to": "an_enemy"}), SECOND, "revived them all"),
        (
            trigger("died", {**REVIVE, "to": "self"}, {**END, "when": [state("covered")]}),
            f"{SECOND}.when.0",
            "is never so",
        ),
        (trigger("hit", IF_MELEE, when=[ANY_REACH]), "triggers.0.when.0", "can play when “it is ranged”"),
        (trigger("hit", choose(IF_MELEE), when=[ANY_REACH]), "triggers.0.when.0", "Nothing here can play"),
        (trigger("hit", {**choose(IF_MELEE), "when": [ANY_REACH]}), f"{FIRST}.when.0", "Nothing here can play"),
        (
            trigger("damaged", perform(), when=[tagged("melee", "fall")]),
            "triggers.0.when.0",
            "Nothing here can play",
        ),
        (
            action(when=[either(burned("self"), burned("other"))], effects=[{**HEAL, "unless": [burned("self")]}]),
            "actions.0.when.0.of.0",
            "Nothing here can play",
        ),
        (
            action(
                aim_when=[either(state("shield"), burned("other"))],
                effects=[{**HEAL, "unless": [burned("other")]}],
            ),
            "actions.0.aim_when.0.of.1",
            "Nothing here can play",
        ),
        (
            action(aim_when=[burned("other")], effects=[{**HEAL, "unless": [burned("other")]}]),
            "actions.0.effects.0",
            "never all be met",
        ),
        (
            skill(
                "X",
                modifiers=[
                    {"change": "damage_taken", "add": {"of": "margin"}, "when": [tagged("melee", "effect")]}
                ],
            ),
            "modifiers.0.when.0",
            "Nothing here can play",
        ),
        (
            skill(
                "X",
                actions=[{"name": "X", "attack": {}}],
                modifiers=[{"change": "courage", "add": 1, "when": [tagged("jump"), tagged("this")]}],
            ),
            "modifiers.0",
            "never all be met",
        ),
        (
            trigger("damaged", END, when=[tagged("fall"), {"is": "using", "name": "Throw"}]),
            "triggers.0",
            "never all",
        ),
        (trigger("hit", {**RELEASE, "to": "an_enemy"}, RELEASE), SECOND, "has done the same"),
        (trigger("hit", RELEASE, perform(RELEASE)), f"{SECOND}.effects.0", "has done the same"),
        (
            trigger("hit", {**LEAVE, "to": "enemies"}, {"do": "heal", "hearts": {"of": "enemies"}, "to": "self"}),
            f"{SECOND}.hearts",
            "always comes to 0",
        ),
        (trigger("hit", {**DOUSE, "to": "enemies"}, DOUSE), SECOND, "has done the same"),
        (
            action(effects=[choose({**perform(HASTE), "to": "an_enemy"}, to="an_enemy")]),
            "actions.0.effects.0.options.0.effects.0.effects.0",
            "never its user's turn",
        ),
        (
            trigger("dealt_damage", {**REVIVE, "when": [state("covered", "other")]}),
            f"{FIRST}.to",
            "while that fighter is dead",
        ),
        (
            action(targets="fallen", effects=[{**REVIVE, "to": "enemies"}, HEAL]),
            "actions.0.effects.1.to",
            "is dead",
        ),
        (
            trigger("hit", {"do": "damage", "amount": 1, "to": "allies"}, perform({**REVIVE, "to": "self"})),
            f"{SECOND}.effects.0.to",
            "never dead",
        ),
        (trigger("taking_damage", {**LEAVE, "to": "self"}, CANCEL), SECOND, "has left by now"),
        (
            skill("X", modifiers=[{"change": "power", "add": {"of": "round"}, "when": [tagged("lift")]}]),
            "modifiers.0.add",
            "always comes to 0",
        ),
        (
            skill(
                "X",
                actions=[{"name": "X", "attack": {}}],
                modifiers=[{"change": "successes", "add": 1, "when": [tagged("this"), tagged("defence_roll")]}],
            ),
            "modifiers.0",
            "never all be met",
        ),
        (trigger("hit", choose({**RELEASE, "to": "an_ally"})), f"{FIRST}.options.0.effects.0", "owner"),
        (
            trigger("hit", {**LEAVE, "to": "other_allies"}, {**END, "when": [state("covered")]}),
            f"{SECOND}.when.0",
            "is never so",
        ),
        (trigger("hit", END, when=[tagged("counter"), tagged("multiple")]), "triggers.0", "never all be met"),
        (
            trigger("damaged", {**LEAVE, "to": "allies"}, choose({**HEAL, "to": "enemies"})),
            f"{SECOND}.options.0.effects.0.to",
            "only a revival reaches",
        ),
        (trigger("hit", END, when=[tagged("counter"), tagged("charged")]), "triggers.0", "never all be met"),
        (
            skill(
                "X",
                actions=[{"name": "X", "attack": {}}],
                triggers=[{"on": "damaged", "when": [tagged("this"), tagged("melee")], "effects": [END]}],
            ),
            "triggers.0",
            "never all be met",
        ),
        (
            skill("X", modifiers=[{"change": "damage", "add": 2, "when": [tagged("neutral")]}]),
            "modifiers.0.add",
            "Neutral",
        ),
        (trigger("hit", END, END), SECOND, "has done the same"),
        (trigger("taking_damage", CANCEL, {"do": "adjust", "damage": 1}), SECOND, "cannot also be changed"),
        (
            action(attack={}, effects=[KILL], further_effects=[[HEAL]]),
            "actions.0.further_effects.0.0.to",
            "out of",
        ),
        (
            trigger("hit", choose({**HEAL, "to": "self", "unless": [burned("self")]}), when=[burned("other")]),
            f"{FIRST}.options.0.effects.0",
            "never all be met",
        ),
        (
            action(when=[burned("other")], effects=[{**HEAL, "unless": [burned("other")]}]),
            "actions.0.effects.0",
            "never all be met",
        ),
        (
            trigger("hit", perform({**HEAL, "when": [{"is": "using", "name": "Throw"}]})),
            f"{FIRST}.effects.0.when.0",
            "is never so",
        ),
        (
            trigger("hit", perform({"do": "drain", "magic": {"of": "magic_cost"}})),
            f"{FIRST}.effects.0.magic",
            "always comes to 0",
        ),
        (trigger("hit", END, when=[state("own_turn"), state("own_turn", "other")]), "triggers.0", "never all"),
        (trigger("hit", END, when=[state("shield")], unless=[state("equipped")]), "triggers.0", "never all"),
        (trigger("hit", END, when=[hearts(at_least=5)], unless=[hearts(at_least=3)]), "triggers.0", "never all"),
        (EMPTY_ADJUST, "triggers.0.effects.0", "This changes nothing."),
        (trigger("hit", {"do": "heal", "hearts": -2}), "triggers.0.effects.0", "an amount above 0"),
        (trigger("hit", {"do": "kill", "to": "giver"}), "triggers.0.effects.0.to", "Only a status has a giver"),
        (trigger("hit", {"do": "end", "to": "enemies"}), "triggers.0.effects.0.to", "not aimed at anyone"),
        (trigger("killed", {"do": "damage", "amount": 1}), "triggers.0.effects.0.to", "only a revival reaches"),
        (trigger("turn_end", {"do": "steal"}), "triggers.0.effects.0.to", "needs a second fighter"),
        (trigger("turn_end", END, when=[tagged("melee")]), "triggers.0.when.0", "“it is melee” is never so"),
        (trigger("hit", END, unless=[tagged("melee", "ranged")]), "triggers.0.unless.0", "is always so"),
        (trigger("hit", END, when=[tagged("melee"), tagged("ranged")]), "triggers.0", "never all be met"),
        (
            trigger("hit", {**END, "when": [tagged("ranged")]}, when=[tagged("melee")]),
            "triggers.0.effects.0",
            "never all",
        ),
        (trigger("hit", END, when=[hearts(at_least=5), hearts(at_most=4)]), "triggers.0", "never all be met"),
        (trigger("was_hit", END, when=[hearts(at_most=0)]), "triggers.0.when.0", "is never so"),
        (trigger("round_end", {"do": "reroll_points"}), "triggers.0.effects.0", "as soon as it began"),
        (
            trigger("turn_start", {"do": "drain", "magic": {"of": "margin"}}),
            "triggers.0.effects.0.magic",
            "no such number",
        ),
        (action(attack={}, wins_needed=2), "actions.0.wins_needed", "only 1 roll"),
        (action(attack={}, with_affinity={"dice": 2}), "actions.0.with_affinity", "no affinity"),
        (action(when=[tagged("fire")]), "actions.0.when.0", "cannot be known"),
        (action(speed="outside", effects=[{"do": "summon"}]), "actions.0.speed", "needs a battle"),
        (action(effects=[{"do": "cover", "reverse": True, "to": "allies"}]), "actions.0.effects.0.to", "Only one"),
        (action(charge=1, magic=4), "actions.0", "X does nothing."),
        (skill("X", actions=[{"name": "A", "attack": {}}] * 2), "actions.1.name", "has this name already"),
        (skill("X", modifiers=[{"change": "armor"}]), "modifiers.0", "This changes nothing."),
        (skill("X", forbids=["lethal"]), "forbids.0", "No action has this tag"),
        (skill("X", resists=["heatwave"]), "resists.0", "cannot be resisted"),
        (
            skill("X", statuses={"s": {"name": "S", "bonuses": {"armor": 1}}}),
            "statuses.s.name",
            "Nothing in this entry",
        ),
    ],
)
def test_a_part_that_cannot_play_is_refused_with_its_place_and_the_reason(entry, path, words):
    (fault,) = faults_in(entry)
    assert ".".join(map(str, fault.path)) == path
    assert words in fault.reason


@pytest.mark.parametrize(
    "entry",
    [
        trigger("hit", {**KILL, "when": [burned("other")]}, HEAL),
        trigger("hit", {**LEAVE, "to": "self"}, {**HEAL, "to": "other_allies"}),
        trigger("killed", {"do": "revive", "when": [burned("self")]}, HEAL),
        trigger("being_hit", CANCEL, {"do": "adjust", "damage": -1}),
        trigger("hit", IF_MELEE, {**KILL, "when": [tagged("ranged")]}, when=[ANY_REACH]),
        trigger("hit", {**LEAVE, "to": "enemies"}, {"do": "heal", "hearts": {"of": "side_size"}, "to": "self"}),
        trigger("hit", DOUSE, {**DOUSE, "to": "enemies"}),
        action(effects=[choose(HASTE, to="an_enemy")]),
        trigger("dealt_damage", {**REVIVE, "when": [burned("other")], "unless": [state("covered", "other")]}),
        trigger("taking_damage", LEAVE, CANCEL),
        action(attack={}, targets="all", effects=[{**HEAL, "when": [tagged("counter")]}]),
        trigger("hit", choose(IF_MELEE, END), when=[ANY_REACH]),
        trigger("hit", perform(IF_MELEE), when=[ANY_REACH]),
        trigger("hit", {**RELEASE, "to": "another_enemy"}, RELEASE),
        action(
            attack={},
            when=[either(burned("self"), burned("other"))],
            effects=[{**HEAL, "unless": [burned("self")]}],
        ),
        action(
            attack={},
            contest="all",
            targets="all",
            aim_when=[burned("other")],
            effects=[LEAVE, {"do": "damage", "amount": 1, "to": "enemies"}],
        ),
        trigger("hit", {**REVIVE, "to": "enemies"}, {**KILL, "when": [burned("other")]}, REVIVE),
        trigger("countering", perform({**HEAL, "when": [tagged("counter")]})),
        trigger("hit", END, when=[tagged("two_handed", "field")]),
        trigger("hit", choose(choose({**KILL, "to": "giver"}, {**REVIVE, "to": "giver"}, to="self"))),
        in_a_status(choose(choose({**REVIVE, "to": "giver"}, to="self"))),
        trigger("hit", choose({**HEAL, "to": "self", "unless": [burned("self")]}), when=[burned("self")]),
        trigger(
            "hit",
            {"do": "remove", "statuses": ["burned"]},
            {**HEAL, "unless": [burned("other")]},
            when=[burned("other")],
        ),
        action(attack={}, when=[burned("other")], effects=[{**HEAL, "unless": [burned("other")]}]),
    ],
)
def test_parts_that_only_seem_to_undo_each_other_are_accepted(entry):
    assert faults_in(entry) == []


def test_an_attack_that_is_put_off_twice_over_comes_back_once():
    delays = [{"do": "delay", "when": [tagged(tag)]} for tag in ("ranged", "single")]
    duel = Duel(fighter("Ana", trigger("declaring", *delays)), fighter("Bok"))
    duel.use("Ana", "Throw")
    assert len(duel.battle.delayed) == 1


@pytest.mark.parametrize("stats", [{}, {"hearts": 0}, {"hearts": -3}])
def test_an_enemy_needs_hearts(stats):
    assert [fault.path for fault in faults_in(Enemy("Wisp", stats))] == [("stats", "hearts")]


def test_a_fault_is_found_inside_an_enemy_or_a_race():
    assert faults_in(Enemy("Wisp", {"hearts": 1}, abilities=(EMPTY_ADJUST,)))[0].path[:3] == (
        "abilities",
        0,
        "triggers",
    )
    assert faults_in(Race("Elf", innate=(EMPTY_ADJUST,)))[0].path[:3] == ("innate", 0, "triggers")


def test_the_forums_abilities_the_basic_skills_and_the_workshops_patterns_have_no_fault():
    patterns = [msgspec.convert({**each.draft, "name": "X"}, Entry) for each in PATTERNS.values()]
    assert [
        fault for each in (*ENTRIES.values(), *BASIC_SKILLS.values(), *patterns) for fault in faults_in(each)
    ] == []


def test_a_stored_entry_with_a_fault_still_opens_and_its_card_says_so():
    duel = Duel(fighter("Ana", EMPTY_ADJUST), fighter("Bok"))
    duel.use("Ana", "Throw", Ana=[3], Bok=[1])
    assert duel["Bok"].hearts == 18
    assert [rule.title for rule in describe(EMPTY_ADJUST)] == ["", "Part of this does not play"]
    assert describe(EMPTY_ADJUST)[0].text == "As you hit: nothing changes."
