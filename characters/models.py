from functools import cached_property
from typing import Self, TypeVar

import msgspec
from django.db import models
from django.db.models import Prefetch, Q
from django.urls import reverse

from accounts.models import User
from rules.games import DEFAULT_GAME, game_choices
from rules.rewards import sell_value
from rules.zurpg import compendium, entries
from rules.zurpg.build import Budget, Build, budget
from rules.zurpg.describe import describe_enemy
from rules.zurpg.language import MAX_NAME
from rules.zurpg.sheet import Holding, Sheet, enemy_sheet, hero_sheet
from rules.zurpg.terms import KINDS

T = TypeVar("T")


class EntryQuerySet(models.QuerySet["Entry"]):
    def offered(self, game: str = DEFAULT_GAME) -> Self:
        return self.filter(game=game, published=True, retired=False)

    def races(self) -> Self:
        return self.offered().filter(kind="race")

    def heroes(self) -> Self:
        return self.offered().filter(kind="hero")

    def enemies(self, game: str) -> Self:
        return self.offered(game).filter(kind="enemy")

    def for_sale(self) -> Self:
        return self.offered().filter(kind__in=KINDS, data__has_key="price")


class Entry(models.Model):
    """A compendium entry: an item, spell, skill, race, enemy or ready-made hero, in its game's own format."""

    game = models.CharField(max_length=20, choices=game_choices, default=DEFAULT_GAME)
    # Only what comes with the site has a key, and only that is rewritten by an upgrade.
    key = models.CharField(max_length=80, blank=True)
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=MAX_NAME)
    data = models.JSONField()
    published = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], condition=~Q(key=""), name="one_entry_a_key")
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def content(self) -> compendium.Content:
        return compendium.read(self.kind, self.data)

    def read(self, shape: type[T]) -> T:
        if not isinstance(self.content, shape):
            raise TypeError(f"{self.name} is no {shape.__name__}")
        return self.content

    @property
    def summary(self) -> str:
        """An enemy's numbers in one line."""
        return describe_enemy(self.read(entries.Enemy))

    @property
    def sheet(self) -> Sheet:
        return enemy_sheet(self.read(entries.Enemy))

    @staticmethod
    def columns_for(content: compendium.Content) -> dict[str, object]:
        data = msgspec.json.decode(msgspec.json.encode(content))
        return {"kind": compendium.kind_of(content), "name": content.name, "data": data}


class CharacterQuerySet(models.QuerySet["Character"]):
    def with_sheets(self) -> Self:
        possessions = Prefetch("possessions", Possession.objects.select_related("entry"))
        return self.select_related("owner", "race").prefetch_related(possessions)


class Character(models.Model):
    game = models.CharField(max_length=20, choices=game_choices, default=DEFAULT_GAME)
    owner = models.ForeignKey(User, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=40)
    race = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    description = models.TextField(blank=True)
    other_bonuses = models.TextField(blank=True)
    build_data = models.JSONField()
    blessing = models.CharField(max_length=200, blank=True)

    # Balances. Only `ledger.record` changes them.
    rupees = models.PositiveIntegerField(default=0)
    heart_containers = models.PositiveIntegerField(default=0)
    stat_points = models.PositiveIntegerField(default=0)
    reroll_points = models.PositiveIntegerField(default=0)

    # What lasts through a quest, written down by the apps above this one.
    quest_title = models.CharField(max_length=120, blank=True)
    quest_link = models.CharField(max_length=200, blank=True)
    has_quested = models.BooleanField(default=False)
    in_battle = models.BooleanField(default=False)
    condition = models.JSONField(default=dict)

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
        return bool(self.quest_link)

    @property
    def build(self) -> Build:
        return msgspec.convert(self.build_data, Build)

    @property
    def budget(self) -> Budget:
        return budget(self.build, self.stat_points)

    @property
    def sheet(self) -> Sheet:
        holdings = tuple(possession.holding for possession in self.possessions.all()) if self.pk else ()
        race = self.race.read(entries.Race) if self.race else None
        return hero_sheet(self.name, self.build, race, holdings, self.heart_containers, self.reroll_points)


class Possession(models.Model):
    """One copy of an item, or a spell or skill that is known."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="possessions")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    equipped = models.BooleanField(default=False)
    paid = models.PositiveIntegerField(default=0)
    stolen_by = models.CharField(max_length=80, blank=True)  # C13

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.entry.name

    @property
    def rules(self) -> entries.Entry:
        return self.entry.read(entries.Entry)

    @property
    def holding(self) -> Holding:
        return Holding(str(self.pk), self.rules, self.equipped, stolen=bool(self.stolen_by))

    @property
    def sell_value(self) -> int | None:
        price = self.rules.price
        return None if price is None else sell_value(price, paid=self.paid, has_quested=self.character.has_quested)


class Currency(models.TextChoices):
    RUPEES = "rupees", "Rupees"
    HEART_CONTAINERS = "heart_containers", "Heart Containers"
    STAT_POINTS = "stat_points", "Stat Points"
    REROLL_POINTS = "reroll_points", "Reroll Points"


class LedgerLine(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    currency = models.CharField(max_length=20, choices=Currency.choices)
    amount = models.IntegerField()
    why = models.CharField(max_length=300)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.currency}: {self.why}"


class Proposal(models.Model):
    """A character's personal item (C11). `entry` is its approved version, the one in play."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="proposals")
    kind = models.CharField(max_length=20, default="item")
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character"], condition=Q(kind="item"), name="one_personal_item")
        ]

    def __str__(self) -> str:
        return f"{self.character}'s personal item"


class Status(models.TextChoices):
    WAITING = "waiting", "Waiting for a DM"
    APPROVED = "approved", "Approved"
    SENT_BACK = "sent_back", "Changes asked for"
    DECLINED = "declined", "Declined"
    REPLACED = "replaced", "Replaced before a DM answered"


class VersionQuerySet(models.QuerySet["Version"]):
    def waiting(self) -> Self:
        return self.filter(status=Status.WAITING).select_related("proposal__character__owner").order_by("id")

    def for_desk_of(self, dm: User) -> Self:
        return self.waiting() if dm.is_only_dm else self.waiting().exclude(proposal__character__owner=dm)


class Version(models.Model):
    """One exact wording of a proposal. Its data never changes, so an approval is of what the DM read."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    data = models.JSONField()
    message = models.TextField(blank=True)
    submitted_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=20, choices=Status.choices, default=Status.WAITING)
    reply = models.TextField(blank=True)
    decided_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    decided_own = models.BooleanField(default=False)

    objects = VersionQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["proposal", "number"], name="versions_are_numbered"),
            models.UniqueConstraint(fields=["proposal"], condition=Q(status="waiting"), name="one_version_waits"),
        ]

    def __str__(self) -> str:
        return f"{self.rules.name}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])

    @cached_property
    def rules(self) -> entries.Entry:
        return msgspec.convert(self.data, entries.Entry)
