"""Any stored step can be told and drawn, whoever has joined, been summoned or been undone since."""

import pytest

from rules.game import Entrant, Viewer
from rules.refusal import Refusal
from rules.zurpg.sheets.sheet import enemy_sheet
from tests.rules import random_battles as battles
from tests.rules.duel import action
from tests.rules.random_battles import DM, ENEMIES, GAME

SPLIT = action("Split", targets="self", speed="any_time", limit={"per": "round"}, effects=[{"do": "summon"}])


@pytest.mark.parametrize("seed", range(6))
def test_every_step_of_a_battle_with_latecomers_and_rewinds_can_be_read(seed):
    chance, dice, battle, events = battles.start(seed, SPLIT)
    steps = [(GAME.save(battle).state, events)]
    for n in range(40):
        if n % 7 == 6 or battle.winner:
            battle, events = GAME.load(GAME.as_it_was(GAME.save(battle), chance.choice(steps[:-1])[0])), []
        elif n % 5 == 0:
            _, events = GAME.join(
                battle, [Entrant("", "foes", enemy_sheet(chance.choice(ENEMIES)), veiled=n > 9)], dice
            )
        else:
            try:
                events = GAME.apply(
                    battle, chance.choice([battles.random_move, battles.any_command])(chance, battle), DM, dice
                )
            except Refusal:
                continue
        steps.append((GAME.save(battle).state, events))
    now = GAME.save(battle)
    assert set(battle.cast) > set(battle.fighters)
    for state, events in steps:
        then = GAME.load(GAME.as_it_was(now, state))
        for viewer in (DM, Viewer()):
            assert GAME.tell(then, events, viewer) == GAME.tell(battle, events, viewer)
            assert {each.id for each in GAME.view(then, viewer).order} == set(then.fighters)
            assert {id for id in then.cast if GAME.inspect(then, id, viewer)} == set(then.fighters)
