"""These models hold where the party is, and what waits for it there."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from characters.models import Character
from characters.models.sheets import CharacterQuerySet
from compendium.models import Entry
from quests.models.postings import Quest
from rules.adventures import model
from storage.columns import DataField


class Room(models.Model):
    """Stands for a room of the quest's adventure that heroes have been in. A quest starts with one."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="rooms")
    key = models.CharField(max_length=80)  # in the adventure; players never get it, since it may tell too much
    is_scene = models.BooleanField(default=False)  # the DM's tools act on whoever is here
    # The sides of a split that is being chosen (Q6): their words, each with its door's id or a blank.
    ways = DataField(default=dict)
    entered_from = models.CharField(max_length=80, blank=True)  # a key
    speaker = models.CharField(max_length=80, blank=True)  # the key of the person who last spoke here

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["quest"], condition=Q(is_scene=True), name="one_scene"),
            models.UniqueConstraint(fields=["quest", "key"], name="one_row_a_room"),
        ]

    def __str__(self) -> str:
        return self.content.name

    @property
    def content(self) -> model.Room:
        return self.quest.adventure.content.rooms[self.key]

    @property
    def scenery(self) -> str:
        return self.content.scenery or self.quest.adventure.content.scenery or self.quest.scenery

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
    unseen = DataField(default=list)  # the keys of rooms that only another group of a split party has been in
    proposal = DataField(null=True)  # a `Deed` that waits for the DM's word (V15), or the leader's (V18)
    is_away = models.BooleanField(default=False)  # in a job's run, the autopilot has them from battle to battle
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
    thing = models.CharField(max_length=80, blank=True)  # the id of the thing that it is the trial of
    rolled = models.BooleanField(default=False)
    fruitless = models.TextField(blank=True)  # names a search that found nothing (X5)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A check for {self.member}"


class CampStep(models.Model):
    """Records what one step between battles changed, so that the DM can undo it (V16)."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="steps")
    changes = DataField()  # see `quests.exploring.undoing`
    first_line = models.PositiveIntegerField()
    last_line = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A step of {self.quest}"


class Notebook(models.Model):
    """Holds one person's own notes on a quest. Nobody else reads them, not even its DM."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="notebooks")
    player = models.ForeignKey(User, models.CASCADE, related_name="notebooks")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["quest", "player"], name="one_notebook_a_player")]

    def __str__(self) -> str:
        return f"{self.player}'s notes on {self.quest}"
