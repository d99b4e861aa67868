"""Holds the fields in which a DM words a check, at the table or in preparation."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms

from compendium.models import Entry
from compendium.pickers import PickOne, Shelf
from quests.forms.preparation import NoteForm
from rules.game import Json
from rules.words import label
from rules.zurpg.exploring.checks import NAMES, OPPOSED
from rules.zurpg.language.terms import ROLLED
from ui.fields import NameField

_KINDS = [
    *((stat, f"{label(stat)} check") for stat in ROLLED),
    *(each for each in NAMES.items() if each[0] != "stat"),
]
_NEEDS = {"fall": "A fall needs its height in feet.", "bombplant": "A Bombplant needs its level."}


class CheckFields(forms.Form):
    """Holds the fields that describe a check. zurpg/checks.css hides the fields that only other kinds use."""

    kind = forms.ChoiceField(label="Check", choices=_KINDS)
    opponent = forms.Field()  # holds the place of the one that `offer_opponents` makes
    number = forms.IntegerField(
        min_value=1,
        max_value=9999,
        required=False,
        help_text="Successes, feet, pounds, a level, or an opponent's stat.",
    )
    reason = NameField(max_length=120, required=False, help_text="Players see it.")
    dice = forms.IntegerField(label="Extra dice", min_value=-99, max_value=99, required=False)
    hidden = forms.BooleanField(label="Hide what it is against", required=False)
    private = forms.BooleanField(label="Keep it from the other players", required=False)
    with_tool = forms.BooleanField(label="Done with a tool", required=False)
    quarry_hides = forms.BooleanField(label="The quarry is hiding", required=False)
    noticed = forms.BooleanField(label="The target knows they are there", required=False)

    def offer_opponents(self, enemies: Shelf, kept: Iterable[Entry] = ()) -> None:
        self.fields["opponent"] = PickOne(enemies, kept, required=False, empty_label="Just a number")

    def terms(self) -> Json:
        return {name: self.cleaned_data[name] for name in CheckFields.base_fields if name != "opponent"}

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        kind, number = values["kind"], values["number"]
        if kind not in OPPOSED:
            values["opponent"] = None
        if kind in _NEEDS and not number:
            self.add_error("number", _NEEDS[kind])
        elif kind in OPPOSED and not values["opponent"]:
            if number and number > 999:
                self.add_error("number", "An opponent's stat is at most 999.")
            elif not number and kind != "hide":
                self.add_error("opponent", "Choose an enemy, or give the opponent's stat as the number.")
        if kind == "fall" and values["hidden"]:
            self.add_error("hidden", "A fall's height cannot be hidden: its damage would give it away.")
        if kind == "spot" and not values["reason"]:
            self.add_error("reason", "A Spot Check needs a reason to look. A failure is remembered by it.")


class PreparedCheckForm(NoteForm, CheckFields):
    class Media:
        css = {"all": ["zurpg/checks.css"]}

    def set_up(self) -> None:
        self.offer_opponents(Shelf("enemies", self.dm, self.game), self.kept)
        self.initial = {**self.initial, **self.prepared.terms, "opponent": next(iter(self.kept), None)}

    def columns(self) -> dict[str, Any]:
        return super().columns() | {"terms": self.terms()}

    def parts(self) -> Counter[Entry]:
        return Counter(filter(None, [self.cleaned_data["opponent"]]))
