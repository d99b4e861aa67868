from quests.per_game import GameQuests


class ZurpgQuests(GameQuests):
    pass
