"""Supplies what quests, and the table between encounters, need from Skirmish."""

from pathlib import Path

from django import forms

from characters.models import Character
from games.skirmish.characters.readiness import why_too_few_weaknesses
from games.skirmish.quests.tools import HurtOrHeal
from quests.models import Quest
from quests.per_game import GameQuests
from ui.fields import Stepper


class SkirmishQuests(GameQuests):
    sample_world = Path(__file__).with_name("sample.toml")
    standing_jobs = Path(__file__).with_name("jobs.toml")
    tools = [HurtOrHeal]

    def notice_fields(self) -> dict[str, forms.Field]:
        return {
            "advancement_points": forms.IntegerField(
                label="AP", min_value=0, max_value=20, initial=2, widget=Stepper, help_text="For each hero."
            ),
            "min_weaknesses": forms.IntegerField(
                label="Least Weaknesses", min_value=0, max_value=5, initial=0, widget=Stepper
            ),
        }

    def job_reward_fields(self) -> dict[str, forms.Field]:
        return {
            "advancement_points": forms.IntegerField(
                label="AP", min_value=0, max_value=10, initial=1, widget=Stepper, help_text="0 to 10, by length."
            )
        }

    def rewards(self, quest: Quest, heroes: int) -> list[dict[str, int]]:
        return [{"advancement_points": quest.advancement_points} for _ in range(heroes)]

    def why_not_admit(self, quest: Quest, character: Character) -> str | None:
        return why_too_few_weaknesses(character, quest.min_weaknesses)
