"""A DM's form for taking something off a sheet."""

from typing import Any

from django import forms

from characters.belongings import is_of_the_build
from characters.models import Character, Possession


def _described(thing: Possession) -> str:
    if thing.stolen_by:
        return f"{thing} (stolen)"
    if thing.issued:
        return f"{thing} (issued)"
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
        self.things = {each.pk: each for each in character.possessions.all() if not is_of_the_build(each)}
        unlike = {(_described(each), each.entry_id): pk for pk, each in self.things.items()}
        field: Any = self.fields["thing"]
        # Any copy may be sent, since the one that a page offered need not be the one offered now.
        field.choices = [(pk, str(each)) for pk, each in self.things.items()]
        field.widget.choices = [("", "Choose…"), *((pk, words) for (words, _), pk in sorted(unlike.items()))]

    def clean_thing(self) -> Possession:
        return self.things[self.cleaned_data["thing"]]
