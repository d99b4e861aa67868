"""Asks the DM how an encounter opens: on which map, with whose surprise round, and how it is told."""

from django import forms

from combat.forms import StartForm
from compendium.pickers import PickOne, Shelf
from rules.game import FOES, NOBODY, PARTY


class SkirmishStartForm(StartForm):
    def set_up(self) -> None:
        maps = Shelf("maps", self.dm, self.game)
        self.fields["map"] = PickOne(maps, required=False, empty_label="The encounter's own, or open ground")
        # No side can be called NOBODY, so choosing it overrules an adventure's surprise round with none.
        sides = [
            ("", "The encounter's own, or none"),
            (NOBODY, "Nobody"),
            (PARTY, "The party"),
            (FOES, "The foes"),
        ]
        self.fields["surprise"] = forms.ChoiceField(label="A surprise round for", choices=sides, required=False)
        self.fields["told_at_end"] = forms.BooleanField(
            label="Tell it at the end", required=False, help_text="Or else players describe each action first."
        )
