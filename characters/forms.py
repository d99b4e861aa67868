"""The builder, and the DM's forms on a sheet."""

from copy import copy
from typing import Any

import msgspec
from django import forms

from accounts.fields import NameField, ProseField
from accounts.models import User
from characters.building import faults_of, why_not_named
from characters.models import Character, Currency, Entry
from rules.zurpg.build import AFFINITY_COST, BLANK, Build
from rules.zurpg.terms import AFFINITIES, BOUGHT, label

_STAT_HELP = {
    "power": "Strength and endurance",
    "courage": "Agility and resolve",
    "wisdom": "Wits and most spells",
    "hearts": "How much you can take",
    "magic": "Pays for spells",
}


class Stepper(forms.NumberInput):
    """A number between a minus and a plus button; the crispy pack draws them."""


class BuilderForm(forms.Form):
    name = NameField(max_length=40)
    race = forms.ModelChoiceField(
        Entry.objects.none(), widget=forms.RadioSelect, error_messages={"required": "Choose a race."}
    )
    affinities = forms.MultipleChoiceField(
        choices=[(affinity, label(affinity)) for affinity in AFFINITIES],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=f"{AFFINITY_COST} points each. A spell of your affinity is stronger. Spirit needs a blessing.",
    )
    description = ProseField(max_length=4000, required=False)
    other_bonuses = ProseField(
        max_length=1000, rows=2, required=False, help_text="A note for the DM. It changes no numbers."
    )
    version = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=10**9)

    def __init__(self, data: Any, owner: User, saved: Character | None = None) -> None:
        initial: dict[str, Any] = {str(stat): value for stat, value in BLANK.items()}
        if saved:
            initial |= {name: getattr(saved, name) for name in self.base_fields if name != "affinities"}
            initial |= {**saved.build_data["stats"], "affinities": saved.build.affinities}
        super().__init__(data, initial=initial)
        self.owner, self.saved = owner, saved
        races = Entry.objects.races() | Entry.objects.filter(pk=(saved and saved.race_id) or 0)
        race: Any = self.fields["race"]
        race.queryset = races
        for stat in BOUGHT:
            self.fields[stat] = forms.IntegerField(
                min_value=BLANK[stat],
                max_value=9999,
                help_text=_STAT_HELP[stat],
                widget=Stepper(attrs={"inputmode": "numeric"}),
            )

    @property
    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in BOUGHT]

    @property
    def build(self) -> Build:
        """As far as it can be read: a stat that is no number counts as blank."""
        values = self.cleaned_data if self.is_bound else self.initial
        chosen = values.get("affinities", ())
        stats = {stat: values.get(stat, BLANK[stat]) for stat in BOUGHT}
        return Build(stats, tuple(affinity for affinity in AFFINITIES if affinity in chosen))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if reason := why_not_named(self.owner, name, self.saved):
            raise forms.ValidationError(reason)
        return name

    def clean(self) -> None:
        # Kept, because a field with an error leaves `cleaned_data` and the preview should still show it.
        self._draft = (self.build, self.cleaned_data.get("race"))
        self.faults = faults_of(*self._draft, self.saved)
        for field, reason in self.faults.items():
            if field not in self.errors:
                self.add_error(field if field in self.fields else None, reason)

    def draft(self) -> Character:
        """The character as it would be, for the preview. Never saved."""
        character = copy(self.saved) if self.saved else Character(owner=self.owner)
        build, character.race = self._draft if self.is_bound else (self.build, character.race)
        character.name = self["name"].value() or "Your hero"
        character.build_data = msgspec.to_builtins(build)
        return character

    def answers(self) -> dict[str, Any]:
        fields = ("name", "race", "description", "other_bonuses")
        return {"build": self.build, **{name: self.cleaned_data[name] for name in fields}}


class AwardForm(forms.Form):
    currency = forms.TypedChoiceField(label="What", choices=Currency.choices, coerce=Currency)
    amount = forms.IntegerField(min_value=-100_000, max_value=100_000, help_text="Below 0 takes away.")
    why = NameField(max_length=200, label="What for")

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("An award of 0 changes nothing.")
        return amount


class BlessingForm(forms.Form):
    spirit = NameField(max_length=80, label="Blessed by", help_text="The mythical spirit who gave the blessing.")
