"""Supplies what battles, practice and the test bench need from ZURPG."""

from typing import Any

from django.db.models import QuerySet

from characters.models import Character
from combat.models import Battle
from combat.per_game import GameBattles
from compendium.models import Entry
from games.zurpg.battles import lesson, thefts
from games.zurpg.battles.openings import ZurpgStartForm
from games.zurpg.battles.tools import TOOLS
from games.zurpg.compendium import shelves
from rules.game import Aftermath, Entrant, Viewer
from rules.sums import Sum
from rules.zurpg.game import Zurpg
from ui.panels import Panel


class ZurpgBattles(GameBattles):
    start_form = ZurpgStartForm
    tools = TOOLS
    best_rival = "the best in the shop"

    def pools(self, state: Any, fighter: str) -> dict[str, Sum]:
        sheet = Zurpg().inspect(state, fighter, Viewer(dm=True))
        return sheet.pools if sheet else {}

    def record_aftermath(self, battle: Battle, hero: Character, left: Aftermath) -> None:
        thefts.remember_thieves(battle, hero, left)

    def close(self, battle: Battle) -> list[str]:
        return thefts.return_to_departed(battle)

    def lesson_allies(self) -> list[Entrant]:
        return [lesson.ally()]

    def coach(self, battle: Battle) -> list[Panel]:
        return [lesson.coach(battle)]

    def rivals(self, kind: str, asked_as: str) -> QuerySet[Entry]:
        kinds = ["skill", "spell"] if asked_as == "signature" else [kind]
        return shelves.for_sale().filter(kind__in=kinds)
