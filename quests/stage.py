"""What a quest's table shows around its log; see `tables.protocols.Stage`."""

from functools import cached_property

from django.db.models import QuerySet
from django.template.loader import render_to_string

from characters.models import Character
from combat.forms import StartForm
from combat.panels import BattlePanels
from quests.models import Encounter, Quest
from tables.models import Seat, Table


class QuestStage:
    def __init__(self, table: Table) -> None:
        self.quest = Quest.objects.select_related("table").get(table=table)
        self.session = self.quest.sessions.open().first()
        battle = table.battles.open().first()
        self.battle = BattlePanels(battle, in_play=bool(self.session)) if battle else None
        self._drawn: dict[tuple[str, bool], str] = {}

    @property
    def title(self) -> str:
        return self.quest.title

    @cached_property
    def party(self) -> list[Character]:
        return self.quest.party()

    def panels(self, seat: Seat) -> dict[str, str]:
        battle = self.battle
        return {
            "heading": self._draw("heading", for_dm=False),
            "stage": battle.stage(seat) if battle else self._draw("camp", for_dm=seat.is_dm),
            "actions": battle.actions(seat) if battle else "",
            "tools": self._tools(seat) if seat.is_dm and not self.quest.has_ended else "",
        }

    @property
    def encounters(self) -> QuerySet[Encounter]:
        return self.quest.encounters.prefetch_related("groups__enemy").order_by("fought", "id")

    @property
    def start_form(self) -> StartForm:
        assert self.quest.dm  # only a DM's page asks
        return StartForm(None, self.quest.game, self.quest.dm, self.party)

    def _tools(self, seat: Seat) -> str:
        battle_tools = self.battle.tools() if self.battle else ""
        context = {"quest": self.quest, "session": self.session, "battle_tools": battle_tools}
        return render_to_string("quests/table/tools.html", context)

    def _draw(self, panel: str, for_dm: bool) -> str:
        if (panel, for_dm) not in self._drawn:
            context = {"stage": self, "quest": self.quest, "session": self.session, "for_dm": for_dm}
            self._drawn[panel, for_dm] = render_to_string(f"quests/table/{panel}.html", context)
        return self._drawn[panel, for_dm]
