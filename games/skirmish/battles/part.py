from combat.per_game import GameBattles


class SkirmishBattles(GameBattles):
    pass
