"""The form for a personal item, and the DM's answer to it."""

from typing import Any

import msgspec
from django import forms

from accounts.fields import NameField, ProseField
from characters.forms import Stepper
from characters.models import Status
from rules.zurpg.entries import Entry
from rules.zurpg.language import MAX_MODIFIER, MAX_NAME, MAX_TEXT, Attack, read_damage_line
from rules.zurpg.terms import ROLLED, STATS, label

SHAPES: dict[str, tuple[str, dict[str, Any]]] = {
    "weapon": ("One-handed weapon", {"kind": "weapon", "hands": 1}),
    "two-handed": ("Two-handed weapon", {"kind": "weapon", "hands": 2}),
    "shield": ("Shield", {"kind": "shield", "hands": 1}),
    "tool": ("Tool, held in one hand", {"kind": "tool", "hands": 1}),
    "armor": ("Armor", {"kind": "armor"}),
    "robe": ("Robe", {"kind": "robe"}),
    "mask": ("Mask", {"kind": "mask"}),
    "gloves": ("Pair of gloves", {"kind": "gloves"}),
    "charm": ("Charm, always on", {"kind": "misc", "always_on": True}),
}
_ROLLED = [(stat, label(stat)) for stat in ROLLED]
_ATTACK_KEYS = ("roll", "against", "dice", "damage", "reach")


def _modifier(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        min_value=-MAX_MODIFIER, max_value=MAX_MODIFIER, required=False, initial=0, widget=Stepper, **options
    )


def _initial(item: Entry) -> dict[str, Any]:
    shape = next(key for key, (_, facts) in SHAPES.items() if all(getattr(item, k) == v for k, v in facts.items()))
    initial: dict[str, Any] = {"name": item.name, "shape": shape, "text": item.text}
    initial |= {str(stat): amount for stat, amount in item.bonuses.items()}
    for action in item.actions:
        initial |= {"attack_name": action.name, **{key: getattr(action.attack, key) for key in _ATTACK_KEYS}}
    return initial


class AttackFields(forms.Form):
    roll = forms.ChoiceField(label="Rolls", choices=_ROLLED, initial="courage")
    against = forms.ChoiceField(choices=_ROLLED, initial="courage")
    reach = forms.ChoiceField(choices=[("melee", "Melee"), ("ranged", "Ranged")])
    dice = _modifier(label="Dice Modifier")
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


class ItemForm(AttackFields):
    name = NameField(max_length=MAX_NAME)
    shape = forms.ChoiceField(label="Kind", choices=[(key, name) for key, (name, _) in SHAPES.items()])
    text = ProseField(label="What it looks like", max_length=MAX_TEXT, rows=2, required=False)
    attack_name = NameField(max_length=MAX_NAME, required=False, help_text="Leave it empty for no attack.")
    message = ProseField(label="Message to the DM", max_length=2000, rows=2, required=False)

    def __init__(self, data: Any, latest: Entry | None = None) -> None:
        super().__init__(data, initial=_initial(latest) if latest else None)
        for stat in STATS:
            self.fields[stat] = _modifier(label=label(stat))

    @property
    def bonus_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS]

    def clean(self) -> None:
        values = self.cleaned_data
        if self.errors:
            return
        if not values["attack_name"] and (values["dice"] or values["damage"] != "+0"):
            self.add_error("attack_name", "Name the attack, or its dice and damage would be lost.")
        elif not values["attack_name"] and not any(values[stat] for stat in STATS):
            self.add_error(None, "Give the item an attack or a bonus, so that it does something.")

    def item(self) -> Entry:
        """As far as it can be read, so that a half-filled form has a preview too."""
        values = self.cleaned_data
        data = {
            "name": values.get("name", "Your item"),
            "text": values.get("text", ""),
            "bonuses": {stat: values[stat] for stat in STATS if values.get(stat)},
            **SHAPES[values.get("shape", "weapon")][1],
        }
        if values.get("attack_name"):
            data["actions"] = [{"name": values["attack_name"], "attack": msgspec.to_builtins(self.attack())}]
        return msgspec.convert(data, Entry)


class VerdictForm(forms.Form):
    reply = ProseField(label="Message to the player", max_length=2000, required=False)
    verdict = forms.TypedChoiceField(
        choices=[(status, status.label) for status in (Status.APPROVED, Status.SENT_BACK, Status.DECLINED)],
        coerce=Status,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("verdict") == Status.SENT_BACK and self.cleaned_data.get("reply") == "":
            self.add_error("reply", "Say what should change.")
