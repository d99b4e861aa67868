"""These fields choose a room's scenery, and several entries with a count for each."""

from collections import Counter
from typing import Any

from django import forms

from compendium.models import Entry
from compendium.pickers import PickOne, Shelf
from quests.models import Quest
from ui.art.catalogue import PLAIN_SCENERY, drawings
from ui.art.fields import DrawingField


def room_scenery_field(quest: Quest, **options: Any) -> DrawingField:
    """Returns a field whose first choice is to follow the quest, and shows the quest's picture."""
    field = DrawingField("scenery", blank="The quest's", **options)
    field.widget.offered[""] = (
        drawings("scenery").get(quest.adventure.content.scenery or quest.scenery)
        or drawings("scenery")[PLAIN_SCENERY]
    )
    return field


class PartRows:
    """Adds rows of “which, and how many” to a form."""

    ROWS = 4

    def __init__(self, form: forms.Form, label: str, shelf: Shelf, most: int) -> None:
        self.form = form
        for row in range(self.ROWS):
            form.fields[f"part_{row}"] = PickOne(
                shelf, label=f"{label} {row + 1}", required=False, empty_label="None"
            )
            form.fields[f"count_{row}"] = forms.IntegerField(
                label="How many", min_value=1, max_value=most, required=False, initial=1
            )

    def chosen(self) -> Counter[Entry]:
        values = self.form.cleaned_data
        parts: Counter[Entry] = Counter()
        for row in range(self.ROWS):
            if entry := values.get(f"part_{row}"):
                parts[entry] += values.get(f"count_{row}") or 1
        return parts
