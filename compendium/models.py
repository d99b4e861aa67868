"""This module stores the compendium's entries, of every game."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, Self, TypeVar

import msgspec
from django.db import models
from django.db.models import Case, Q, When
from django.urls import reverse
from msgspec import structs

from accounts.models import User
from compendium.per_game import GAME_COMPENDIUMS, GameCompendium
from rules.cards import Content
from rules.games import GAMES, default_game, game_choices, game_of
from rules.looks import Look
from rules.words import folded
from storage.columns import DataField
from storage.search import FoldedField, mentioning
from ui.art.catalogue import drawings, home_of

T = TypeVar("T")


@lru_cache(1024)
def _read(game: str, kind: str, data: bytes) -> Content:
    """Parses an entry's data.

    It is cached: that takes longer than fetching it, and every sheet holds the same few.
    """
    return GAMES[game].content.read(kind, msgspec.json.decode(data))


class EntryQuerySet(models.QuerySet["Entry"]):
    def offered(self, game: str) -> Self:
        return self.filter(game=game, published=True, retired=False)

    def usable_by(self, game: str, dm: User | None) -> Self:
        return self.known_to(dm).filter(game=game, retired=False)

    def heroes(self, game: str) -> Self:
        return self.offered(game).filter(kind="hero")

    def known_to(self, user: object) -> Self:
        """Returns the published entries, and a DM's own drafts."""
        return self.filter(Q(published=True) | Q(author=user) if isinstance(user, User) else Q(published=True))

    def enemies(self, game: str, dm: User) -> Self:
        return self.usable_by(game, dm).filter(kind="enemy")

    def items(self, game: str, dm: User | None) -> Self:
        return self.usable_by(game, dm).filter(kind__in=GAME_COMPENDIUMS[game].item_kinds)

    def searched(self, words: str, kinds: Sequence[str]) -> Self:
        """Returns the entries that mention the words: first those with them in the name, then kind by kind."""
        order: list[Case | str] = [
            Case(*(When(kind=kind, then=place) for place, kind in enumerate(kinds))),
            "name",
            "id",
        ]
        if in_name := mentioning(words, "folded_name"):
            order.insert(0, Case(When(in_name, then=0), default=1))
        return self.filter(mentioning(words, "folded_text")).order_by(*order)


class Entry(models.Model):
    """Holds an enemy, a ready-made hero, an item or whatever else a game has, in that game's own format."""

    game = models.CharField(max_length=20, choices=game_choices, default=default_game)
    # Only what comes with the site has a key, and only that is rewritten by an upgrade.
    key = models.CharField(max_length=80, blank=True)
    kind = models.CharField(max_length=20)
    name = models.TextField()
    data = DataField()
    # Copied for queries from the data's fields of the same names, where it has them.
    price = models.IntegerField(null=True)
    points = models.IntegerField(null=True)
    affinities = models.TextField(default="")
    folded_name = FoldedField(["name"], db_index=True)
    folded_text = models.TextField(default="")  # all the words of its page
    # A DM's own. An entry with neither key nor author belongs to one sheet: a personal item, or an import.
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # What a DM has picked in place of the game's own choice of drawing.
    figure = models.CharField(max_length=40, blank=True)
    picture = models.CharField(max_length=60, blank=True)  # a file in the uploads
    version = models.PositiveIntegerField(default=1)
    published = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        db_table = "characters_entry"  # as the first release made it
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], condition=~Q(key=""), name="one_entry_a_key")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.pk])

    @property
    def part(self) -> GameCompendium:
        return GAME_COMPENDIUMS[self.game]

    @property
    def shape(self) -> str:
        """Returns the key of its game's `Shape` for it, or a blank if a DM cannot write such a thing."""
        return next((key for key, shape in self.part.shapes.items() if isinstance(self.content, shape.type)), "")

    @cached_property
    def content(self) -> Content:
        return _read(self.game, self.kind, msgspec.json.encode(self.data))

    def read(self, shape: type[T]) -> T:
        if not isinstance(self.content, shape):
            raise TypeError(f"{self.name} is no {shape.__name__}")
        return self.content

    @property
    def inner_content(self) -> Sequence[Content]:
        """Returns the parts of the entry that have cards of their own."""
        return GAMES[self.game].content.parts(self.content)

    @property
    def summary(self) -> str:
        """Returns an enemy's numbers in one line."""
        return GAMES[self.game].content.summary(self.content)

    @property
    def sheet(self) -> Any:
        """Returns an enemy's sheet, in its game's own type."""
        sheet = GAMES[self.game].content.enemy_sheet(self.content)
        return structs.replace(sheet, look=self._as_picked(sheet.look))

    @cached_property
    def look(self) -> Look:
        return self._as_picked(GAMES[self.game].content.look(self.content))

    @property
    def picked_look(self) -> Look | None:
        """Returns its look if a DM has picked one, for a sheet to take into battle with the content."""
        return self.look if self.figure or self.picture else None

    @property
    def scenery(self) -> str:
        """Returns where its figure stands in the compendium. A thing stands nowhere."""
        figure = self.look.figure
        return "" if figure in drawings("things") else home_of(figure)

    @property
    def tint(self) -> str:
        """Returns the class of a thing's colour, which is its card's."""
        return "" if self.scenery else GAMES[self.game].content.card(self.content).tint

    def _as_picked(self, look: Look) -> Look:
        return structs.replace(look, figure=self.figure or look.figure, picture=self.picture)

    @classmethod
    def holding(cls, content: Content) -> "Entry":
        """Returns the compendium's entry for exactly this, or creates one that only its owner's sheet shows."""
        same = (
            entry
            for entry in cls.objects.offered(game_of(content).key).filter(name=content.name)
            if entry.content == content
        )
        return next(same, None) or cls.objects.create(**cls.columns_for(content))

    @staticmethod
    def columns_for(content: Content) -> dict[str, object]:
        data = msgspec.json.decode(msgspec.json.encode(content))
        game = game_of(content)
        return {
            "game": game.key,
            "kind": game.content.kind_of(content),
            "data": data,
            "name": content.name,
            "price": data.get("price"),
            "points": data.get("points"),
            "affinities": " ".join(filter(None, [data.get("affinity"), *data.get("affinities", ())])),
            "folded_name": folded(content.name),
            "folded_text": folded(game.content.searchable(content)),
        }
