"""These models hold a table, its seats, and the numbered lines of its log."""

from functools import cached_property
from operator import attrgetter

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from characters.models import Character
from storage.columns import DataField

THE_DM = "dm"  # in a line's audience: whoever is the DM when it is read
APART = "apart"  # in a line's audience: it is for one group of a split party
SPOKEN = ("say", "act", "aside", "narration", "voice")  # kinds of line
TYPED = (*SPOKEN, "roll")
STEP = "battle"  # the kind of line that stands for a step of a battle
Audience = list[int | str] | None


def hears(seat: "Seat", audience: Audience) -> bool:
    return audience is None or seat.user_id in audience or (seat.is_dm and THE_DM in audience)


class Table(models.Model):
    """Stands for a live room with one numbered log."""

    kind = models.CharField(max_length=20, default="quest")  # a key of the setting TABLE_PANEL_PROVIDERS
    in_play = models.BooleanField(default=False)  # a session is open
    closed = models.BooleanField(default=False)  # it can only be read
    last_number = models.PositiveIntegerField(default=0)
    # The line at which the panels last changed. Chat leaves it, so chat redraws nothing.
    stage_number = models.PositiveIntegerField(default=0)
    # The last of those that was no step of a battle. Steps leave the heading, the people and the quest's tools.
    frame_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @cached_property
    def seated(self) -> dict[int, "Seat"]:
        """Returns the seats with their users, by the user's id, as they were when this was first asked."""
        seats = self.seats.select_related("user").order_by()  # the ORM is slower to sort a few
        return {seat.user_id: seat for seat in sorted(seats, key=attrgetter("pk"))}

    @property
    def has_a_dm(self) -> bool:
        return any(seat.is_dm for seat in self.seated.values())


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.CASCADE, related_name="seats")
    is_dm = models.BooleanField(default=False)
    watching = models.BooleanField(default=False)  # a spectator
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    answers = DataField(default=dict)  # standing answers to a battle's questions, by kind

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.user} at {self.table}"

    @property
    def voice(self) -> str:
        return self.character.name if self.character and not self.is_dm else self.user.username


class Line(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="lines")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    data = DataField(default=dict)
    audience = DataField(null=True)  # user ids, and THE_DM; none means everyone at the table
    # The line at which this one last came to read differently, as when a rewind struck it through.
    revised_at = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["table", "revised_at"], condition=Q(revised_at__isnull=False), name="revised")
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="lines_are_numbered"),
        ]

    def __str__(self) -> str:
        return f"{self.table}, line {self.number}"

    def is_for(self, seat: Seat) -> bool:
        return hears(seat, self.audience)
