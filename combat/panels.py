"""A battle's part of the table's page."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from msgspec import structs

from combat.models import Battle, Step
from combat.payouts import PayoutForm
from rules.game import Viewer
from rules.shown import Option
from rules.sums import Sum
from rules.words import listed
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
            plays_it = fighter in viewer.fighters or (viewer.dm and fighter not in battle.played)
            return plays_it and not battle.is_automatic(fighter)

        is_running = self.in_play and battle.autopilot_waits is not None
        may_act = bool(actor) and self.in_play and viewer.may_play(actor) and not is_running
        options = self.rules.options(self.state, actor, viewer) if may_act else ()
        interruptions = {
            fighter: [option for option in self.rules.options(self.state, fighter, viewer) if option.aims]
            for fighter in filter(is_theirs, self.may_interrupt)
        }
        own = [each for each in battle.played.values() if each.player_id == seat.user_id]
        return self._draw(
            "actions",
            seat.is_dm,
            options=options,
            suggestion=self._suggestion(options) if options and seat.is_dm else None,
            is_running=is_running,
            automated=[each.fighter for each in own if each.is_hero and battle.is_automatic(each.fighter)],
            question=self.rules.view(self.state, viewer).question if may_act and battle.asked_at else None,
            interruptions={fighter: options for fighter, options in interruptions.items() if options},
            payout=PayoutForm(None, battle.payout(self.state), battle.heroes)
            if seat.is_dm and not actor
            else None,
            is_mine=is_theirs(actor),
            actor=battle.played.get(actor),
            is_own_hero=any(each.fighter == actor and each.is_hero for each in own),
            has_hero=bool(viewer.own),
            proxy=next((each.proxy for each in own if each.proxy), None),
            may_take_back=self.last_step.retractable_by_id == seat.user_id,
            step_before=self.last_step.follows,
        )

    def _suggestion(self, options: Sequence[Option]) -> tuple[str, Any]:
        """The autopilot's choice, in the words of the option that it is."""
        command = self.rules.choose(self.state)
        plain = structs.replace(command, end_turn=False) if hasattr(command, "end_turn") else command
        for option in options:
            for aim in option.aims:
                if aim.command == plain or (
                    option.pick > 1 and aim.command.ability == getattr(plain, "ability", "")
                ):
                    names = {each.id: each.name for each in self.rules.view(self.state, Viewer(dm=True)).order}
                    at = listed(names[id] for id in plain.at) if option.pick > 1 else aim.label
                    return at if option.name in at or option.group == "answer" else f"{option.name}: {at}", command
        return "Its best move", command

    def pools(self, fighter: str) -> dict[str, Sum]:
        sheet = self.rules.inspect(self.state, fighter, Viewer(dm=True))
        return dict(getattr(sheet, "pools", {}))

    def tools(self) -> str:
        return self._draw("tools", for_dm=True)
