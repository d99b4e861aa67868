"""These models hold what a DM has prepared for a quest."""

from typing import Any

from django.db import models
from django.urls import reverse

from compendium.models import Entry
from quests.models.postings import Quest
from rules.looks import Look
from storage.columns import DataField


class Kind(models.TextChoices):
    NOTE = "note", "Note"
    PLACE = "place", "Place"
    HANDOUT = "handout", "Handout"
    CHECK = "check", "Check"
    CHEST = "chest", "Chest"
    ENCOUNTER = "encounter", "Encounter"


_VERBS = {"note": "Done", "place": "Go", "handout": "Show", "check": "Ask", "chest": "Open", "encounter": "Start"}
_ICONS = {
    "note": "skill",
    "place": "pin",
    "handout": "page",
    "check": "die",
    "chest": "rupee",
    "encounter": "weapon",
}


class Prepared(models.Model):
    """Holds one step of the DM's preparation. Players see none of it until it is used, and never its notes."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="prepared")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    title = models.CharField(max_length=120)
    session = models.PositiveSmallIntegerField(null=True)
    notes = models.TextField(blank=True)
    text = models.TextField(blank=True)  # what players read of a place or a handout
    picture = models.CharField(max_length=60, blank=True)  # a file in the uploads
    scenery = models.CharField(max_length=40, blank=True)  # of a place or an encounter; blank to inherit
    rupees = models.PositiveIntegerField(default=0)  # in a chest
    terms = DataField(default=dict)  # whatever else its form asks

    order = models.PositiveIntegerField()
    used_at = models.DateTimeField(null=True)  # last
    skipped = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["order", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("edit_prepared", args=[self.quest_id, self.pk])

    @property
    def verb(self) -> str:
        return _VERBS[self.kind]

    @property
    def icon(self) -> str:
        return _ICONS[self.kind]

    @property
    def opening(self) -> dict[str, Any]:
        """Returns how an encounter's battle opens, in the terms of `combat.entrants.Setting`."""
        if self.kind != Kind.ENCOUNTER:
            return {}
        battle_map = next((each for each in self.entries() if each.kind == "map"), None)
        return {**self.terms, "scenery": self.scenery, "map": battle_map}

    @property
    def looks(self) -> list[Look]:
        """Returns how an encounter's foes or a chest's items are drawn. One of each comes before any second."""
        parts = [part for part in self.parts.all() if part.entry.kind != "map"]
        firsts = sorted((part.entry.look for part in parts), key=lambda look: not look.is_boss)
        return firsts + [part.entry.look for part in parts for _ in range(part.count - 1)]

    def entries(self) -> list[Entry]:
        return [part.entry for part in self.parts.all() for _ in range(part.count)]


class Part(models.Model):
    """Holds an entry that a prepared step uses, and how many: a foe, an item in a chest, or a check's opponent."""

    prepared = models.ForeignKey(Prepared, models.CASCADE, related_name="parts")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    count = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.count} × {self.entry}" if self.count > 1 else str(self.entry)
