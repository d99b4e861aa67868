from characters.per_game import GameCharacters


class SkirmishCharacters(GameCharacters):
    pass
