"""These panels hold what a quest's table shows around its log; see `tables.protocols.PanelProvider`."""

from functools import cached_property
from typing import ClassVar
from zoneinfo import ZoneInfo

from combat.entrants import fighter_id
from combat.providing import TableWithBattles
from quests.camp.projection import CampProjection, at_hand
from quests.models import Kind, Prepared, Quest, Session
from quests.per_game import GAME_QUESTS
from rules.sums import Sum
from tables.models import Seat
from ui.game_templates import template_for
from ui.panels import Panel


class Heading(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/heading.html"

    quest: Quest
    session: Session | None


class Interval(Panel, frozen=True):
    """Shows the next and the last session above the stage, while none is open."""

    template: ClassVar[str] = "quests/table/interval.html"

    quest: Quest
    next: Session | None
    last: Session | None
    for_dm: bool
    zone: ZoneInfo


class BattleNotes(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/battle_notes.html"

    quest: Quest
    at_hand: list[Prepared]
    handouts: list[Prepared]


class QuestTools(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/tools.html"

    quest: Quest
    in_play: bool
    in_battle: bool

    def template_path(self) -> str:
        return template_for(self.quest.game, self.template)


class QuestPanels(TableWithBattles):
    @cached_property
    def quest(self) -> Quest:
        return self.table.quest

    @cached_property
    def camp(self) -> CampProjection:
        return GAME_QUESTS[self.quest.game].camp_projection(self.quest, self.table.in_play)

    @property
    def title(self) -> str:
        return self.quest.title

    @property
    def game(self) -> str:
        return self.quest.game

    def pools(self, seat: Seat) -> dict[str, Sum]:
        fighting = self.fight.pools(fighter_id(seat.character_id or 0)) if self.fight else {}
        return fighting or self.camp.pools(seat)

    @cached_property
    def _heading(self) -> Heading:
        return Heading(self.quest, self.quest.sessions.open().first())

    def frame(self, seat: Seat) -> dict[str, list[Panel]]:
        tools: list[Panel] = []
        if seat.is_dm and not self.quest.has_ended:
            if self.battle:
                handouts = list(self.quest.prepared.filter(kind=Kind.HANDOUT))
                tools.append(BattleNotes(self.quest, at_hand(self.quest), handouts))
            tools.append(QuestTools(self.quest, self.table.in_play, in_battle=self.battle is not None))
        return {"heading": [self._heading], "tools": tools}

    @cached_property
    def _next_and_last(self) -> tuple[Session | None, Session | None]:
        return self.quest.sessions.coming().first(), self.quest.sessions.played().last()

    def scene(self, seat: Seat, with_more: bool) -> dict[str, list[Panel]]:
        stage = self.fight.stage(seat) if self.fight else self.camp.stage(seat)
        if not self.table.in_play:
            stage.insert(0, Interval(self.quest, *self._next_and_last, seat.is_dm, seat.user.zone))
        return {
            "stage": stage,
            "actions": self.fight.actions(seat, with_more) if self.fight else self.camp.actions(seat),
            "battle_tools": self.fight.tools() if self.fight and seat.is_dm else [],
        }
