"""This module defines what a tool is, and the fields that tools have in common."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from characters.models import Character
from compendium.pickers import Shelf
from quests.camp.company import Company, scene_of
from quests.exploring.expedition import Expedition
from quests.models import Quest
from tables.models import Seat
from ui.fields import TickedField


class Tool(forms.Form):
    name: ClassVar[str]
    title: ClassVar[str]
    verb: ClassVar[str]
    about: ClassVar[str] = ""

    def __init__(self, data: Any, quest: Quest, seat: Seat) -> None:
        super().__init__(data, auto_id=f"{self.name}-%s")
        self.quest, self.seat = quest, seat
        self.set_up()

    def set_up(self) -> None:
        """Adds the fields that depend on the quest."""

    def perform(self, expedition: Expedition) -> None:
        raise NotImplementedError

    @cached_property
    def company(self) -> Company:
        return Company(scene_of(self.quest))

    @property
    def party(self) -> QuerySet[Character]:
        return Character.objects.filter(memberships__quest=self.quest).order_by("memberships__id")

    @property
    def enemies(self) -> Shelf:
        return Shelf("enemies", self.seat.user, self.quest.game)

    @property
    def items(self) -> Shelf:
        return Shelf("items", self.seat.user, self.quest.game)

    def travellers_field(self) -> forms.Field:
        return forms.MultipleChoiceField(
            choices=[(each.id, each.sheet.name) for each in self.company.travellers],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one."},
        )

    def heroes_field(self, ticked: list[Character]) -> forms.Field:
        return TickedField(
            self.party,
            label="Who",
            initial=ticked,
            error_messages={"required": "Tick at least one hero."},
        )
