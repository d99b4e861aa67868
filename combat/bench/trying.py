"""Picks the foes that a sheet is tried against."""

from collections.abc import Sequence
from typing import Any

from rules.game import FOES, PARTY, Entrant, Game
from rules.simulation import Matchup


def gauntlet(game: Game[Any, Any, Any]) -> list[list[Any]]:
    """Returns groups of foes: each built-in enemy that is no boss, alone, beside another, and beside two."""
    rules = game.content
    enemies = [each for each in rules.built_in().values() if rules.kind_of(each) == "enemy"]
    foes = [rules.enemy_sheet(each) for each in enemies if not rules.is_boss(each)]
    groups = []
    for place, foe in enumerate(foes):
        second, third = foes[(place - 3) % len(foes)], foes[(place - 7) % len(foes)]
        groups += [[foe], [foe, second], [foe, second, third]]
    return groups


def alone_against(game: Game[Any, Any, Any], sheet: Any, groups: Sequence[Sequence[Any]]) -> list[Matchup]:
    return [
        Matchup(game, [Entrant("c1", PARTY, sheet), *(Entrant("", FOES, foe) for foe in group)])
        for group in groups
    ]
