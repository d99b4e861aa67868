"""Supplies what quests, and the table between battles, need from ZURPG."""

from pathlib import Path

from django import forms
from django.urls import reverse

from characters.models import Character
from compendium.models import Entry
from games.zurpg.characters import shop
from games.zurpg.quests.projection import ZurpgCampProjection
from games.zurpg.quests.tools import TOOLS
from quests.models import Quest
from quests.per_game import GameQuests
from rules.rewards import HEART_CONTAINERS, shares
from ui.fields import Stepper


class ZurpgShop:
    def address(self, hero: Character) -> str:
        return reverse("shop", args=[hero.pk])

    def why_not_buy(self, hero: Character, entry: Entry) -> str | None:
        return shop.why_not_buy(hero, entry)

    def buy(self, hero: Character, entry: Entry) -> None:
        shop.buy(hero, entry, version=hero.version)


class ZurpgQuests(GameQuests):
    sample_world = Path(__file__).with_name("sample.toml")
    standing_jobs = Path(__file__).with_name("jobs.toml")
    daily_reward = {"rupees": 75}
    tools = TOOLS
    camp_projection = ZurpgCampProjection
    shop = ZurpgShop()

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

    def job_reward_fields(self) -> dict[str, forms.Field]:
        return {
            "rupees": forms.IntegerField(min_value=0, max_value=2000, initial=100, help_text="Up to 2,000."),
            "heart_containers": forms.IntegerField(
                label="Heart Containers",
                min_value=0,
                max_value=HEART_CONTAINERS[-1],
                initial=0,
                widget=Stepper,
                help_text="0 to 3, by length.",
            ),
        }

    def rewards(self, quest: Quest, heroes: int) -> list[dict[str, int]]:
        purses = shares(quest.rupees, heroes)
        return [{"rupees": rupees, "heart_containers": quest.heart_containers} for rupees in purses]
