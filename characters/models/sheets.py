"""These models hold a character, its possessions and its ledger.

The columns of every game are here; what they mean is up to the game.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Prefetch
from django.urls import reverse

from accounts.models import User
from characters.per_game import GAME_CHARACTERS, GameCharacters
from compendium.models import Entry
from rules.games import GAMES, default_game, game_choices
from rules.looks import PLAIN_HERO, Look
from rules.sums import Budget
from rules.words import SECRET_ITEM
from storage.columns import DataField
from storage.search import FoldedField


def in_order_of_use(possessions: Iterable["Possession"]) -> list["Possession"]:
    """Sorts possessions so that, of equal things, a lent one is used up first, since it would be taken back.

    A secret one comes last, so that it stays secret for as long as another will do.
    """
    held = list(possessions)
    first_place = {each.entry.name: place for place, each in reversed(list(enumerate(held)))}
    return sorted(held, key=lambda each: (first_place[each.entry.name], not each.issued, each.secret))


class CharacterQuerySet(models.QuerySet["Character"]):
    def with_sheets(self) -> Self:
        possessions = Prefetch("possessions", Possession.objects.select_related("entry"))
        return self.defer("imported_from").select_related("owner", "race").prefetch_related(possessions)


class Character(models.Model):
    game = models.CharField(max_length=20, choices=game_choices, default=default_game)
    owner = models.ForeignKey(User, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=40)
    folded_name = FoldedField(["name"])
    race = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    description = models.TextField(blank=True)
    other_bonuses = models.TextField(blank=True)
    portrait = models.CharField(max_length=60, blank=True)  # a file in the uploads
    appearance = DataField(default=dict)  # what its player has picked, as fields of a `Look`
    retired = models.BooleanField(default=False)
    imported_from = models.TextField(blank=True)  # the forum profile, whole, so that an import drops nothing
    build_data = DataField()
    # Granted with an import. The builder offers them.
    own_passives = models.ManyToManyField(Entry, related_name="+")
    blessing = models.TextField(blank=True)

    # Balances. Only `ledger.record` changes them.
    rupees = models.PositiveIntegerField(default=0)
    heart_containers = models.PositiveIntegerField(default=0)
    stat_points = models.PositiveIntegerField(default=0)
    reroll_points = models.PositiveIntegerField(default=0)
    signature_skills = models.PositiveIntegerField(default=0)  # earned in play, besides the first (C11)
    experience = models.PositiveIntegerField(default=0)  # a tally, and no more (X8)
    advancement_points = models.PositiveIntegerField(default=0)  # all that it has had, spent or not (S1)

    # What lasts through a quest, written down by the apps above this one.
    quest_title = models.TextField(blank=True)  # as anyone may read it, which for a private quest is no title
    quest = models.ForeignKey("quests.Quest", models.SET_NULL, null=True, related_name="+")
    has_quested = models.BooleanField(default=False)
    in_battle = models.BooleanField(default=False)
    condition = DataField(default=dict)
    wanted = DataField(default=list)  # each price on their head, as its Rupees and a link (Q7)

    # Rises with each change that the owner makes, so that a form sent twice counts once.
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_character_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def on_quest(self) -> bool:
        return self.quest_id is not None

    @property
    def on_a_job(self) -> bool:
        """Says whether its quest is a standing job. There, what is `issued` was found, and may yet be kept."""
        return bool(self.quest and self.quest.job_id)

    @cached_property
    def keeps_finds(self) -> bool:
        """Says whether what it finds on its job becomes its own, as it does not on a replay or a day's dungeon."""
        job = self.quest and self.quest.job
        if not job or not job.pays_finds or job.author_id == self.owner_id:
            return False
        return not self.clears.filter(job=job, was_paid=True).exists()

    @property
    def part(self) -> GameCharacters:
        """Returns the object with which its game handles characters."""
        return GAME_CHARACTERS[self.game]

    @property
    def calling(self) -> str:
        return self.part.calling(self)

    @property
    def fighter_sheet(self) -> Any:
        """Works out the sheet that it fights with, in its game's own type."""
        return self.part.sheet(self, self.possessions.all())

    @property
    def own_look(self) -> Look:
        """Returns the `look` for its sheet: its race's figure, as its player has dressed it."""
        figure = self.race.look.figure if self.race else PLAIN_HERO
        return Look(**{"figure": figure, **self.appearance}, picture=self.portrait)

    @property
    def look(self) -> Look:
        """Returns how it is drawn, with what it holds. Fetch a list of characters `with_sheets` for this."""
        return GAMES[self.game].content.sheets_look(self.fighter_sheet)

    @property
    def budget(self) -> Budget | None:
        return self.part.budget(self)

    @property
    def points_left(self) -> int:
        return budget.left if (budget := self.budget) else 0

    def held(self, kind: str) -> list["Possession"]:
        return [each for each in self.possessions.all() if each.entry.kind == kind]

    def shows_secrets_to(self, user: User) -> bool:
        """Says whether the user may see its secrets, as its owner and DMs may.

        A DM who plays on the same quest is just another player, unless they are the only DM (S6).
        """
        if user.pk == self.owner_id or not user.is_dm:
            return user.pk == self.owner_id
        return not (self.on_quest and user.characters.filter(quest=self.quest_id)) or user.is_only_dm


class Possession(models.Model):
    """Stands for one copy of an item, or a spell or skill that is known."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="possessions")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    equipped = models.BooleanField(default=False)  # or, for a counter skill, enabled
    personal = models.BooleanField(default=False)  # never sold or given (C12)
    issued = models.BooleanField(default=False)  # lent for a quest; never sold or given either
    paid = models.PositiveIntegerField(default=0)
    stolen_by = models.TextField(blank=True)  # the thief's name (C13)
    # Got unseen. Other players learn of it once it is worn, used or given.
    secret = models.BooleanField(default=False)
    pending = models.BooleanField(default=False)  # it waits for a DM, and is not yet in play
    rank = models.PositiveSmallIntegerField(default=0)
    with_drawback = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.entry.name

    @property
    def public_name(self) -> str:
        return SECRET_ITEM if self.secret else self.entry.name


class Currency(models.TextChoices):
    RUPEES = "rupees", "Rupees"
    HEART_CONTAINERS = "heart_containers", "Heart Containers"
    STAT_POINTS = "stat_points", "Stat Points"
    REROLL_POINTS = "reroll_points", "Reroll Points"
    SIGNATURE_SKILLS = "signature_skills", "Signature Skills"
    EXPERIENCE = "experience", "Experience"
    ADVANCEMENT_POINTS = "advancement_points", "AP"


class LedgerLine(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    currency = models.CharField(max_length=20, choices=Currency.choices)
    amount = models.IntegerField()
    why = models.TextField()
    secret = models.BooleanField(default=False)  # it names a secret possession
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.currency}: {self.why}"

    @property
    def public_why(self) -> str:
        return "A private sale" if self.secret else self.why
