"""Asks the DM how a battle opens: who sneaks up, and which thieves at large are among the foes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from combat.entrants import FIRST_FOE, Setting, fighter_id
from combat.forms import StartForm
from games.zurpg.battles.thefts import thieves_as_entrants, thieves_of
from ui.fields import TickedField


class ZurpgStartForm(StartForm):
    def set_up(self) -> None:
        heroes = [(fighter_id(hero.pk), hero.name) for hero in self.party]
        self.fields["unnoticed"] = forms.ChoiceField(
            label="Sneaking up",
            choices=[("", "Nobody"), *heroes, (FIRST_FOE, "The first foe")],
            required=False,
            help_text="Someone whom the other side has not noticed. They try a Sneak-Up before initiative.",
        )
        self.thefts = thieves_of(self.party)
        if self.thefts:
            self.fields["thieves"] = TickedField(self.thefts, label="Bring a thief", required=False)
            self.is_unfolded = True

    def setting(self, written: Mapping[str, Any] | None = None) -> Setting:
        setting = super().setting(written)
        thieves = thieves_as_entrants(self.cleaned_data.get("thieves", ()), setting.veiled)
        return replace(setting, more_foes=thieves)

    def foe_names(self) -> list[str]:
        thieves = dict.fromkeys(thief.possession.stolen_by for thief in self.cleaned_data.get("thieves", ()))
        return [*super().foe_names(), *thieves]
