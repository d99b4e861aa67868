"""These models hold wanted posters, and the claims to their prices."""

from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Prefetch, Q
from django.urls import reverse

from accounts.models import User
from characters.models import Character
from rules.looks import Look, figure_named
from storage.search import FoldedField
from ui.art.catalogue import drawings

PLAIN_OUTLAW = "bandit"


class PosterQuerySet(models.QuerySet["Poster"]):
    def pinned(self) -> Self:
        return self.filter(ended="")

    def with_looks(self) -> Self:
        return self.prefetch_related(Prefetch("character", Character.objects.with_sheets()))

    def claimed_before(self, dm: User) -> Self:
        """Returns the posters with a claim for this DM to judge: their own, and any whose own DM cannot."""
        claims, posters = Hunt.objects.waiting().filter(poster=OuterRef("pk")), self.pinned()
        if not dm.is_only_dm:
            claims, posters = claims.exclude(hunter__owner=dm), posters.exclude(character__owner=dm)
        is_orphaned = Q(poster__dm=None) | ~Q(poster__dm__in=User.objects.dms())
        is_their_own = Q(hunter__owner=F("poster__dm")) | Q(poster__character__owner=F("poster__dm"))
        return posters.filter(Exists(claims.filter(Q(poster__dm=dm) | is_orphaned | is_their_own)))


class Poster(models.Model):
    """Holds a price on an NPC, or on a player's character (Q7)."""

    name = models.CharField(max_length=80)
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    figure = models.CharField(max_length=40, blank=True)
    picture = models.CharField(max_length=60, blank=True)  # a file in the uploads
    story = models.TextField()
    folded_text = FoldedField(["name", "story"])
    rupees = models.PositiveIntegerField()
    dm = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # empty in the sample world
    ended = models.CharField(max_length=10, blank=True, choices=[("paid", "Paid"), ("withdrawn", "Taken down")])
    key = models.CharField(max_length=80, blank=True)  # names one of the sample world

    objects = PosterQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.character.name if self.character else self.name

    def get_absolute_url(self) -> str:
        return reverse("poster", args=[self.pk])

    @property
    def look(self) -> Look:
        """Returns the face on the poster. Fetch a list of posters `with_looks` for this."""
        if self.character:
            return self.character.look
        named = {name: key for key, each in drawings("figures").items() for name in (key, each.name)}
        return Look(self.figure or figure_named(self.name, named) or PLAIN_OUTLAW, picture=self.picture)


class HuntQuerySet(models.QuerySet["Hunt"]):
    def waiting(self) -> Self:
        return self.filter(paid=None)

    def paid(self) -> Self:
        return self.exclude(paid=None)


class Hunt(models.Model):
    """Holds a hunter's claim to a price, or the share of it that they have had for clearing its lair."""

    poster = models.ForeignKey(Poster, models.CASCADE, related_name="hunts")
    hunter = models.ForeignKey(Character, models.PROTECT, related_name="+")
    account = models.TextField()
    paid = models.PositiveIntegerField(null=True)

    objects = HuntQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["poster", "hunter"], name="one_claim_a_hunter")]

    def __str__(self) -> str:
        return f"{self.hunter} after {self.poster}"
