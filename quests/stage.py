"""What a quest's table shows around its log; see `tables.protocols.Stage`."""

from collections.abc import Callable
from copy import copy
from functools import cached_property

from django.template.loader import render_to_string
from django.utils import timezone

from combat.entrants import fighter_id
from combat.models import Battle
from combat.panels import BattlePanels
from common.compiled import Compiled
from quests.camp.panels import CampPanels, at_hand
from quests.models import Kind, Prepared, Quest, Session
from rules.sums import Sum
from tables.models import Line, Seat, Table

_quest = Compiled(lambda table: Quest.objects.filter(table=table))
_open_session = Compiled(lambda quest: Session.objects.open().filter(quest=quest))
_open_battle = Compiled(lambda table: Battle.objects.open().filter(table=table))


class QuestStage:
    def __init__(self, table: Table) -> None:
        (self.quest,) = _quest(table.pk)
        self.quest.table = table
        self.session, battle = _open_session.first(self.quest.pk), _open_battle.first(table.pk)
        self.battle = BattlePanels(battle, in_play=bool(self.session)) if battle else None
        self.camp = CampPanels(self.quest, in_play=bool(self.session))

    @property
    def title(self) -> str:
        return self.quest.title

    def sequel(self) -> "Callable[[Line], QuestStage] | None":
        if not self.battle:
            return None
        rest, battle_after = copy(self), self.battle.sequel()
        rest.battle = None

        def after(move: Line) -> QuestStage:
            stage = copy(rest)
            stage.battle = battle_after(move)
            return stage

        return after

    def _actions_follow(self, seat: Seat) -> bool:
        """The next turn's buttons, with their odds, take as long as all the rest of a move."""
        return bool(self.battle and self.battle.is_hurried and self.battle.may_act(seat))

    def following(self, seat: Seat) -> dict[str, str]:
        return {"actions": self.battle.actions(seat)} if self.battle and self._actions_follow(seat) else {}

    def pools(self, seat: Seat) -> dict[str, Sum]:
        fighting = self.battle.pools(fighter_id(seat.character_id or 0)) if self.battle else {}
        return fighting or self.camp.pools(seat)

    def panels(self, seat: Seat) -> dict[str, str]:
        scene = self.battle or self.camp
        return {
            "heading": self._heading,
            "stage": scene.stage(seat) if self.session else self._interval(seat) + scene.stage(seat),
            **({} if self._actions_follow(seat) else {"actions": scene.actions(seat)}),
            "tools": self._tools() if seat.is_dm and not self.quest.has_ended else "",
        }

    def _interval(self, seat: Seat) -> str:
        with timezone.override(seat.user.zone):
            return self._draw("interval", seat.is_dm)

    def _tools(self) -> str:
        return self.battle.tools() + self._quest_tools if self.battle else self._quest_tools

    @cached_property
    def _quest_tools(self) -> str:
        return self._draw("tools", for_dm=True)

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
        return at_hand(self.quest.pk)

    @property
    def handouts(self) -> list[Prepared]:
        return list(self.quest.prepared.filter(kind=Kind.HANDOUT))

    def _draw(self, panel: str, for_dm: bool) -> str:
        context = {"stage": self, "quest": self.quest, "session": self.session, "for_dm": for_dm}
        return render_to_string(f"quests/table/{panel}.html", context)
