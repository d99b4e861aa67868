from quests.per_game import GameQuests


class SkirmishQuests(GameQuests):
    pass
