"""This module defines what each game supplies for battles, practice and the bench.

How they look is in templates: a game replaces those of `templates/combat/` that it wants to (`ui.game_templates`).
"""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet

from accounts.models import User
from characters.models import Character
from combat.forms import StartForm
from combat.models import Battle
from combat.tools import shared
from combat.tools.base import Tool
from compendium.models import Entry
from rules.game import Aftermath, Entrant
from rules.sums import Sum
from ui.panels import Panel


class GameBattles:
    """Defines what a game supplies for its battles.

    A game subclasses it. Every part has a default that suits a plain game.
    """

    # A battle.

    start_form: type[StartForm] = StartForm  # how the DM starts one
    tools: Sequence[type[Tool]] = ()  # the game's own forms over it; one replaces the shared tool of its name
    stage_has_controls = False  # for the DM, whose stage is then drawn apart and told `may_overrule`

    def all_tools(self) -> dict[str, type[Tool]]:
        """Returns the game's own tools and then the shared ones, by name."""
        found = {tool.name: tool for tool in self.tools}
        for tool in shared.TOOLS:
            found.setdefault(tool.name, tool)
        return found

    def pools(self, state: Any, fighter: str) -> dict[str, Sum]:
        """Returns the pools of d10s that a fighter's player can roll in the chat, by the word after the `$`."""
        return {}

    def record_aftermath(self, battle: Battle, hero: Character, left: Aftermath) -> None:
        """Stores whatever a hero takes out of a battle besides what goes on the sheet, which is just written."""

    def close(self, battle: Battle) -> list[str]:
        """Does the game's own work as a battle closes, and returns clauses for “After the battle”.

        It is called before any sheet is locked.
        """
        return []

    # Practice.

    def practice_fields(self, user: User) -> dict[str, forms.Field]:
        """Returns more fields for the arena's form. One named "map" chooses the battle's map."""
        return {}

    def lesson_allies(self) -> list[Entrant]:
        """Returns who fights beside the learner, in a practice that the game has set up as its lesson."""
        return []

    def coach(self, battle: Battle) -> list[Panel]:
        """Returns the panels that stand above the stage during the game's lesson."""
        return []

    # The bench at the approval desk.

    best_rival = "the best other one"  # names the winner among `rivals`

    def rivals(self, kind: str, asked_as: str) -> QuerySet[Entry]:
        """Returns what a new thing of this kind is compared with. `asked_as` is the kind of its proposal."""
        return Entry.objects.none()


GAME_BATTLES: dict[str, GameBattles] = {}  # by the game's key; see `games.package`
