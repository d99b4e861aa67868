"""These models hold an adventure, and the entries and pictures that it uses."""

import uuid
from functools import cached_property
from pathlib import PurePosixPath
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from compendium.models import Entry
from rules.adventures import model
from rules.adventures.describe import Describer
from rules.adventures.names import entries_named
from rules.games import GAMES, game_choices
from storage.columns import DataField
from storage.search import FoldedField


class Standing(models.TextChoices):
    PRIVATE = "private", "Private"
    SHARED = "shared", "Shared with the site's DMs"
    PUBLISHED = "published", "Published"


def _offered(*standings: Standing) -> Q:
    """Matches what has one of these standings, unless its author is banned."""
    is_in_good_standing = Q(owner=None) | Q(owner__is_active=True) | Q(owner__is_deleted=True)
    return Q(is_in_good_standing, standing__in=standings, is_a_quests=False)


class AdventureQuerySet(models.QuerySet["Adventure"]):
    def in_the_library(self) -> Self:
        return self.filter(is_a_quests=False)

    def shown_to(self, user: object) -> Self:
        """Returns those whose title, story, author and cover someone may see, who may be a visitor."""
        if not isinstance(user, User):
            return self.filter(_offered(Standing.PUBLISHED))
        standings = [Standing.PUBLISHED, Standing.SHARED] if user.is_dm else [Standing.PUBLISHED]
        return self.filter(Q(owner=user) | _offered(*standings))

    def readable_by(self, user: User) -> Self:
        """Returns those whose every secret the user may read: their own, and for a DM whatever others share.

        A DM who is a player in a quest reads nothing of its adventure's family until the quest ends.
        """
        if not user.is_dm:
            return self.filter(owner=user)
        played = Adventure.objects.filter(quest__members__player=user, quest__ended_at=None).exclude(owner=user)
        return self.shown_to(user).filter(Q(owner=user) | ~Q(family__in=played.values("family")))


class Adventure(models.Model):
    """Holds an adventure of the library, or the copy that one quest plays (V17)."""

    game = models.CharField(max_length=20, choices=game_choices)
    data = DataField()
    # Copied from the data, so that a list need not read it.
    title = models.CharField(max_length=120)
    story = models.TextField(blank=True)
    folded_name = FoldedField(["title"])
    folded_text = FoldedField(["title", "story"])
    cover = DataField(default=dict)  # see `adventures.covers`
    people = DataField(default=dict)
    version = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(auto_now_add=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="adventures")  # or a quest's DM
    key = models.CharField(max_length=80, blank=True)  # only what comes with the site has one
    digest = models.CharField(max_length=64, blank=True)  # of the file that such a one was read from
    standing = models.CharField(max_length=10, choices=Standing.choices, default=Standing.PRIVATE)
    is_a_quests = models.BooleanField(default=False)
    source = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")
    source_version = models.PositiveIntegerField(default=0)  # as it was copied
    family = models.UUIDField(default=uuid.uuid4)  # shared by an adventure, its copies, and theirs

    objects = AdventureQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key"], condition=~Q(key=""), name="one_adventure_a_key")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.pk])

    def address_of(self, picture: str) -> str:
        """Returns where its readers get one of its pictures, or a blank for none."""
        return picture and reverse("adventure_picture", args=[self.pk, PurePosixPath(picture).stem])

    @cached_property
    def content(self) -> model.Adventure:
        return msgspec.convert(self.data, model.Adventure)

    @cached_property
    def own_entries(self) -> dict[str, Entry]:
        """Returns the entries that it has keys of its own for. They come before built-in ones of the same key."""
        return {each.key: each.entry for each in self.entry_keys.select_related("entry")}

    @property
    def own_items(self) -> list[Entry]:
        """Returns those of its own entries that a foe may drop."""
        return [each for each in self.own_entries.values() if each.kind in each.part.item_kinds]

    @property
    def entries_in_use(self) -> dict[str, Entry]:
        """Returns the own entries that it names, and those that nothing else keeps, such as an enemy's drop."""
        named = entries_named(self.content)
        return {
            key: entry
            for key, entry in self.own_entries.items()
            if key in named or not (entry.author_id or entry.published)
        }

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """Returns its own entries and the built-in ones that it names, by key."""
        if not (named := entries_named(self.content)):
            return {}
        return {
            entry.key: entry for entry in Entry.objects.filter(game=self.game, key__in=named)
        } | self.own_entries

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.content, GAMES[self.game], {key: entry.name for key, entry in self.entries.items()})


class EntryKey(models.Model):
    """Gives an entry that is not built in the key by which one adventure names it."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="entry_keys")
    key = models.CharField(max_length=80)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["adventure", "key"], name="one_entry_a_key_of_its_own")]

    def __str__(self) -> str:
        return self.key


class Picture(models.Model):
    """Records that an adventure shows an upload, or did before an edit that may yet be undone.

    Copies share their files, so a file stays for as long as any row names it.
    """

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=60, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["adventure", "name"], name="one_row_a_picture")]

    def __str__(self) -> str:
        return self.name


class Revision(models.Model):
    """Holds an adventure as it was before one edit, for the editor's Undo."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="revisions")
    data = DataField()
    label = models.TextField()  # names the edit
    version = models.PositiveIntegerField(default=0)  # the adventure's, at which this can be undone
    field = models.TextField(blank=True)  # that was typed in. More typing there joins this edit.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label
