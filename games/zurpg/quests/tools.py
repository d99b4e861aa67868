"""Holds the DM's own forms between battles: hurting and healing, theft and recruits."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from characters.models import Possession
from compendium.pickers import PickOne
from games.zurpg.quests import thefts
from games.zurpg.quests.check_tool import Ask
from quests.camp import doings
from quests.camp.tools import shared
from quests.camp.tools.base import Tool
from quests.exploring.expedition import Expedition
from rules.words import label
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.exploring.dm_effects import DmEffect, apply_dm_effect
from rules.zurpg.language.terms import ITEM_KINDS, STATS
from ui.fields import NameField


class _Belonging(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.character}'s {obj}" + (f", from {obj.stolen_by}" if obj.stolen_by else "")


def _belongings(tool: Tool) -> QuerySet[Possession]:
    items = Possession.objects.filter(character__in=tool.party, entry__kind__in=ITEM_KINDS)
    return items.select_related("character", "entry").order_by("character", "entry__name")


def _amount(name: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=name, min_value=1, max_value=999, required=False, help_text=help_text)


class HurtOrHeal(Tool):
    name, title, verb = "fate", "Hurt or heal", "Make it so"
    cause = NameField(label="Because of", max_length=60, help_text="A dart trap, a fairy spring.")
    damage = _amount("Damage")
    healing = _amount("Hearts restored", "This revives, too.")
    magic = forms.IntegerField(label="Magic, up or down", min_value=-999, max_value=999, required=False)
    status = forms.ChoiceField(
        label="Effect",
        choices=[("", "None"), *sorted((key, each.name) for key, each in COMMON.items() if not each.field)],
        required=False,
    )
    stat = forms.ChoiceField(
        label="Bonus to",
        choices=[("", "Nothing"), *((stat, label(stat)) for stat in STATS if stat != "initiative")],
        required=False,
    )
    amount = forms.IntegerField(label="Bonus", min_value=-999, max_value=999, required=False)
    meets_armor = forms.BooleanField(label="Armor counts", required=False)
    cleanses = forms.BooleanField(label="End their effects", required=False)

    def set_up(self) -> None:
        self.fields["who"] = self.travellers_field()
        self.order_fields(["who", "cause", "magic", "damage", "healing", "stat", "amount"])

    def clean(self) -> None:
        values = self.cleaned_data
        if not self.errors and values["damage"] and values["healing"]:
            raise forms.ValidationError("Give damage or healing, not both at once.")
        if not self.errors and bool(values["stat"]) != bool(values["amount"]):
            raise forms.ValidationError("A Bonus needs both a stat and an amount.")

    def perform(self, expedition: Expedition) -> None:
        values = self.cleaned_data
        fate = DmEffect(
            cause=values["cause"].rstrip("."),
            hearts=values["healing"] or -(values["damage"] or 0),
            magic=values["magic"] or 0,
            bonus=(values["stat"], values["amount"]) if values["stat"] else None,
            **{name: values[name] for name in ("status", "meets_armor", "cleanses")},
        )
        doings.apply_dm_effect(
            expedition.quest,
            self.seat,
            lambda here: apply_dm_effect(here.travellers, values["who"], fate, here.dice),
        )


class Theft(Tool):
    name, title, verb = "theft", "Theft", "It is stolen"
    about = "You can bring the thief into any later battle, where defeating it returns the item."
    called = NameField(label="The thief's name", max_length=40, required=False)

    def set_up(self) -> None:
        self.fields["item"] = _Belonging(_belongings(self).filter(stolen_by=""), empty_label="Choose")
        self.fields["thief"] = PickOne(self.enemies, empty_label="Choose")
        self.order_fields(["item", "thief"])

    def perform(self, expedition: Expedition) -> None:
        values = self.cleaned_data
        thefts.steal(expedition.quest, values["item"], values["thief"], values["called"] or values["thief"].name)


class GiveBack(Tool):
    name, title, verb = "return", "Return a stolen item", "Give it back"
    about = "For an item that the party gets back without a fight."

    def set_up(self) -> None:
        stolen = _belongings(self).exclude(stolen_by="")
        self.fields["item"] = _Belonging(stolen, empty_label=None if stolen else "Nothing is stolen")

    def perform(self, expedition: Expedition) -> None:
        thefts.give_back(expedition.quest, self.cleaned_data["item"])


class Recruit(shared.Recruit):
    def set_up(self) -> None:
        super().set_up()
        self.fields["creature"].initial = self.enemies.rows.filter(key="moblin").first()


TOOLS: list[type[Tool]] = [Ask, HurtOrHeal, Theft, GiveBack, Recruit]
