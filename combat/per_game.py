"""What each game supplies for battles, practice and the bench."""


class GameBattles:
    """A game subclasses this. Whatever has a default is optional."""


GAME_BATTLES: dict[str, GameBattles] = {}  # by the game's key; see `games.package`
