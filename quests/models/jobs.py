"""These models hold a standing job, the parties' runs of it, and whom it has paid (V18 to V22)."""

from typing import Self, cast

from django.db import models
from django.db.models import Case, Q, When
from django.urls import reverse

from accounts.models import User
from adventures.models import Adventure
from characters.models import Character, Currency
from combat.payouts import in_words
from quests.models.posters import Poster
from quests.models.postings import Difficulty, Quest
from rules.games import game_choices
from storage.columns import DataField
from storage.search import FoldedField


class JobQuerySet(models.QuerySet["Job"]):
    def in_good_standing(self) -> Self:
        """Leaves out those whose author is banned."""
        return self.filter(Q(author=None) | Q(author__is_active=True) | Q(author__is_deleted=True))

    def open(self) -> Self:
        is_up = Q(is_withdrawn=False, is_barred=False, is_erased=False)
        return self.in_good_standing().filter(is_up, Q(poster=None) | Q(poster__ended=""))

    def on_the_board(self) -> Self:
        """Returns those with a notice of their own: the site's in their order, and then the newest first."""
        place_among_the_sites = Case(When(~Q(key=""), then="id")).asc(nulls_last=True)
        return self.open().filter(poster=None, day=None).order_by(place_among_the_sites, "-id")


class Job(models.Model):
    """Holds an adventure that is published to run with no DM, for any number of parties."""

    game = models.CharField(max_length=20, choices=game_choices)
    # A copy that nobody edits, so what passed the checker is what parties play.
    adventure = models.OneToOneField(Adventure, models.PROTECT, related_name="+")
    source = models.OneToOneField(Adventure, models.SET_NULL, null=True, related_name="job")  # in the library
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="jobs")  # none for the site's own
    title = models.CharField(max_length=120)
    story = models.TextField(blank=True)
    client = models.CharField(max_length=80, blank=True)
    place = models.CharField(max_length=80, blank=True)
    scenery = models.CharField(max_length=40, blank=True)
    folded_text = FoldedField(["title", "story", "client", "place"])
    difficulty = models.CharField(max_length=10, choices=Difficulty.choices, default=Difficulty.FAIR)
    party_size = models.PositiveSmallIntegerField(default=4)
    reward = DataField(default=dict)  # for each hero, by currency
    poster = models.OneToOneField(Poster, models.SET_NULL, null=True, related_name="lair")
    day = models.DateField(null=True, unique=True)  # only a day's dungeon has one
    key = models.CharField(max_length=80, blank=True)  # only what comes with the site has one
    is_withdrawn = models.BooleanField(default=False)  # by its author, or by a release that has dropped it
    is_barred = models.BooleanField(default=False)  # withdrawn by the site's owner, which its author cannot undo
    is_erased = models.BooleanField(default=False)  # its author has deleted their account, and their words
    published_at = models.DateTimeField(auto_now_add=True)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def rewards(self) -> list[tuple[str, int, str]]:
        """Returns each currency of the reward, with its amount, and the two in words."""
        amounts = ((name, self.reward.get(name, 0)) for name in Currency.values)
        return [(name, amount, in_words(name, amount)) for name, amount in amounts if amount]

    @property
    def pays_finds(self) -> bool:
        """Says whether heroes keep what they find. A day's dungeon pays only its reward."""
        return self.day is None


class Run(models.Model):
    """Holds what a quest has besides when it is one party's go at a job."""

    quest = models.OneToOneField(Quest, models.CASCADE, related_name="run")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    leader = models.ForeignKey(User, models.PROTECT, related_name="+")
    has_companions = models.BooleanField(default=True)  # they fill the empty seats
    dms = models.ManyToManyField(User, related_name="+")  # who have stepped in, and so may bring no hero
    # Whose lair the job was when the party set out. They are paid this price, whatever becomes of the lair.
    poster = models.ForeignKey(Poster, models.SET_NULL, null=True, related_name="+")
    called_at = models.DateTimeField(null=True)  # while the party waits for a DM

    # What has been found reaches the sheets only when the job is cleared. Both go by currency.
    purse = DataField(default=dict)  # to be split
    for_each = DataField(default=dict)
    banked = models.PositiveIntegerField(default=0)  # the purse's Rupees at the last rest

    falls = DataField(default=list)  # the key of the room of each wipe
    rounds = models.PositiveIntegerField(default=0)  # of all its battles
    ending = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"A run of {self.quest}"

    @property
    def job(self) -> Job:
        return cast(Job, self.quest.job)

    @property
    def rupees(self) -> int:
        return int(self.purse.get("rupees", 0))


class Clear(models.Model):
    """Records that a hero has cleared a job. Its constraints are what makes a job pay once."""

    job = models.ForeignKey(Job, models.PROTECT, related_name="clears")
    run = models.ForeignKey(Run, models.CASCADE, related_name="clears")
    character = models.ForeignKey(Character, models.PROTECT, related_name="clears")
    player = models.ForeignKey(User, models.PROTECT, related_name="+")
    day = models.DateField(null=True)  # the job's
    was_paid = models.BooleanField()
    earned = models.TextField(blank=True)  # in words

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["job", "character"], condition=Q(was_paid=True), name="paid_once"),
            models.UniqueConstraint(fields=["player", "day"], condition=Q(was_paid=True), name="paid_once_a_day"),
        ]

    def __str__(self) -> str:
        return f"{self.character} cleared {self.job}"
