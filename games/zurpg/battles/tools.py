"""Holds the DM's forms for a ZURPG battle. Each becomes a command, which the rules check."""

from django import forms
from msgspec import structs

from combat.tools.base import Tool, number_field, standing
from combat.tools.shared import Reinforcement
from compendium.pickers import PickOne, Shelf
from games.zurpg.battles.attack_fields import AttackFields
from rules.words import counted, label
from rules.zurpg.battle import commands
from rules.zurpg.content import entries
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language import MAX_NAME, Action, Lasts
from rules.zurpg.language.terms import STATS, Stat
from rules.zurpg.projection.view import SheetView
from rules.zurpg.sheets.sheet import Sheet, enemy_sheet
from ui.fields import NameField

_TWEAKED: tuple[Stat, ...] = (
    "hearts",
    "magic",
    "power",
    "courage",
    "wisdom",
    "attack_dice",
    "defense_dice",
    "armor",
)


def _statuses(field: bool) -> list[tuple[str, str]]:
    return sorted((key, status.name) for key, status in COMMON.items() if status.field == field)


def _lasts(typed: str) -> Lasts | None:
    return int(typed) if typed.isdecimal() else "battle" if typed else None


def _lasts_field(usual: str = "As usual") -> forms.TypedChoiceField:
    rounds = [(str(n), counted(n, "round")) for n in (1, 2, 3, 4, 5)]
    whole = [("battle", "The whole battle")] if usual == "As usual" else []
    return forms.TypedChoiceField(
        choices=[("", usual), *rounds, *whole], coerce=_lasts, empty_value=None, required=False
    )


class Vitals(Tool):
    name, title, verb, about_a_fighter = "vitals", "Set Hearts or Magic", "Set", True

    def set_up(self) -> None:
        # Blank, so that a number that play has changed meanwhile is not written back.
        for name in ("hearts", "magic", "reroll_points"):
            self.fields[name] = number_field(0, 100_000, getattr(self.fighter.numbers, name), label=label(name))

    def command(self) -> commands.SetVitals:
        return commands.SetVitals(self.fighter.id, **self.cleaned_data)


class GiveStatus(Tool):
    name, title, verb, about_a_fighter = "status", "Add an effect", "Add the effect", True
    status = forms.ChoiceField(label="Effect", choices=_statuses(field=False))
    lasts = _lasts_field()

    def set_up(self) -> None:
        self.fields["giver"] = forms.ChoiceField(
            label="From", choices=[("", "Nobody"), *standing(self)], required=False
        )

    def command(self) -> commands.AddStatus:
        return commands.AddStatus(self.fighter.id, **self.cleaned_data)


class GiveBonus(Tool):
    name, title, verb, about_a_fighter = "bonus", "Add a Bonus", "Add the Bonus", True
    stat = forms.ChoiceField(choices=[(stat, label(stat)) for stat in STATS if stat != "initiative"])
    amount = forms.IntegerField(min_value=-999, max_value=999, help_text="Bleeding is Regen below 0.")
    lasts = _lasts_field("The whole battle")

    def command(self) -> commands.AddBonus:
        values = self.cleaned_data
        return commands.AddBonus(self.fighter.id, values["stat"], values["amount"], values["lasts"] or "battle")


class Loadout(Tool):
    name, title, verb, for_dm, about_a_fighter = (
        "loadout",
        "Switch several things at once",
        "Switch, for an action",
        False,
        True,
    )

    def set_up(self) -> None:
        sheet = self.battle.rules.inspect(self.battle.load(), self.fighter.id, self.battle.viewer(self.seat))
        assert isinstance(sheet, SheetView)
        gear = sheet.gear
        self.initial = {"equip": [ref for ref, _, is_equipped in gear if is_equipped]}
        self.fields["equip"] = forms.MultipleChoiceField(
            label="Equipped",
            choices=[(ref, name) for ref, name, _ in gear],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def command(self) -> commands.SwitchGear:
        return commands.SwitchGear(self.fighter.id, tuple(self.cleaned_data["equip"]))


class Field(Tool):
    name, title, verb = "field", "Set the field", "Set"
    status = forms.ChoiceField(
        label="Field Effect", choices=[*_statuses(field=True), ("", "None")], required=False
    )
    lasts = _lasts_field()

    def set_up(self) -> None:
        self.initial = {"status": self.view.field.key if self.view.field else ""}

    def command(self) -> commands.SetField:
        return commands.SetField(self.cleaned_data["status"] or None, self.cleaned_data["lasts"])


class Improvise(AttackFields, Tool):
    name, title, verb = "attack", "Improvise an attack", "Roll it"
    attack_name = NameField(label="Called", max_length=MAX_NAME, initial="Improvised attack")
    gives = forms.ChoiceField(
        label="A hit gives", choices=[("", "Nothing"), *_statuses(field=False)], required=False
    )

    def set_up(self) -> None:
        turn = self.view.turn.id if self.view.turn else None
        self.fields["by"] = forms.ChoiceField(
            choices=standing(self), initial=turn, help_text="It takes no action."
        )
        self.fields["at"] = forms.MultipleChoiceField(choices=standing(self), widget=forms.CheckboxSelectMultiple)
        self.order_fields(["attack_name", "by", "at"])

    def command(self) -> commands.Improvise:
        values = self.cleaned_data
        return commands.Improvise(
            values["by"], values["attack_name"], self.attack(), tuple(values["at"]), values["gives"] or None
        )


class AddFighters(AttackFields, Reinforcement):
    attack_name = NameField(
        label="Extra attack", max_length=MAX_NAME, required=False, help_text="Its name, if any."
    )

    def set_up(self) -> None:
        super().set_up()
        self.fields["enemy"] = PickOne(
            Shelf("enemies", self.seat.user, self.battle.game),
            label="Enemy",
            required=False,
            empty_label="Typed in",
        )
        for stat in _TWEAKED:
            least = 1 if stat == "hearts" else -99 if stat in ("attack_dice", "defense_dice", "armor") else 0
            self.fields[stat] = number_field(
                least, 9999 if stat in ("hearts", "magic") else 999, "as listed", label=label(stat)
            )
        self.order_fields(["enemy", "count", "called", "side", "player", "veiled", *_TWEAKED, "attack_name"])

    def clean(self) -> None:
        values = self.cleaned_data
        if not self.errors and not values["enemy"] and not (values["called"] and values["hearts"]):
            raise forms.ValidationError("Choose an enemy, or give the new one a name and its Hearts.")

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        enemy = values["enemy"].read(entries.Enemy) if values["enemy"] else entries.Enemy(values["called"], {})
        stats = {**enemy.stats, **{stat: values[stat] for stat in _TWEAKED if values[stat] is not None}}
        abilities = enemy.abilities
        if name := values["attack_name"]:
            abilities = (entries.Entry(name, "skill", actions=(Action(name, self.attack()),)), *abilities)
        sheet = enemy_sheet(structs.replace(enemy, stats=stats, abilities=abilities))
        look = values["enemy"].look if values["enemy"] else sheet.look
        return structs.replace(sheet, name=values["called"] or sheet.name, look=look)


TOOLS: list[type[Tool]] = [Vitals, GiveStatus, GiveBonus, Loadout, Field, Improvise, AddFighters]
