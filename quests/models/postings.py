"""These models hold a quest, and those who have asked for a seat in it."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Count, F, Min, OuterRef, Prefetch, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts.models import User, new_token
from adventures.models import Adventure
from characters.models import Character
from compendium.models import Entry
from rules.games import default_game, game_choices
from rules.looks import Look
from rules.rewards import HEART_CONTAINERS
from storage.columns import DataField
from storage.search import FoldedField
from tables.models import Line, Table

# A session that nobody has opened is still "next" for as long as it would have lasted (Q1).
SESSION_LENGTH = timedelta(hours=3)
STALLED_AFTER = timedelta(days=3)  # with no line at a run's table


class Status(models.TextChoices):
    POSTED = "posted", "Gathering a party"
    RUNNING = "running", "Under way"
    FINISHED = "finished", "Finished"
    ABANDONED = "abandoned", "Abandoned"


class Difficulty(models.TextChoices):
    EASY = "easy", "Easy"
    FAIR = "fair", "Fair"
    HARD = "hard", "Hard"
    DEADLY = "deadly", "Deadly"


class Admission(models.TextChoices):
    OPEN = "open", "Anyone, until the first session"
    ASK = "ask", "Whoever the DM accepts"
    INVITED = "invited", "Only by invitation; not on the board"


class QuestQuerySet(models.QuerySet["Quest"]):
    def unfinished(self) -> Self:
        return self.filter(status__in=[Status.POSTED, Status.RUNNING])

    def ended(self) -> Self:
        return self.filter(status__in=[Status.FINISHED, Status.ABANDONED])

    def listed(self) -> Self:
        return self.exclude(admission=Admission.INVITED)

    def posted_by_dms(self) -> Self:
        """Leaves out the runs of standing jobs."""
        return self.filter(job=None)

    def _with_last_line(self) -> Self:
        latest = Line.objects.filter(table=OuterRef("table")).order_by("-number").values("at")[:1]
        return self.unfinished().alias(last_line_at=Subquery(latest))

    def lively(self) -> Self:
        return self._with_last_line().filter(last_line_at__gt=timezone.now() - STALLED_AFTER)

    def stalled(self) -> Self:
        return self._with_last_line().filter(last_line_at__lte=timezone.now() - STALLED_AFTER)

    def without_a_dm(self) -> Self:
        """Returns the unfinished quests whose DM is banned. They wait for the owner to take them over."""
        return self.unfinished().filter(dm__is_active=False)

    def on_the_board(self) -> Self:
        return self.unfinished().exclude(dm__is_active=False)

    def recruiting(self) -> Self:
        return self.on_the_board().alias(taken=Count("members", distinct=True)).filter(taken__lt=F("party_size"))

    def chronicled(self) -> Self:
        """Returns the ended quests that changed the world, the latest first (Q9)."""
        return self.ended().exclude(outcome="").order_by("-ended_at")

    def of(self, user: User) -> Self:
        return self.filter(table__in=user.seats.values("table"))

    def with_parties(self) -> Self:
        heroes = Character.objects.defer("imported_from").select_related("race")
        return self.prefetch_related(Prefetch("members__character", heroes))

    def for_board(self) -> Self:
        """Returns the quests with all that their notices show."""
        return self.with_seats_and_dates().with_parties()

    def with_seats_and_dates(self) -> Self:
        coming = Q(
            sessions__opened_at=None,
            sessions__cancelled="",
            sessions__starts_at__gt=timezone.now() - SESSION_LENGTH,
        )
        return (
            self.select_related("dm", "table", "job", "run__poster")
            .annotate(
                seats_left=F("party_size") - Count("members", distinct=True),
                next_date=Min("sessions__starts_at", filter=coming),
            )
            .order_by(F("next_date").asc(nulls_last=True), "-id")
        )

    def hand_unclaimed_to(self, dm: User) -> None:
        for quest in self.filter(dm=None, job=None):
            quest.pass_to(dm)


class Quest(models.Model):
    game = models.CharField(max_length=20, choices=game_choices, default=default_game)
    title = models.CharField(max_length=120)
    scenery = models.CharField(max_length=40, blank=True)  # wherever a room has none of its own
    story = models.TextField()
    client = models.CharField(max_length=80, blank=True)
    place = models.CharField(max_length=80, blank=True)
    folded_name = FoldedField(["title"])
    folded_text = FoldedField(["title", "story", "client", "place"])
    difficulty = models.CharField(max_length=10, choices=Difficulty.choices, default=Difficulty.FAIR)
    follows = models.ManyToManyField("self", symmetrical=False, related_name="sequels")  # in the chronicle (Q9)
    job = models.ForeignKey("quests.Job", models.PROTECT, null=True, related_name="quests")  # if it is a `Run`
    # Empty for a job's run, where a DM who steps in has only a seat, and for a sample world with no owner.
    dm = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    table = models.OneToOneField(Table, models.PROTECT, related_name="quest")
    adventure = models.OneToOneField(Adventure, models.PROTECT, related_name="quest")  # its own copy (V17)
    progress = DataField(default=dict)  # through it; see `rules.adventures.play.Progress`
    answers_itself = models.BooleanField(default=False)  # the DM lets the adventure answer the players (V15)
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.POSTED)
    length = models.PositiveSmallIntegerField(default=3)
    party_size = models.PositiveSmallIntegerField(default=4)
    issued = models.ManyToManyField(Entry, related_name="+")  # lent to each hero
    # Rewards. Each game pays those that are its own; see `quests.per_game`.
    rupees = models.PositiveIntegerField(default=400)
    heart_containers = models.PositiveSmallIntegerField(default=1)
    advancement_points = models.PositiveSmallIntegerField(default=0)
    prizes = models.ManyToManyField(Entry, related_name="+")  # one of each, for the party

    admission = models.CharField(max_length=10, choices=Admission.choices, default=Admission.OPEN)
    invitation = models.CharField(max_length=30, unique=True, default=new_token)
    splits = models.BooleanField(default=True)  # whether the party may split up (Q6)
    spectators = models.BooleanField(default=False)
    shown_out = models.ManyToManyField(User, related_name="+")  # spectators, until spectators are next allowed
    min_weaknesses = models.PositiveSmallIntegerField(default=0)  # that a character needs to join (S6)
    # Who left in mid-quest or was taken out. They need the DM's leave to return, or leaving would be a free rest.
    departed = models.ManyToManyField(User, related_name="+")

    outcome = models.TextField(blank=True)  # how it changed the world; blank if it was isolated (Q9)
    key = models.CharField(max_length=80, blank=True)  # names one of the sample world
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

    @property
    def has_begun(self) -> bool:
        """Says whether the party has been told its first room."""
        return self.status == Status.RUNNING or (self.has_ended and self.sessions.played().exists())

    @property
    def runs_itself(self) -> bool:
        """Says whether it is a job's run that no DM is answering for (V18)."""
        return bool(self.job_id) and self.answers_itself

    @property
    def is_listed(self) -> bool:
        return self.admission != Admission.INVITED

    @property
    def has_a_dm(self) -> bool:
        """Says whether its DM is active.

        A sample quest that waits for the site's first owner counts as having one.
        """
        return self.dm is None or self.dm.is_active

    def admits_unasked(self, player: User, is_invited: bool) -> bool:
        """Says whether the player may join without the DM having to accept them."""
        is_open = self.admission == Admission.OPEN and (self.status == Status.POSTED or bool(self.job_id))
        return player == self.dm or ((is_invited or is_open) and not self.departed.contains(player))

    @property
    def public_title(self) -> str:
        """Returns the title for sheets and ledgers, which everyone may read, so a private quest goes unnamed."""
        return self.title if self.is_listed or self.job_id else "a private quest"

    def pass_to(self, dm: User) -> None:
        self.dm = dm
        self.save(update_fields=["dm"])
        Adventure.objects.filter(pk=self.adventure_id).update(owner=dm)
        self.table.seats.filter(is_dm=True, character=None).delete()
        self.table.seats.update(is_dm=False)
        self.table.seats.update_or_create(user=dm, defaults={"is_dm": True, "watching": False})
        self.applications.filter(player=dm).delete()

    def party(self) -> list[Character]:
        """Returns the party's characters, in the order in which they joined."""
        return list(Character.objects.filter(memberships__quest=self).order_by("memberships__id").with_sheets())

    @property
    def party_looks(self) -> list[Look]:
        """Returns the party's figures, with no sheets and so no weapons. Fetch a list `with_parties` for it."""
        return [member.character.own_look for member in self.members.all()]

    @property
    def is_recruiting(self) -> bool:
        return not self.has_ended and self.members.count() < self.party_size

    def players(self) -> list[User]:
        return [member.player for member in self.members.select_related("player")]


class Application(models.Model):
    """Records someone who wants a seat. Once accepted, they are on the waiting list."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="applications")
    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    had_a_seat = models.BooleanField(default=False)  # the party set out while they were on another quest

    class Meta:
        ordering = ["-had_a_seat", "id"]
        constraints = [models.UniqueConstraint(fields=["quest", "player"], name="one_application_a_player")]

    def __str__(self) -> str:
        return f"{self.character} for {self.quest}"
