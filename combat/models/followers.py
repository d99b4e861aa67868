"""These models hold creatures that outlast a battle."""

import msgspec
from django.db import models

from characters.models import Character, Possession
from combat.models.battles import Battle
from rules.game import PARTY, Aftermath, Entrant
from rules.games import GAMES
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
    """Holds a creature that follows a hero from battle to battle, played by the hero's player (Q8).

    A companion is a ready-made hero who fills an empty seat in the same way (V19).
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="recruits")
    leader = models.ForeignKey(Character, models.CASCADE, related_name="recruits")
    name = models.TextField()
    sheet = DataField()
    condition = DataField(default=dict)
    is_companion = models.BooleanField(default=False)
    on_autopilot = models.BooleanField(default=False)  # as each battle begins

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def fighter(self) -> str:
        return f"r{self.pk}"

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.fighter, PARTY, GAMES[self.leader.game].load_sheet(self.sheet), self.condition)

    def carry(self, left: Aftermath) -> None:
        """Saves what a battle, or something done between battles, has left it with."""
        after = GAMES[self.leader.game].camp.after(self.entrant, left)
        self.sheet, self.condition = msgspec.to_builtins(after.sheet), after.condition
        self.save(update_fields=["sheet", "condition"])
