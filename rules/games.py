"""The games that can be played, by key."""

from typing import Any

from rules.game import Game
from rules.zurpg.game import Zurpg

GAMES: dict[str, Game[Any, Any, Any]] = {Zurpg.key: Zurpg()}
DEFAULT_GAME = Zurpg.key


def game_choices() -> list[tuple[str, str]]:
    return [(key, game.name) for key, game in GAMES.items()]
