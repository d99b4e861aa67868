"""A battle's part of the table's page."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from msgspec import structs

from combat.models import Battle
from combat.payouts import PayoutForm
from rules.game import Viewer
from rules.shown import Option
from rules.sums import Sum
from rules.words import listed
from tables.drawing import draw
from tables.models import Line, Seat


class BattlePanels:
    def __init__(self, battle: Battle, in_play: bool, is_hurried: bool = False) -> None:
        # Half of the odds are behind "More", which most turns never open. A hurried page asks for them if it does.
        self.is_hurried = is_hurried
        self.battle, self.rules, self.in_play = battle, battle.rules, in_play
        self.state = battle.loaded
        self._options: dict[tuple[object, ...], tuple[Sequence[Option], str]] = {}
        self._views: dict[bool, Any] = {}
        self._stages: dict[bool, str] = {}
        self._viewers: dict[int, Viewer] = {}
        self._waiting: list[tuple[object, str]] = []
        self._has_secrets = not self.rules.looks_the_same_to_all(self.state)

    def sequel(self) -> "Callable[[Line], BattlePanels]":
        played, viewers, in_play = self.battle.played, self._viewers, self.in_play

        def after(move: Line) -> BattlePanels:
            move.step.battle.played = played  # the same, and it has looked up their names
            later = BattlePanels(move.step.battle, in_play, is_hurried=True)
            later._viewers = viewers
            return later

        return after

    def _viewer(self, seat: Seat) -> Viewer:
        if seat.pk not in self._viewers:
            self._viewers[seat.pk] = self.battle.viewer(seat)
        return self._viewers[seat.pk]

    def may_act(self, seat: Seat) -> bool:
        battle, actor = self.battle, self.battle.waiting_for
        is_open = bool(actor) and self.in_play and battle.autopilot_waits is None
        return is_open and self._viewer(seat).may_play(actor)

    @cached_property
    def may_interrupt(self) -> list[str]:
        return [] if self.battle.asked_at or not self.in_play else self.rules.may_interrupt(self.state)

    def _view(self, for_dm: bool) -> Any:
        knows_more = for_dm and self._has_secrets
        if knows_more not in self._views:
            self._views[knows_more] = self.rules.view(self.state, Viewer(dm=knows_more))
        return self._views[knows_more]

    def _draw(self, panel: str, for_dm: bool, **more: object) -> str:
        context = {"battle": self.battle, "view": self._view(for_dm), "for_dm": for_dm, "in_play": self.in_play}
        return draw(f"combat/{self.battle.game}/{panel}.jinja", **(context | more), replay=False)

    def _choices(self, viewer: Viewer, question: object) -> tuple[Sequence[Option], str]:
        """The options of whoever the battle waits for, and their buttons. The DM sees a player's too."""
        actor, alike = self.battle.waiting_for, (viewer.dm, viewer.fighters, viewer.own) * self._has_secrets
        if alike not in self._options:
            options = self.rules.options(self.state, actor, viewer, all_odds=not self.is_hurried)
            context = {
                "battle": self.battle,
                "view": self._view(viewer.dm),
                "for_dm": viewer.dm,
                "question": question,
                "all_odds": not self.is_hurried,
            }
            self._options[alike] = (
                options,
                draw(f"combat/{self.battle.game}/turn.jinja", **context, options=options, owner=actor),
            )
        return self._options[alike]

    def stage(self, seat: Seat) -> str:
        if self._has_secrets and not seat.is_dm and (own := self._viewer(seat).own):
            view = self.rules.view(self.state, Viewer(own=own))
            if view != self._view(for_dm=False):  # such as that their hero is hiding
                return self._draw("stage", for_dm=False, view=view)
        if (for_dm := seat.is_dm and self._has_secrets) not in self._stages:
            self._stages[for_dm] = self._draw("stage", for_dm)
        return self._stages[for_dm]

    def actions(self, seat: Seat) -> str:
        battle, viewer, actor = self.battle, self._viewer(seat), self.battle.waiting_for

        def is_theirs(fighter: str) -> bool:
            plays_it = fighter in viewer.fighters or (viewer.dm and fighter not in battle.played)
            return plays_it and not battle.is_automatic(fighter)

        is_held = seat.is_dm and battle.waits_for_the_dms_word

        is_running, may_act = self.in_play and battle.autopilot_waits is not None, self.may_act(seat)
        question = self.rules.view(self.state, viewer).question if may_act and battle.asked_at else None
        options, choices = self._choices(viewer, question) if may_act else ((), "")
        interruptions = {
            fighter: [option for option in self.rules.options(self.state, fighter, viewer) if option.aims]
            for fighter in self.may_interrupt
            if seat.is_dm or is_theirs(fighter)
        }
        own = [each for each in battle.played.values() if each.player_id == seat.user_id]
        personal = {
            "options": options,
            "choices": choices,
            "suggestion": self._suggestion(options) if options and seat.is_dm and is_theirs(actor) else None,
            "is_running": is_running,
            "is_held": is_held,
            "is_automated": any(battle.is_automatic(each.fighter) for each in own),
            "question": question,
            "interruptions": {fighter: options for fighter, options in interruptions.items() if options},
            "payout": PayoutForm(None, battle.payout(self.state), battle.heroes)
            if seat.is_dm and not actor
            else None,
            "is_mine": is_held or is_theirs(actor),
            "actor": battle.played.get(actor),
            "is_own_hero": any(each.fighter == actor and each.is_hero for each in own),
            "has_hero": bool(viewer.own),
            "is_missed": any(each.is_hero and each.missed and not each.took_part for each in own),
            "proxy": next((each.proxy for each in own if each.proxy), None),
            "may_take_back": battle.last_step.retractable_by_id == seat.user_id,
            "step_before": battle.last_step.follows,
        }
        if seat.is_dm or may_act:
            return self._draw("actions", seat.is_dm, **personal)
        # Most of a table is only waiting, and sees the same.
        for alike, html in self._waiting:
            if alike == personal:
                return html
        self._waiting.append((personal, html := self._draw("actions", for_dm=False, **personal)))
        return html

    def _suggestion(self, options: Sequence[Option]) -> tuple[str, Any]:
        """The autopilot's choice, in the words of the option that it is."""
        command = self.rules.choose(self.state)
        plain = structs.replace(command, end_turn=False) if hasattr(command, "end_turn") else command
        for option in options:
            for aim in option.aims:
                if aim.command == plain or (
                    option.pick > 1 and aim.command.ability == getattr(plain, "ability", "")
                ):
                    names = {each.id: each.name for each in self._view(for_dm=True).order}
                    at = listed(names[id] for id in plain.at) if option.pick > 1 else aim.label
                    return at if option.name in at or option.group == "answer" else f"{option.name}: {at}", command
        return "Its best move", command

    def pools(self, fighter: str) -> dict[str, Sum]:
        sheet = self.rules.inspect(self.state, fighter, Viewer(dm=True))
        return dict(getattr(sheet, "pools", {}))

    def tools(self) -> str:
        return self._draw("tools", for_dm=True)
