"""Defines what a game gives the site. A game's `game.py` has one of these, named GAME."""

from dataclasses import dataclass, field
from typing import Any

from characters.per_game import GAME_CHARACTERS, GameCharacters
from combat.per_game import GAME_BATTLES, GameBattles
from compendium.per_game import GAME_COMPENDIUMS, GameCompendium
from quests.per_game import GAME_QUESTS, GameQuests
from rules.game import Game
from rules.games import GAMES


@dataclass(frozen=True)
class GamePackage:
    rules: Game[Any, Any, Any]
    characters: GameCharacters
    compendium: GameCompendium = field(default_factory=GameCompendium)
    battles: GameBattles = field(default_factory=GameBattles)
    quests: GameQuests = field(default_factory=GameQuests)

    def install(self) -> None:
        """Registers the game's rules and parts, so that each app finds its own by the game's key."""
        key = self.rules.key
        GAMES[key] = self.rules
        GAME_COMPENDIUMS[key] = self.compendium
        GAME_CHARACTERS[key] = self.characters
        GAME_BATTLES[key] = self.battles
        GAME_QUESTS[key] = self.quests
