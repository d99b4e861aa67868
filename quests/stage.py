"""What a quest's table shows around its log; see `tables.protocols.Stage`."""

from functools import cached_property

from django.template.loader import render_to_string

from combat.entrants import fighter_id
from combat.panels import BattlePanels
from quests.camp.panels import CampPanels, at_hand
from quests.models import Kind, Prepared, Quest, Session
from rules.sums import Sum
from tables.models import Seat, Table


class QuestStage:
    def __init__(self, table: Table) -> None:
        self.quest = Quest.objects.select_related("table").get(table=table)
        self.session = self.quest.sessions.open().first()
        battle = table.battles.open().first()
        self.battle = BattlePanels(battle, in_play=bool(self.session)) if battle else None
        self.camp = CampPanels(self.quest, in_play=bool(self.session))

    @property
    def title(self) -> str:
        return self.quest.title

    def pools(self, seat: Seat) -> dict[str, Sum]:
        fighting = self.battle.pools(fighter_id(seat.character_id or 0)) if self.battle else {}
        return fighting or self.camp.pools(seat)

    def panels(self, seat: Seat) -> dict[str, str]:
        scene = self.battle or self.camp
        return {
            "heading": self._heading,
            "stage": ("" if self.session else self._draw("interval", seat)) + scene.stage(seat),
            "actions": scene.actions(seat),
            "tools": self._draw("tools", seat) if seat.is_dm and not self.quest.has_ended else "",
        }

    @cached_property
    def _heading(self) -> str:
        return render_to_string("quests/table/heading.html", {"quest": self.quest, "session": self.session})

    @cached_property
    def next_session(self) -> Session | None:
        return self.quest.sessions.coming().first()

    @cached_property
    def last_session(self) -> Session | None:
        return self.quest.sessions.played().last()

    @property
    def at_hand(self) -> list[Prepared]:
        return at_hand(self.quest)

    @property
    def handouts(self) -> list[Prepared]:
        return list(self.quest.prepared.filter(kind=Kind.HANDOUT))

    def _draw(self, panel: str, seat: Seat) -> str:
        context = {"stage": self, "quest": self.quest, "session": self.session, "for_dm": seat.is_dm}
        return render_to_string(f"quests/table/{panel}.html", context)
