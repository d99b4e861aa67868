from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from characters.models import Character, Entry
from rules.games import DEFAULT_GAME, game_choices
from rules.rewards import HEART_CONTAINERS
from tables.models import Table

# A session that nobody has opened is still "next" for as long as it would have lasted (Q1).
SESSION_LENGTH = timedelta(hours=3)


class Status(models.TextChoices):
    POSTED = "posted", "Gathering a party"
    RUNNING = "running", "Under way"
    FINISHED = "finished", "Finished"
    ABANDONED = "abandoned", "Abandoned"


class QuestQuerySet(models.QuerySet["Quest"]):
    def unfinished(self) -> Self:
        return self.filter(status__in=[Status.POSTED, Status.RUNNING])

    def ended(self) -> Self:
        return self.filter(status__in=[Status.FINISHED, Status.ABANDONED])

    def recruiting(self) -> Self:
        return self.unfinished().alias(taken=Count("members", distinct=True)).filter(taken__lt=F("party_size"))

    def of(self, user: User) -> Self:
        return self.filter(table__in=user.seats.values("table"))

    def for_board(self) -> Self:
        next_date = Session.objects.coming().filter(quest=OuterRef("pk")).values("starts_at")[:1]
        return (
            self.select_related("dm", "table")
            .annotate(seats_left=F("party_size") - Count("members", distinct=True), next_date=Subquery(next_date))
            .order_by(F("next_date").asc(nulls_last=True), "-id")
        )

    def hand_unclaimed_to(self, dm: User) -> None:
        for quest in self.filter(dm=None):
            quest.pass_to(dm)


class Quest(models.Model):
    game = models.CharField(max_length=20, choices=game_choices, default=DEFAULT_GAME)
    title = models.CharField(max_length=120)
    story = models.TextField()
    # Empty only for the sample world, when it is loaded before the site has an owner.
    dm = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    table = models.OneToOneField(Table, models.PROTECT, related_name="quest")
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.POSTED)
    length = models.PositiveSmallIntegerField(default=3)
    party_size = models.PositiveSmallIntegerField(default=4)
    rupees = models.PositiveIntegerField(default=400)
    heart_containers = models.PositiveSmallIntegerField(default=1)
    # Names a sample quest, or the form that posted it, so that neither can post it twice.
    key = models.CharField(max_length=80, unique=True)
    # Who left in mid-quest or was taken out. They need the DM's leave to return, or leaving would be a free rest.
    departed = models.ManyToManyField(User, related_name="+")
    posted_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    objects = QuestQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(heart_containers__in=list(HEART_CONTAINERS)), name="one_to_three_hearts"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("quest", args=[self.pk])

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)

    def pass_to(self, dm: User) -> None:
        self.dm = dm
        self.save(update_fields=["dm"])
        self.table.seats.filter(is_dm=True, character=None).delete()
        self.table.seats.update(is_dm=False)
        self.table.seats.update_or_create(user=dm, defaults={"is_dm": True})

    def party(self) -> list[Character]:
        """In the order of joining."""
        return list(Character.objects.filter(memberships__quest=self).order_by("memberships__id").with_sheets())


class Member(models.Model):
    quest = models.ForeignKey(Quest, models.CASCADE, related_name="members")
    player = models.ForeignKey(User, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["quest", "player"], name="one_character_a_player")]

    def __str__(self) -> str:
        return f"{self.character} in {self.quest}"


class SessionQuerySet(models.QuerySet["Session"]):
    def planned(self) -> Self:
        return self.filter(opened_at=None).order_by("starts_at")

    def coming(self) -> Self:
        return self.planned().filter(starts_at__gt=timezone.now() - SESSION_LENGTH)

    def open(self) -> Self:
        return self.filter(opened_at__isnull=False, closed_at=None)


class Session(models.Model):
    """An evening of play: a stretch of the table's log."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="sessions")
    starts_at = models.DateTimeField()
    number = models.PositiveSmallIntegerField(null=True)  # given when it opens
    opened_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    first_line = models.PositiveIntegerField(null=True)
    last_line = models.PositiveIntegerField(null=True)

    objects = SessionQuerySet.as_manager()

    class Meta:
        ordering = [F("number").asc(nulls_last=True), "starts_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["quest"],
                condition=Q(opened_at__isnull=False, closed_at=None),
                name="one_open_session",
            ),
            models.UniqueConstraint(
                fields=["quest", "starts_at"], condition=Q(opened_at=None), name="planned_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}" if self.number else "Planned session"


class Encounter(models.Model):
    """A battle that the DM has prepared. Only the DM sees it."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="encounters")
    title = models.CharField(max_length=120)
    notes = models.TextField(blank=True)
    session = models.PositiveSmallIntegerField(null=True)
    fought = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    def foes(self) -> list[Entry]:
        return [group.enemy for group in self.groups.all() for _ in range(group.count)]


class FoeGroup(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="groups")
    enemy = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    count = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.count} × {self.enemy}"
