"""Holds the form in which a DM asks for one of ZURPG's checks (X1-X5)."""

from django import forms

from compendium.models import Entry
from compendium.pickers import PickOne
from quests.camp.tools import shared


class Ask(shared.Ask):
    """zurpg/checks.css hides the fields that only other kinds use."""

    dice = forms.IntegerField(label="Extra dice", min_value=-99, max_value=99, required=False)
    with_tool = forms.BooleanField(label="Done with a tool", required=False)
    quarry_hides = forms.BooleanField(label="The quarry is hiding", required=False)
    noticed = forms.BooleanField(label="The target knows they are there", required=False)

    def set_up(self) -> None:
        super().set_up()
        self.fields["number"].help_text = "Successes, feet, pounds, a level, or an opponent's stat."
        self.fields["opponent"] = PickOne(self.enemies, required=False, empty_label="Just a number")
        self.fields["prize"] = PickOne(
            self.items, label="To steal", required=False, empty_label="Nothing for the bag"
        )
        self.order_fields(["who", "kind", "opponent", "number", "prize", "reason", "dice"])

    def prize(self) -> Entry | None:
        prize: Entry | None = self.cleaned_data["prize"]
        return prize if self.check.kind == "steal" else None
