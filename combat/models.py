from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import F, Q

from accounts.models import User
from characters.models import Character
from rules.game import Game, Saved, Viewer
from rules.games import GAMES, game_choices
from tables.models import Line, Seat, Table


class BattleQuerySet(models.QuerySet["Battle"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def waiting_for(self, user: User) -> Self:
        return self.open().filter(combatants__fighter=F("waiting_for"), combatants__player=user)


class Battle(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="battles")
    game = models.CharField(max_length=20, choices=game_choices)
    title = models.CharField(max_length=120)
    # The fighters' sheets, copied once: later edits to the compendium do not touch a battle.
    cast = models.JSONField()
    state = models.JSONField()
    format = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=1)  # the number of the latest step
    waiting_for = models.CharField(max_length=40, blank=True)  # a fighter; blank once the battle is over
    started_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    objects = BattleQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table"], condition=Q(closed_at=None), name="one_open_battle")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def rules(self) -> Game[Any, Any, Any]:
        return GAMES[self.game]

    def load(self) -> Any:
        return self.rules.load(Saved(self.cast, self.state))

    @cached_property
    def players(self) -> dict[str, int | None]:
        return dict(self.combatants.values_list("fighter", "player"))

    def viewer(self, seat: Seat) -> Viewer:
        return Viewer(seat.is_dm, frozenset(f for f, player in self.players.items() if player == seat.user_id))


class Combatant(models.Model):
    """Ties a fighter to its character and to whoever plays it. The DM's foes have none."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="combatants")
    fighter = models.CharField(max_length=40)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "fighter"], name="one_combatant_a_fighter")]

    def __str__(self) -> str:
        return self.fighter


class Step(models.Model):
    """One command as it was played. The log shows what is stored here, and never runs it again."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    line = models.OneToOneField(Line, models.CASCADE, related_name="+")
    format = models.PositiveSmallIntegerField()
    command = models.JSONField(null=True)  # none for the battle's start
    dice = models.JSONField()
    events = models.JSONField()
    state = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="steps_are_numbered")]

    def __str__(self) -> str:
        return f"{self.battle}, step {self.number}"
