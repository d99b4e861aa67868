"""Asks the DM how an encounter opens: on which map, with whose surprise round, and how it is told."""

from collections.abc import Iterable

from django import forms

from combat.forms import StartForm
from compendium.models import Entry
from compendium.pickers import PickOne, Shelf
from rules.game import FOES, NOBODY, PARTY


def _surprise_field(*neither: tuple[str, str]) -> forms.ChoiceField:
    choices = [*neither, (PARTY, "The party"), (FOES, "The foes")]
    return forms.ChoiceField(label="A surprise round for", choices=choices, required=False)


def opening_fields(maps: Shelf, without: str, kept: Iterable[Entry] = ()) -> dict[str, forms.Field]:
    return {
        "map": PickOne(maps, kept, required=False, empty_label=without),
        "surprise": _surprise_field(("", "Nobody")),
        "told_at_end": forms.BooleanField(
            label="Tell it at the end", required=False, help_text="Or else players describe each action first."
        ),
    }


class SkirmishStartForm(StartForm):
    def set_up(self) -> None:
        self.fields |= opening_fields(Shelf("maps", self.dm, self.game), "The encounter's own, or open ground")
        # No side can be called NOBODY, so choosing it overrules a prepared surprise round with none.
        self.fields["surprise"] = _surprise_field(("", "The encounter's own, or none"), (NOBODY, "Nobody"))
