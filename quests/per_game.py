"""This module defines what each game supplies for quests and the table between battles.

How they look is in templates, which a game may replace (`ui.game_templates`): `quests/reward.html`,
`quests/terms.html`, and `room`, `actions`, `tools` and `usables` in `quests/table/`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from django import forms

from characters.models import Character
from compendium.models import Entry
from quests.camp.projection import CampProjection
from quests.models import Quest

if TYPE_CHECKING:  # the tools move the party, which asks its game's part
    from quests.camp.tools.base import Tool


class Shop(Protocol):
    """Sells to a hero, where an adventure has a shop (V6)."""

    def address(self, hero: Character) -> str:
        """Returns where the game's whole shop is."""

    def why_not_buy(self, hero: Character, entry: Entry) -> str | None: ...

    def buy(self, hero: Character, entry: Entry) -> None: ...


class GameQuests:
    """Defines what a game supplies for its quests.

    A game subclasses it. Every part has a default that suits a plain game.
    """

    # A quest.

    sample_world: Path | None = None  # a file of its sample quests and posters; see `quests.sample`
    standing_jobs: Path | None = None  # a file of those that a new site has; see `quests.jobs.built_in`
    daily_reward: Mapping[str, int] = {}  # what today's dungeon pays, by currency, if this is the default game

    def notice_fields(self) -> dict[str, forms.Field]:
        """Returns the fields in which a DM sets rewards and terms, each named for its column of `Quest`."""
        return {}

    def job_reward_fields(self) -> dict[str, forms.Field]:
        """Returns the fields in which a DM sets what a standing job pays each hero, named by currency."""
        return {}

    def rewards(self, quest: Quest, heroes: int) -> list[dict[str, int]]:
        """Returns what each hero is paid at the quest's end, by currency."""
        return [{} for _ in range(heroes)]

    def why_not_admit(self, quest: Quest, character: Character) -> str | None:
        """Says which of the quest's terms a character does not meet.

        It is asked on joining, and on setting out.
        """
        return None

    # Between battles.

    tools: Sequence[type[Tool]] = ()  # the DM's forms; one replaces the shared tool of its name
    camp_projection: type[CampProjection] = CampProjection
    shop: Shop | None = None  # a game that has Rupees needs one


GAME_QUESTS: dict[str, GameQuests] = {}  # by the game's key; see `games.package`
