"""The compendium is whole, and every action in it can be taken."""

import re
from collections import Counter
from random import Random

import pytest

from rules.dice import RandomDice
from rules.game import Entrant, Opening
from rules.zurpg import language
from rules.zurpg.battle import commands
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.compendium import kind_of
from rules.zurpg.content.entries import Entry, Hero, Race
from rules.zurpg.language.terms import AFFINITIES, ITEM_KINDS
from rules.zurpg.language.validation import within
from rules.zurpg.sheets import gear
from rules.zurpg.sheets.sheet import Holding, Sheet
from rules.zurpg.text.describe import describe
from tests.rules.duel import skill
from tests.rules.random_battles import CONTENT, DM, ENEMIES, ENTRIES, GAME

RACES = {key: each for key, each in CONTENT.items() if isinstance(each, Race)}
LISTED = [each for each in CONTENT.values() if isinstance(each, Entry)]
WITH_ACTIONS = [e for e in (*ENTRIES, *(ability for foe in ENEMIES for ability in foe.abilities)) if e.actions]
IN_BATTLE = [e for e in WITH_ACTIONS if all(action.speed != "outside" for action in e.actions)]


def test_there_is_enough_of_everything():
    kinds = Counter(map(kind_of, CONTENT.values()))
    least = {**dict.fromkeys(ITEM_KINDS, 4), "weapon": 20, "passive": 20, "skill": 10, "enemy": 24, "race": 11}
    assert {kind: kinds[kind] for kind, count in least.items() if kinds[kind] < count} == {}
    spells = Counter(each.affinity for each in LISTED if each.kind == "spell")
    assert all(spells[affinity] >= (3 if affinity == "spirit" else 6) for affinity in AFFINITIES)
    assert sum(foe.boss for foe in ENEMIES) >= 3
    assert {each.race for each in CONTENT.values() if isinstance(each, Hero)} == set(RACES)
    assert all(Counter(e.kind for e in race.innate) == {"skill": 3, "passive": 3} for race in RACES.values())


def test_spells_apply_every_named_and_field_effect():
    spells = [each for each in LISTED if each.kind == "spell"]
    given = {piece.status for spell in spells for piece in within(spell) if isinstance(piece, language.Give)}
    assert {key for key, status in COMMON.items() if status.category} <= given


def test_names_are_unique_masks_pass_for_something_and_drops_exist():
    names = [each.name for each in CONTENT.values()]
    assert len(set(names)) == len(names)
    assert all(each.passes_as for each in LISTED if each.kind == "mask")
    assert [drop for foe in ENEMIES for drop in foe.drops if drop not in names and "Point" not in drop] == []


def staged(entry, seed):
    """Its owner's turn, hurt, beside a hurt ally, a fallen one and two armed foes."""
    stats = dict.fromkeys(("power", "courage", "wisdom", "hearts", "magic"), 90)
    kit = [
        entry,
        *[CONTENT["oak-shield"]] * (entry.hands < 2 and not any("steal" in a.tags for a in entry.actions)),
    ]
    arms = (Holding("0", CONTENT["travelers-sword"], True), Holding("1", CONTENT["oak-shield"], True))
    own = tuple(Holding(str(n), each, bool(gear.slot_of(each))) for n, each in enumerate(kit))
    entrants = [
        Entrant("me", "party", Sheet("Me", stats, own), {"hearts": 60}),
        Entrant("ally", "party", Sheet("Ally", stats), {"hearts": 40}),
        Entrant("fallen", "party", Sheet("Fallen", stats), {"hearts": 0}),
        *(Entrant("", "foes", Sheet("Foe", stats, arms, kin="Foe")) for _ in range(2)),
    ]
    dice = RandomDice(Random(seed))
    return GAME.start(entrants, dice, Opening())[0], dice


def until_my_turn(battle, dice):
    while battle.question or battle.turn != "me":
        answer = GAME.standing_answer(battle, {}, time_is_up=True)
        GAME.apply(battle, answer or commands.EndTurn(battle.turn), DM, dice)


def meet_conditions(battle, dice, action):
    for condition in (*action.when, *action.aim_when):
        if isinstance(condition, language.Compare) and condition.value.of == "hearts_lost":
            battle.fighters["me"].hearts = 90
        if isinstance(condition, language.Has) and condition.status in COMMON:
            GAME.apply(
                battle,
                commands.AddStatus("me" if condition.who == "self" else "f1", condition.status, "battle"),
                DM,
                dice,
            )


@pytest.mark.parametrize("entry", IN_BATTLE, ids=lambda entry: entry.name)
def test_every_action_is_offered_and_played(entry):
    """In the order listed, in one battle, since a later action may need what an earlier one gives."""
    battle, dice = staged(entry, entry.name)
    for place, action in enumerate(entry.actions):
        for _ in range(action.charge + 1):
            until_my_turn(battle, dice)
            meet_conditions(battle, dice, action)
            option = next(each for each in GAME.options(battle, "me", DM) if each.id == f"me/0/{place}")
            assert option.aims, (action.name, option.why_not)
            events = GAME.apply(battle, option.aims[0].command, DM, dice)
            while answer := GAME.standing_answer(battle, {}, time_is_up=True):
                events += GAME.apply(battle, answer, DM, dice)
            assert action.name in " ".join(passage.text for passage in GAME.tell(battle, events, DM))
            if battle.turn == "me":
                GAME.apply(battle, commands.EndTurn("me"), DM, dice)
        if entry.kind == "consumable" and place + 1 < len(entry.actions):
            battle, dice = staged(entry, entry.name)


def test_a_card_says_one_of_anything_in_the_singular():
    entry = skill(
        "One",
        actions=[{"name": "Poke", "attack": {"dice": 1, "defence_dice": 1}}],
        modifiers=[{"change": each, "add": 1} for each in ("dice", "successes", "initiative_dice")],
    )
    text = " ".join(rule.text for rule in describe(entry))
    assert re.findall(r"\+1 (?:Initiative )?(\w+)", text) == ["die", "die", "die", "success", "die"]
