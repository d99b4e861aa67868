from compendium.per_game import GameCompendium


class ZurpgCompendium(GameCompendium):
    pass
