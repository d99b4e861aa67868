"""What each game supplies for sheets, the builder and the approval desk."""


class GameCharacters:
    """A game subclasses this. Whatever has a default is optional."""


GAME_CHARACTERS: dict[str, GameCharacters] = {}  # by the game's key; see `games.package`
