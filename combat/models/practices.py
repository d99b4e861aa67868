"""These models hold a practice, and who is asked to it."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from combat.models.battles import Battle
from compendium.models import Entry
from rules.games import game_choices
from storage.columns import DataField
from tables.models import Line, Table


class PracticeQuerySet(models.QuerySet["Practice"]):
    def solitary(self) -> Self:
        """Returns the practices in which nobody but the host has a part, or ever had."""
        friends = Sparrer.objects.filter(practice=OuterRef("pk"), sheet__isnull=False).exclude(
            user=OuterRef("host")
        )
        lines = Line.objects.filter(table=OuterRef("table"), author__isnull=False).exclude(author=OuterRef("host"))
        return self.filter(~Exists(friends), ~Exists(lines))

    def unanswered_by(self, user: User) -> Self:
        return self.filter(sparrers__user=user, sparrers__sheet__isnull=True, host__is_active=True)

    def waiting_for(self, user: User) -> Self:
        """Returns the practices that wait for the user to move, or to start them.

        One that they left off alone stops waiting after a day.
        """
        friends = Sparrer.objects.filter(practice=OuterRef("pk"), sheet__isnull=False).exclude(user=user)
        battles = Battle.objects.filter(table=OuterRef("table"))
        theirs = battles.waiting_for(user)
        in_company = Q(Exists(friends), Exists(theirs) | Q(~Exists(battles), host=user))
        is_recent = Exists(theirs.filter(moved_at__gt=timezone.now() - timedelta(days=1)))
        return self.filter(in_company | is_recent, sparrers__user=user)


class Practice(models.Model):
    """Holds a practice, which is a table with no DM and nothing at stake."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="practice")
    host = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20, choices=game_choices)
    title = models.TextField()
    foes = DataField(default=list)  # their sheets
    map = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    scenery = models.CharField(max_length=40, blank=True)
    is_lesson = models.BooleanField(default=False)

    objects = PracticeQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])


class Sparrer(models.Model):
    """Stands for someone who is asked to a practice.

    They have accepted once they have a sheet, which is a copy.
    """

    practice = models.ForeignKey(Practice, models.CASCADE, related_name="sparrers")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    side = models.CharField(max_length=10)
    sheet = DataField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["practice", "user"], name="one_sparrer_a_user")]

    def __str__(self) -> str:
        return str(self.user)
