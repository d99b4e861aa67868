"""These models hold creatures that outlast a battle."""

from django.db import models

from characters.models import Character, Possession
from combat.models.battles import Battle
from storage.columns import DataField
from tables.models import Table


class Thief(models.Model):
    """Records who has a stolen item, so that the DM can bring them into a later battle (C13)."""

    possession = models.OneToOneField(Possession, models.CASCADE, related_name="+")
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="+")  # where it was taken
    sheet = DataField()

    def __str__(self) -> str:
        return f"{self.possession.stolen_by}, who has {self.possession.character}'s {self.possession}"


class Recruit(models.Model):
    """Holds a creature that follows a hero from battle to battle, played by the hero's player (Q8)."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="recruits")
    leader = models.ForeignKey(Character, models.CASCADE, related_name="recruits")
    name = models.TextField()
    sheet = DataField()
    condition = DataField(default=dict)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def fighter(self) -> str:
        return f"r{self.pk}"
