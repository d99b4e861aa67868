"""Holds the form in which a DM prepares an encounter on a map."""

from collections import Counter

from compendium.models import Entry
from compendium.pickers import Shelf
from games.skirmish.battles.openings import opening_fields
from quests.forms.preparation import EncounterForm


class SkirmishEncounterForm(EncounterForm):
    opening = [*EncounterForm.opening, "surprise", "told_at_end"]

    def set_up(self) -> None:
        maps = [entry for entry in self.kept if entry.kind == "map"]
        self.initial = {**self.initial, "map": next(iter(maps), None)}
        self.fields |= opening_fields(Shelf("maps", self.dm, self.game), "Open ground", maps)
        super().set_up()

    def parts(self) -> Counter[Entry]:
        parts = super().parts()
        if chosen := self.cleaned_data["map"]:
            parts[chosen] = 1
        return parts
