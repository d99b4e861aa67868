import pytest

from rules.dice import RandomDice
from rules.game import Viewer
from rules.zurpg.engine import numbers
from rules.zurpg.text.describe import describe
from tests.abilities.catalogue import ENTRIES as FORUM_ENTRIES
from tests.rules import random_battles as battles
from tests.rules.random_battles import DM, ENEMIES, ENTRIES, GAME
from tests.rules.twins import play_on_both, reloaded

STEPS = 40
FORUM = list(FORUM_ENTRIES.values())


def check_ranges(battle):
    for fighter in battle.fighters.values():
        assert 0 <= fighter.hearts <= numbers.max_hearts(battle, fighter), fighter
        assert 0 <= fighter.magic <= numbers.stat(battle, fighter, "magic"), fighter
        assert min(fighter.reroll_points, fighter.temporary_points) >= 0
        assert fighter.standing or not (fighter.statuses or fighter.bonuses or fighter.covering)
    assert battle.actions_left >= 0
    assert bool(battle.winner) != bool(GAME.waiting_for(battle))
    assert bool(battle.agenda) == bool(battle.question)
    assert battle.winner or battle.question or battle.fighters[battle.turn].standing


def play_twins(seed, featured, entries=ENTRIES, steps=STEPS):
    """One battle stays in memory, and its twin is saved and loaded at every step. They must never differ."""
    chance, dice, battle, _ = battles.start(seed, featured, entries)
    _, twin_dice, twin, _ = battles.start(seed, featured, entries)
    for _ in range(steps):
        check_ranges(battle)
        if battle.winner:
            break
        is_offered = chance.random() < 0.75
        command = (battles.random_move if is_offered else battles.any_command)(chance, battle)
        twin = play_on_both(GAME, command, battle, dice, twin, twin_dice, is_offered=is_offered)
    GAME.view(battle, Viewer())
    return battle, chance


@pytest.mark.parametrize("featured", [*ENTRIES, *ENEMIES], ids=lambda each: each.name)
def test_a_random_battle_with_each_entry_keeps_every_promise(featured):
    battle, chance = play_twins(featured.name, featured)
    for option in [] if battle.winner else battles.legal_moves(battle):
        GAME.apply(reloaded(GAME, battle), chance.choice(option.aims).command, DM, RandomDice(chance))


@pytest.mark.parametrize("featured", FORUM, ids=lambda each: each.name)
def test_the_forums_abilities_keep_every_promise_in_any_company(featured):
    play_twins(featured.name, featured, FORUM, steps=25)


@pytest.mark.parametrize("seed", range(8))
def test_a_battle_of_random_legal_moves_comes_to_an_end(seed):
    chance, dice, battle, _ = battles.start(seed, None)
    for fighter in battle.standing:
        fighter.hearts = min(fighter.hearts, 12)
    for _ in range(3000):
        if battle.winner:
            break
        GAME.apply(battle, battles.random_move(chance, battle), DM, dice)
    assert battle.winner
    assert {left.fighter for left in GAME.aftermath(battle)} >= {"c0", "c1", "c2"}


@pytest.mark.parametrize("entry", [*ENTRIES, *(e for foe in ENEMIES for e in foe.abilities)], ids=lambda e: e.name)
def test_each_entry_writes_whole_sentences(entry):
    rules = describe(entry)
    assert rules
    assert all(rule.text.endswith(".") and "_" not in rule.text and "{" not in rule.text for rule in rules)
