"""What each game supplies for quests and the table between battles."""


class GameQuests:
    """A game subclasses this. Whatever has a default is optional."""


GAME_QUESTS: dict[str, GameQuests] = {}  # by the game's key; see `games.package`
