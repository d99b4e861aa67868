"""A battle's part of the table's page."""

from functools import cached_property
from typing import Any

from django.template.loader import render_to_string

from combat.models import Battle, Step
from combat.payouts import PayoutForm
from rules.game import Viewer
from rules.sums import Sum
from tables.models import Seat


class BattlePanels:
    def __init__(self, battle: Battle, in_play: bool) -> None:
        self.battle, self.rules, self.in_play = battle, battle.rules, in_play
        self.state = battle.load()
        self._views: dict[bool, Any] = {}
        self._stages: dict[bool, str] = {}

    @cached_property
    def last_step(self) -> Step:
        return self.battle.steps.only("battle", "follows", "retractable_by").get(number=self.battle.head)

    @cached_property
    def may_interrupt(self) -> list[str]:
        return [] if self.battle.asked_at or not self.in_play else self.rules.may_interrupt(self.state)

    def _draw(self, panel: str, for_dm: bool, **more: object) -> str:
        if for_dm not in self._views:
            self._views[for_dm] = self.rules.view(self.state, Viewer(dm=for_dm))
        context = {"battle": self.battle, "view": self._views[for_dm], "for_dm": for_dm, "in_play": self.in_play}
        return render_to_string(f"combat/{self.battle.game}/{panel}.html", {**context, **more})

    def stage(self, seat: Seat) -> str:
        if seat.is_dm not in self._stages:
            self._stages[seat.is_dm] = self._draw("stage", seat.is_dm)
        return self._stages[seat.is_dm]

    def actions(self, seat: Seat) -> str:
        battle, viewer, actor = self.battle, self.battle.viewer(seat), self.battle.waiting_for

        def is_theirs(fighter: str) -> bool:
            return fighter in viewer.fighters or (viewer.dm and fighter not in battle.played)

        may_act = bool(actor) and self.in_play and viewer.may_play(actor)
        interruptions = {
            fighter: [option for option in self.rules.options(self.state, fighter, viewer) if option.aims]
            for fighter in filter(is_theirs, self.may_interrupt)
        }
        own = [each for each in battle.played.values() if each.player_id == seat.user_id]
        return self._draw(
            "actions",
            seat.is_dm,
            options=self.rules.options(self.state, actor, viewer) if may_act else (),
            question=self.rules.view(self.state, viewer).question if may_act and battle.asked_at else None,
            interruptions={fighter: options for fighter, options in interruptions.items() if options},
            payout=PayoutForm(None, battle.payout(self.state), battle.heroes)
            if seat.is_dm and not actor
            else None,
            is_mine=is_theirs(actor),
            actor=battle.played.get(actor),
            is_own_hero=any(each.fighter == actor and each.character_id for each in own),
            has_hero=bool(viewer.own),
            proxy=next((each.proxy for each in own if each.proxy), None),
            may_take_back=self.last_step.retractable_by_id == seat.user_id,
            step_before=self.last_step.follows,
        )

    def pools(self, fighter: str) -> dict[str, Sum]:
        sheet = self.rules.inspect(self.state, fighter, Viewer(dm=True))
        return dict(getattr(sheet, "sums", {}))

    def tools(self) -> str:
        return self._draw("tools", for_dm=True)
