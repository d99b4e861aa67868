from characters.per_game import GameCharacters


class ZurpgCharacters(GameCharacters):
    pass
