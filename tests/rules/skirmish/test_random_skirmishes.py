import msgspec
import pytest

from rules.adventures.phases import earlier_forms
from rules.game import Viewer
from rules.skirmish.battle import grid
from tests.rules import skirmishes
from tests.rules.skirmishes import DM, ENEMIES, GAME, ITEMS, MAPS, TRAITS
from tests.rules.twins import play_on_both, reloaded


def check_ranges(battle):
    present = [fighter for fighter in battle.fighters.values() if fighter.present]
    assert len({fighter.at for fighter in present}) == len(present)
    for fighter in present:
        sheet = battle.cast[fighter.id]
        assert grid.is_floor(battle.rows, fighter.at)
        assert (0 <= fighter.sp <= sheet.most("sp"), 0 <= fighter.wp <= sheet.most("wp")) == (True, True)
        assert fighter.active or not (fighter.statuses or battle.delay_of(fighter))
        assert all(held.turns > 0 for held in fighter.statuses)
        assert len({held.name for held in fighter.statuses}) == len(fighter.statuses)
    assert sorted([*battle.order, *earlier_forms(battle)]) == sorted(battle.fighters)
    if not battle.winner:
        waiting = GAME.waiting_for(battle).fighter
        assert battle.fighters[waiting].active
        assert any(option.aims for option in GAME.options(battle, waiting, DM) if option.group != "more")


@pytest.mark.parametrize("featured", [*TRAITS, *ITEMS, *ENEMIES, *MAPS], ids=lambda each: each.name)
def test_a_random_encounter_with_each_entry_keeps_every_promise(featured):
    """One stays in memory, and its twin is saved and loaded at every step. They must never differ."""
    chance, dice, battle = skirmishes.start(featured.name, featured)
    _, twin_dice, twin = skirmishes.start(featured.name, featured)
    for _ in range(70):
        check_ranges(battle)
        if battle.winner:
            break
        is_offered = chance.random() < 0.7
        command = (skirmishes.random_move if is_offered else skirmishes.any_command)(chance, battle)
        twin = play_on_both(GAME, command, battle, dice, twin, twin_dice, is_offered=is_offered)


def seen_by_a_player(battle, events):
    viewer = Viewer(fighters=frozenset(["c0", "c1"]), own=frozenset(["c0"]))
    sheets = [GAME.inspect(battle, id, viewer) for id in battle.order]
    options = [GAME.options(battle, id, viewer) for id in viewer.fighters]
    return GAME.view(battle, viewer), sheets, options, GAME.tell(battle, events, viewer)


@pytest.mark.parametrize("seed", range(10))
def test_nothing_that_a_player_gets_depends_on_a_weakness_not_yet_struck(seed):
    """The player has c0, and is a proxy for c1."""
    chance, dice, battle = skirmishes.start(seed)
    for _ in range(40):
        if battle.winner:
            break
        events, bare = GAME.apply(battle, skirmishes.random_move(chance, battle), DM, dice), reloaded(GAME, battle)
        for id in bare.cast.keys() - {"c0"}:
            struck = tuple(each for each in bare.cast[id].weaknesses if each.id in bare.fighters[id].struck)
            bare.cast[id] = msgspec.structs.replace(bare.cast[id], weaknesses=struck)
        assert seen_by_a_player(bare, events) == seen_by_a_player(battle, events)


@pytest.mark.parametrize("seed", range(4))
def test_an_encounter_of_random_legal_moves_comes_to_an_end(seed):
    chance, dice, battle = skirmishes.start(seed, MAPS[0])
    for fighter in battle.active:
        fighter.sp, fighter.wp = min(fighter.sp, 12), min(fighter.wp, 12)
    for _ in range(3000):
        if not battle.winner:
            GAME.apply(battle, skirmishes.random_move(chance, battle), DM, dice)
    assert battle.winner
