from typing import Any

from django import forms

from characters.forms import Stepper
from characters.models import Entry
from combat.battles import MAX_FOES


class FoesForm(forms.Form):
    """How many of each enemy in the bestiary."""

    def __init__(self, data: Any, game: str) -> None:
        super().__init__(data)
        self.enemies = {f"foe_{enemy.pk}": enemy for enemy in Entry.objects.enemies(game)}
        for name, enemy in self.enemies.items():
            reason = f"The number of {enemy} must be a whole number from 0 to {MAX_FOES}."
            self.fields[name] = forms.IntegerField(
                label=enemy.name,
                help_text=enemy.summary,
                min_value=0,
                max_value=MAX_FOES,
                initial=0,
                required=False,
                widget=Stepper,
                error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], reason),
            )

    def foes(self) -> list[Entry]:
        return [enemy for name, enemy in self.enemies.items() for _ in range(self.cleaned_data[name] or 0)]
