from combat.per_game import GameBattles


class ZurpgBattles(GameBattles):
    pass
