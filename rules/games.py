"""The games that can be played, by key."""

from typing import Any

from rules.camp import Camp
from rules.game import Game
from rules.skirmish.camp import SkirmishCamp
from rules.skirmish.game import Skirmish
from rules.zurpg.exploring.camp import ZurpgCamp
from rules.zurpg.game import Zurpg

ZURPG, SKIRMISH = Zurpg.key, Skirmish.key
GAMES: dict[str, Game[Any, Any, Any]] = {ZURPG: Zurpg(), SKIRMISH: Skirmish()}
CAMPS: dict[str, Camp] = {ZURPG: ZurpgCamp(), SKIRMISH: SkirmishCamp()}
DEFAULT_GAME = ZURPG


def game_choices() -> list[tuple[str, str]]:
    return [(key, game.name) for key, game in GAMES.items()]
