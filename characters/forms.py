"""These are the forms that every game's sheet has, and the builder of a game that has none of its own."""

from typing import Any

from django import forms

from accounts.models import User
from characters.models import Character, Currency, Possession
from compendium.pickers import PickOne, Shelf
from ui import pictures
from ui.fields import NameField, ProseField
from ui.versions import VersionField


class PlainBuilderForm(forms.Form):
    name = NameField(max_length=40)
    description = ProseField(max_length=4000, required=False)
    version = VersionField()


class AwardForm(forms.Form):
    currency = forms.TypedChoiceField(label="What", choices=Currency.choices, coerce=Currency)
    amount = forms.IntegerField(min_value=-100_000, max_value=100_000, help_text="Below 0 takes away.")
    why = NameField(max_length=200, label="What for")

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        field: Any = self.fields["currency"]
        field.choices = [(each.value, each.label) for each in character.part.currencies]

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("An award of 0 changes nothing.")
        return amount


class GrantForm(forms.Form):
    def __init__(self, data: Any, dm: User, game: str) -> None:
        super().__init__(data)
        self.fields["entry"] = PickOne(
            Shelf("grants", dm, game), label="Hand over", help_text="Something won, found or taught."
        )


class PortraitForm(forms.Form):
    picture = pictures.SquarePictureField()


def _described(thing: Possession) -> str:
    if thing.stolen_by:
        return f"{thing} (stolen)"
    if thing.issued:
        return f"{thing} (found on a job)" if thing.character.on_a_job else f"{thing} (issued)"
    if thing.equipped:
        return f"{thing} (in use)"
    return f"{thing} (bought)" if thing.paid else str(thing)


class TakeBackForm(forms.Form):
    thing = forms.TypedChoiceField(
        label="Take back",
        coerce=int,
        help_text="One copy, with no refund.",
        error_messages={"invalid_choice": "That is no longer on the sheet."},
    )

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        self.things = {
            each.pk: each for each in character.possessions.all() if not character.part.is_of_the_build(each)
        }
        unlike = {(_described(each), each.entry_id): pk for pk, each in self.things.items()}
        field: Any = self.fields["thing"]
        # Any copy may be sent, since the one that a page offered need not be the one offered now.
        field.choices = [(pk, str(each)) for pk, each in self.things.items()]
        field.widget.choices = [("", "Choose…"), *((pk, words) for (words, _), pk in sorted(unlike.items()))]

    def clean_thing(self) -> Possession:
        return self.things[self.cleaned_data["thing"]]
