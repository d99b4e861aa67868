"""Holds the fields in which a DM types in an attack."""

import msgspec
from django import forms

from rules.words import label
from rules.zurpg.language import MAX_MODIFIER, Attack, read_damage_line
from rules.zurpg.language.terms import ROLLED
from ui.fields import Stepper

_ROLLED = [(stat, label(stat)) for stat in ROLLED]
_ATTACK_KEYS = ("roll", "against", "dice", "damage", "reach")


class AttackFields(forms.Form):
    roll = forms.ChoiceField(label="Rolls", choices=_ROLLED, initial="courage")
    against = forms.ChoiceField(choices=_ROLLED, initial="courage")
    reach = forms.ChoiceField(choices=[("melee", "Melee"), ("ranged", "Ranged")])
    dice = forms.IntegerField(
        label="Dice Modifier",
        min_value=-MAX_MODIFIER,
        max_value=MAX_MODIFIER,
        required=False,
        initial=0,
        widget=Stepper,
    )
    damage = forms.CharField(
        max_length=30,
        initial="+0",
        required=False,
        help_text="+2 or -1 changes the damage, and a bare 8 sets it. Also: halved, none, 3 neutral.",
    )

    def clean_damage(self) -> str:
        try:
            return read_damage_line(self.cleaned_data["damage"] or "+0")
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def attack(self) -> Attack:
        return msgspec.convert(
            {key: value for key in _ATTACK_KEYS if (value := self.cleaned_data.get(key))}, Attack
        )
