"""These models hold a quest's sessions, and who has said that they will come."""

import uuid
from datetime import timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from quests.models.postings import SESSION_LENGTH, Quest

LATENESS = timedelta(minutes=30)  # how late its DM may be (Q3)


class SessionQuerySet(models.QuerySet["Session"]):
    def planned(self) -> Self:
        return self.filter(opened_at=None, cancelled="").order_by("starts_at")

    def coming(self) -> Self:
        return self.planned().filter(starts_at__gt=timezone.now() - SESSION_LENGTH)

    def awaited(self) -> Self:
        return self.planned().filter(dm_came=False)

    def overdue(self) -> Self:
        return self.awaited().filter(starts_at__lte=timezone.now() - LATENESS)

    def played(self) -> Self:
        return self.exclude(number=None).order_by("number")

    def open(self) -> Self:
        return self.filter(opened_at__isnull=False, closed_at=None)


class Session(models.Model):
    """Stands for an evening of play, which is a stretch of the table's log."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="sessions")
    uid = models.UUIDField(default=uuid.uuid4)  # what calendars know it by
    starts_at = models.DateTimeField()
    # For a weekly session after the first: the zone in which it keeps the hour of the week before.
    repeats_in = models.CharField(max_length=64, blank=True)
    week_before = models.DateTimeField(null=True)  # when that one starts
    cancelled = models.TextField(blank=True)  # why
    dm_came = models.BooleanField(default=False)  # in time, though without opening it

    number = models.PositiveSmallIntegerField(null=True)  # given when it opens
    opened_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    first_line = models.PositiveIntegerField(null=True)
    last_line = models.PositiveIntegerField(null=True)
    recap = models.TextField(blank=True)
    recap_shared = models.BooleanField(default=False)  # until then it is the DM's draft

    objects = SessionQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at"]
        indexes = [
            models.Index(
                fields=["starts_at"], condition=Q(opened_at=None, cancelled="", dm_came=False), name="awaited"
            )
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["quest"], condition=Q(opened_at__isnull=False, closed_at=None), name="one_open_session"
            ),
            models.UniqueConstraint(
                fields=["quest", "starts_at"], condition=Q(opened_at=None, cancelled=""), name="planned_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}" if self.number else "Planned session"

    def get_absolute_url(self) -> str:
        return reverse("transcript", args=[self.quest_id, self.number])

    @property
    def stretch(self) -> tuple[int, int | None]:
        """Returns its first and last line numbers, counting what was said after it until the next session."""
        later = self.quest.sessions.filter(first_line__gt=self.first_line or 0).order_by("first_line").first()
        return self.first_line or 0, later.first_line - 1 if later and later.first_line else None

    @property
    def seconds_until_overdue(self) -> float:
        return (self.starts_at + LATENESS - timezone.now()).total_seconds()

    def move_in(self, zone: ZoneInfo) -> str:
        """Returns a warning if a change of clocks moves it from last week's hour for a reader in this zone."""
        if not self.week_before:
            return ""
        before, now = self.week_before.astimezone(zone), self.starts_at.astimezone(zone)
        if before.time() == now.time():
            return ""
        moved = f"Clocks change: for you this is {now:%H:%M}, not {before:%H:%M} like the week before."
        was, kept = (each.astimezone(ZoneInfo(self.repeats_in)) for each in (before, now))
        if was.time() != kept.time():  # its own hour is skipped on one of the two nights
            return moved
        return f"{moved} It stays {kept:%H:%M} in {self.repeats_in.rpartition('/')[2].replace('_', ' ')}."

    @property
    def move(self) -> str:
        return self.move_in(timezone.get_current_timezone())


class Answer(models.TextChoices):
    YES = "yes", "Yes"
    MAYBE = "maybe", "Maybe"
    NO = "no", "No"


class Reply(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="replies")
    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=5, choices=Answer.choices)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["session", "player"], name="one_reply_a_player")]

    def __str__(self) -> str:
        return f"{self.player}: {self.answer}"
