"""Supplies what quests, and the table between battles, need from ZURPG."""

from collections.abc import Sequence
from pathlib import Path

from django import forms

from characters.models import Character
from games.zurpg.quests import checks
from games.zurpg.quests.check_forms import PreparedCheckForm
from games.zurpg.quests.check_terms import prepared_check
from games.zurpg.quests.projection import ZurpgCampProjection
from games.zurpg.quests.tools import TOOLS
from quests.models import Kind, Prepared, Quest
from quests.per_game import GameQuests
from rules.rewards import HEART_CONTAINERS, shares
from ui.fields import Stepper


class ZurpgQuests(GameQuests):
    sample_world = Path(__file__).with_name("sample.toml")
    preparation_forms = {**GameQuests.preparation_forms, Kind.CHECK: PreparedCheckForm}
    tools = TOOLS
    camp_projection = ZurpgCampProjection

    def notice_fields(self) -> dict[str, forms.Field]:
        return {
            "heart_containers": forms.IntegerField(
                label="Heart Containers",
                min_value=HEART_CONTAINERS[0],
                max_value=HEART_CONTAINERS[-1],
                initial=1,
                widget=Stepper,
                help_text="For each hero: 1 to 3, by length.",
            ),
            "rupees": forms.IntegerField(
                min_value=0, max_value=1_000_000, initial=400, help_text="Split among the party."
            ),
        }

    def rewards(self, quest: Quest, heroes: int) -> list[dict[str, int]]:
        purses = shares(quest.rupees, heroes)
        return [{"rupees": rupees, "heart_containers": quest.heart_containers} for rupees in purses]

    def use_prepared(self, prepared: Prepared, heroes: Sequence[Character]) -> None:
        checks.ask(prepared.quest, heroes, prepared_check(prepared), prepared.terms.get("private", False))

    def moving_on(self, quest: Quest, heroes: Sequence[Character]) -> None:
        checks.leave_behind(quest, heroes)
