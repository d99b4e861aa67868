from compendium.per_game import GameCompendium


class SkirmishCompendium(GameCompendium):
    pass
