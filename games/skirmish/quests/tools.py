"""Holds the form with which a DM hurts or heals between encounters."""

from django import forms

from quests.camp import doings
from quests.camp.tools.base import Tool
from quests.exploring.expedition import Expedition
from rules.skirmish.camp import apply_dm_effect
from ui.fields import NameField


class HurtOrHeal(Tool):
    name, title, verb = "fate", "Hurt or heal", "Make it so"
    cause = NameField(label="Because of", max_length=60, help_text="A dart trap, a hot meal.")
    sp = forms.IntegerField(label="SP, up or down", min_value=-999, max_value=999, required=False)
    wp = forms.IntegerField(label="WP, up or down", min_value=-999, max_value=999, required=False)

    def set_up(self) -> None:
        self.fields["who"] = self.travellers_field()
        self.order_fields(["who", "sp", "wp"])

    def perform(self, expedition: Expedition) -> None:
        values = self.cleaned_data
        terms = (values["who"], values["cause"].rstrip("."), values["sp"] or 0, values["wp"] or 0)
        doings.apply_dm_effect(expedition.quest, self.seat, lambda here: apply_dm_effect(here.travellers, *terms))
