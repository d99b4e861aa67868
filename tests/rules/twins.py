"""Plays a battle beside a twin that is saved and loaded at every step."""

import msgspec

from rules.game import Viewer
from rules.refusal import Refusal


def reloaded(game, battle):
    saved = game.save(battle)
    return game.load(msgspec.json.decode(msgspec.json.encode(saved, order="sorted"), type=type(saved)))


def play_on_both(game, command, battle, dice, twin, twin_dice, *, is_offered):
    """Returns the twin as it now is. The two must never differ, and a refusal must change nothing."""
    dm = Viewer(dm=True)
    twin, before, thrown = reloaded(game, twin), game.save(battle), len(dice.throws)
    try:
        events = game.apply(battle, command, dm, dice)
    except Refusal as refusal:
        assert not is_offered, (command, refusal.reason)
        assert (game.save(battle), len(dice.throws)) == (before, thrown), command
        return twin
    assert game.apply(twin, game.read_command(msgspec.json.encode(command).decode()), dm, twin_dice) == events
    assert game.save(twin) == game.save(battle)
    stored = game.load_events(msgspec.json.decode(msgspec.json.encode(events)))
    assert game.tell(battle, stored, Viewer()) == game.tell(battle, events, Viewer())
    return twin
