"""This module defines what a tool is, and the fields that tools have in common."""

from typing import Any, ClassVar

from django import forms

from accounts.models import User
from combat import battles
from combat.models import Battle
from tables.models import Seat


class Tool(forms.Form):
    """Serves as the base of each form that opens over a battle.

    `fighter` is the view of the fighter that it is about, if it is about one.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    verb: ClassVar[str]
    for_dm: ClassVar[bool] = True
    about_a_fighter: ClassVar[bool] = False

    def __init__(self, data: Any, seat: Seat, battle: Battle, view: Any, fighter: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.name}-%s")
        self.seat, self.battle, self.view, self.fighter = seat, battle, view, fighter
        self.set_up()

    def set_up(self) -> None:
        """Adds the fields that depend on the battle."""

    def command(self) -> Any:
        raise NotImplementedError

    def perform(self, version: int) -> None:
        battles.play(self.seat, self.battle.pk, version, self.command())

    def players_field(self, label: str, help_text: str) -> forms.Field:
        players = self.seat.table.seats.filter(is_dm=False, watching=False)
        users = User.objects.filter(seats__in=players).order_by("name_key")
        return forms.ModelChoiceField(
            users, label=label, help_text=help_text, required=False, empty_label="The DM"
        )


def number_field(least: int, most: int, placeholder: object = "", **options: Any) -> forms.IntegerField:
    widget = forms.NumberInput(attrs={"placeholder": placeholder})
    return forms.IntegerField(min_value=least, max_value=most, required=False, widget=widget, **options)


def standing(tool: Tool) -> list[tuple[str, str]]:
    return [(fighter.id, fighter.name) for fighter in tool.view.order if fighter.alive and fighter.present]
