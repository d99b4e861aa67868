"""What Snowballs gives the site."""

from characters.per_game import GameCharacters
from games.package import GamePackage
from tests.toy_game.rules.content import USUAL_WARMTH, Sheet
from tests.toy_game.rules.game import Snowballs


class SnowballsCharacters(GameCharacters):
    def sheet(self, character, possessions):
        return Sheet(character.name, character.build_data.get("warmth", USUAL_WARMTH), character.own_look)


GAME = GamePackage(Snowballs(), SnowballsCharacters())
