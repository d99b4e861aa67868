"""What each game supplies for the compendium and its editor."""


class GameCompendium:
    """A game subclasses this. Whatever has a default is optional."""


GAME_COMPENDIUMS: dict[str, GameCompendium] = {}  # by the game's key; see `games.package`
