"""These models hold where the party is, and what waits for it there."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from characters.models import Character
from characters.models.sheets import CharacterQuerySet
from compendium.models import Entry
from quests.models.postings import Quest
from quests.models.preparation import Prepared
from storage.columns import DataField


class Room(models.Model):
    """Stands for somewhere that heroes have been. A quest starts in one with no title."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="rooms")
    prepared = models.OneToOneField(Prepared, models.SET_NULL, null=True, related_name="+")
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    picture = models.CharField(max_length=60, blank=True)
    scenery = models.CharField(max_length=40, blank=True)  # blank for the quest's
    shown_at = models.PositiveIntegerField(null=True)  # the line of the latest arrival, which has the picture
    is_scene = models.BooleanField(default=False)  # the DM's tools act on whoever is here
    ways = DataField(default=list)  # the sides of a split that is being chosen (Q6)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["quest"], condition=Q(is_scene=True), name="one_scene")]

    def __str__(self) -> str:
        return self.title or "Where the quest began"

    @property
    def people(self) -> CharacterQuerySet:
        return Character.objects.filter(memberships__room=self).order_by("memberships__id")

    def heroes(self) -> list[Character]:
        return list(self.people.with_sheets())


class Member(models.Model):
    quest = models.ForeignKey(Quest, models.CASCADE, related_name="members")
    player = models.ForeignKey(User, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="memberships")
    room = models.ForeignKey(Room, models.RESTRICT, related_name="members")
    way = models.TextField(blank=True)  # which of the room's ways they have picked
    issued = models.ManyToManyField(Entry, related_name="+")  # so that what is used up is not lent again

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["quest", "player"], name="one_character_a_player")]

    def __str__(self) -> str:
        return f"{self.character} in {self.quest}"


class Loot(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="loot")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.entry.name


class AskedCheck(models.Model):
    """Holds a roll that the DM has asked a hero for, in a game that has checks. Only that game reads its terms."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="checks")
    terms = DataField()
    private = models.BooleanField(default=False)  # between its player and the DM
    prize = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")  # what a Steal is after
    rolled = models.BooleanField(default=False)
    fruitless = models.TextField(blank=True)  # names a search that found nothing (X5)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A check for {self.member}"
