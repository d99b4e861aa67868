"""Lists the games that can be played. `games.package` fills the registry when the site starts."""

from typing import Any

from rules.cards import Content
from rules.game import Game

GAMES: dict[str, Game[Any, Any, Any]] = {}  # by key, in the order of the setting


def default_game() -> str:
    """Returns the key of the first game, which is what an address without `?game=` means."""
    return next(iter(GAMES))


def game_choices() -> list[tuple[str, str]]:
    return [(key, game.name) for key, game in GAMES.items()]


def game_of(content: Content) -> Game[Any, Any, Any]:
    """Returns the game that this piece of content belongs to."""
    return game_with(type(content))


def game_with(shape: type) -> Game[Any, Any, Any]:
    """Returns the game that has this type of content."""
    for game in GAMES.values():
        if shape in game.content.types:
            return game
    raise TypeError(f"No installed game has content of the type {shape.__name__}")
