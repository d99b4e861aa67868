"""These models hold what waits at the approval desk: proposals, their versions and comments, and import claims."""

from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from characters.models.sheets import Character
from characters.per_game import GAME_CHARACTERS, GameApprovals
from compendium.models import Entry
from rules.games import GAMES
from rules.words import with_article
from storage.columns import DataField


class ProposalKind(models.TextChoices):
    ITEM = "item", "personal item"
    SIGNATURE = "signature", "Signature Skill"
    TRAIT = "trait", "Trait"
    WEAKNESS = "weakness", "Weakness"


class Proposal(models.Model):
    """Holds one thing that a character asks the DMs for. `entry` is the version in play.

    What a `slot` counts is up to its game.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="proposals")
    kind = models.CharField(max_length=20, choices=ProposalKind.choices)
    slot = models.PositiveIntegerField(default=1)
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "kind", "slot"], name="one_proposal_a_slot")]

    def __str__(self) -> str:
        name = f"{self.character}'s {self.get_kind_display()}"
        if self.slot > 1 and self.kind in self.part.numbered_kinds:
            return f"{name} {self.slot}"
        return name

    def get_absolute_url(self) -> str:
        return reverse("workshop", args=[self.character_id, self.kind, self.slot])

    @property
    def part(self) -> GameApprovals:
        """Returns the object with which its game handles approvals."""
        return self.character.part.approvals


class Status(models.TextChoices):
    WAITING = "waiting", "Waiting for a DM"
    OFFERED = "offered", "Waiting for the player"
    APPROVED = "approved", "Approved"
    SENT_BACK = "sent_back", "Changes asked for"
    DECLINED = "declined", "Declined"
    TURNED_DOWN = "turned_down", "Turned down by the player"
    REPLACED = "replaced", "Replaced by a newer version"


OPEN = [Status.WAITING, Status.OFFERED]


class VersionQuerySet(models.QuerySet["Version"]):
    def open(self) -> Self:
        return self.filter(status__in=OPEN)

    def known_to(self, dm: User) -> Self:
        """Leaves out the versions that `Character.shows_secrets_to` would keep from this DM."""
        played = dm.characters.exclude(quest=None).values("quest")
        kinds = [kind for part in GAME_CHARACTERS.values() for kind in part.approvals.secret_kinds]
        secret = Q(proposal__kind__in=kinds, proposal__character__quest__in=played)
        return self if dm.is_only_dm else self.exclude(secret & ~Q(proposal__character__owner=dm))

    def for_desk_of(self, dm: User) -> Self:
        waiting = (
            self.known_to(dm)
            .filter(status=Status.WAITING)
            .select_related("proposal__character__owner")
            .order_by("id")
        )
        return waiting if dm.is_only_dm else waiting.exclude(proposal__character__owner=dm)


class Decision(models.Model):
    submitted_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=20, choices=Status.choices, default=Status.WAITING)
    reply = models.TextField(blank=True)
    decided_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    decided_own = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Version(Decision):
    """Holds one exact wording of a proposal. Its data never changes, so an approval is of what the DM read."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    data = DataField()
    wish = models.TextField(blank=True)  # with one, the data is only a name and a look, for a DM to write up
    message = models.TextField(blank=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["proposal", "number"], name="versions_are_numbered"),
            models.UniqueConstraint(fields=["proposal"], condition=Q(status__in=OPEN), name="one_version_is_open"),
        ]

    def __str__(self) -> str:
        return f"{self.content.name}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])

    @cached_property
    def content(self) -> Any:
        return GAMES[self.proposal.character.game].content.read(self.proposal.kind, self.data)

    @property
    def outcome(self) -> str:
        """Gives its status, with who brought it about."""
        if self.status in (Status.APPROVED, Status.SENT_BACK, Status.DECLINED):
            return f"{self.get_status_display()} by {self.decided_by or 'a DM'}"
        return self.get_status_display()

    @property
    def called(self) -> str:
        """Names the version for a notice.

        A secret kind goes unnamed, since the notice may reach a DM who must not know.
        """
        if self.proposal.kind in self.proposal.part.secret_kinds:
            return with_article(self.proposal.get_kind_display())
        return str(self.content.name)


class Comment(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class ClaimQuerySet(models.QuerySet["Claim"]):
    def for_desk_of(self, dm: User) -> Self:
        waiting = self.filter(status=Status.WAITING).select_related("character__owner").order_by("id")
        return waiting if dm.is_only_dm else waiting.exclude(character__owner=dm)


class Claim(Decision):
    """Holds what an import has beyond a new character's allowance, as a profile of only that, for a DM."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="claim")
    data = DataField()
    has_build = models.BooleanField()  # its stats and affinities are more than the character was given
    warnings = DataField(default=list)

    objects = ClaimQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.character}'s import"

    def get_absolute_url(self) -> str:
        return reverse("review_claim", args=[self.pk])


def waiting_at_desk_of(dm: User) -> int:
    return Version.objects.for_desk_of(dm).count() + Claim.objects.for_desk_of(dm).count()
