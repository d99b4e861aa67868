from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet

from characters.models import Entry


def or_kept(offered: QuerySet[Entry], kept: Any) -> QuerySet[Entry]:
    """What is already chosen stays on offer, though it be retired or an earlier DM's own."""
    return offered | Entry.objects.filter(pk__in=[entry.pk for entry in kept])


class PartRows:
    """Adds rows of “which, and how many” to a form."""

    SPARE = 4

    def __init__(
        self, form: forms.Form, label: str, offered: QuerySet[Entry], most: int, kept: Mapping[Entry, int]
    ) -> None:
        self.form, self.count = form, len(kept) + self.SPARE
        self.entries = {str(entry.pk): entry for entry in or_kept(offered, kept)}
        choices = [("", "None"), *((pk, entry.name) for pk, entry in self.entries.items())]
        filled = [(entry.pk, count) for entry, count in kept.items()] + [("", 1)] * self.SPARE
        for row, (entry, count) in enumerate(filled):
            form.fields[f"part_{row}"] = forms.ChoiceField(
                label=f"{label} {row + 1}", choices=choices, required=False, initial=entry
            )
            form.fields[f"count_{row}"] = forms.IntegerField(
                label="How many", min_value=1, max_value=most, required=False, initial=count
            )

    def chosen(self) -> Counter[Entry]:
        values = self.form.cleaned_data
        parts: Counter[Entry] = Counter()
        for row in range(self.count):
            if entry := self.entries.get(values.get(f"part_{row}", "")):
                parts[entry] += values.get(f"count_{row}") or 1
        return parts
