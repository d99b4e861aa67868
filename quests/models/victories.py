"""This model holds what a sheet tells of a battle that its hero won, so that no sheet has to open a battle."""

from django.db import models

from characters.models import Character
from combat.models import Battle
from quests.models.postings import Quest
from storage.columns import DataField


class Victory(models.Model):
    """Records that a hero was on the winning side of a quest's battle, as that stood when it was closed."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="victories")
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="+")
    quest = models.ForeignKey(Quest, models.CASCADE, related_name="+")
    rounds = models.PositiveIntegerField()
    # Both are lists of `quests.renown.recording.Foe`.
    foes = DataField()  # the first few, for a picture
    bosses = DataField()
    over_a_boss = models.BooleanField()
    was_veiled = models.BooleanField()  # any foe was

    class Meta:
        indexes = [models.Index(fields=["character", "-over_a_boss", "-rounds"], name="best_first")]
        constraints = [models.UniqueConstraint(fields=["battle", "character"], name="one_victory_a_battle")]

    def __str__(self) -> str:
        return f"{self.character} won {self.battle}"
