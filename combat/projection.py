"""Works out what each seat may see of a battle."""

from functools import cached_property
from math import ceil

from combat import orders, panels
from combat.models import Battle, Combatant
from combat.payouts import PayoutForm
from combat.per_game import GAME_BATTLES
from rules.game import Viewer
from rules.shown import BattleView, FighterView
from rules.sums import Sum
from rules.words import listed
from tables.models import Seat
from ui.panels import Panel


class BattleProjection:
    """Builds each seat's panels for a battle at one moment.

    What several seats may see alike is worked out once.
    """

    def __init__(self, battle: Battle, in_play: bool, has_turn_clock: bool = True) -> None:
        self.battle, self.rules, self.in_play = battle, battle.rules, in_play
        self._has_turn_clock = has_turn_clock
        self.state = battle.loaded
        self.shown = panels.ShownBattle.of(battle)
        self._has_secrets = not self.rules.looks_the_same_to_all(self.state)
        self._autopilot_waits = battle.autopilot_waits if in_play else None
        self._views: dict[bool, BattleView] = {}
        self._choices: dict[tuple[Viewer | None, bool], panels.Choices] = {}

    def _view(self, for_dm: bool) -> BattleView:
        knows_more = for_dm and self._has_secrets
        if knows_more not in self._views:
            self._views[knows_more] = self.rules.view(self.state, Viewer(dm=knows_more))
        return self._views[knows_more]

    def stage(self, seat: Seat) -> list[Panel]:
        view = self._view(seat.is_dm)
        if self._has_secrets and not seat.is_dm and (own := self.battle.viewer(seat).own):
            view = self.rules.view(self.state, Viewer(own=own))  # they may know that their hero is hiding
        has_controls = seat.is_dm and GAME_BATTLES[self.battle.game].stage_has_controls
        may_overrule = has_controls and self.in_play and not view.verdict
        return [panels.Stage(self.shown, self.battle.version, view, may_overrule)]

    def actions(self, seat: Seat, with_more: bool) -> list[Panel]:
        if not self.battle.waiting_for:
            return [self._closing(seat)]
        return [*self._absence(seat), self._turn(seat, with_more) if self.in_play else panels.Adjourned()]

    def tools(self) -> list[Panel]:
        battle = self.battle
        if not self.in_play:
            return []
        return [
            panels.Tools(self.shown, battle.version, self._view(True), battle.foes_on_autopilot, battle.paused)
        ]

    def pools(self, fighter: str) -> dict[str, Sum]:
        return GAME_BATTLES[self.battle.game].pools(self.state, fighter)

    def _absence(self, seat: Seat) -> list[Panel]:
        own = self.battle.own_combatants(seat.user_id)
        if any(self.battle.is_automatic(each.fighter) for each in own):
            return [panels.Absence(self.shown, "The autopilot")]
        if proxy := next((each.proxy for each in own if each.proxy), None):
            return [panels.Absence(self.shown, str(proxy))]
        if any(each.is_hero and each.missed and not each.took_part for each in own):
            return [panels.Absence(self.shown, "")]
        return []

    def _undo(self, seat: Seat) -> panels.Undo:
        last = self.battle.head_step
        if seat.is_dm and last.follows:
            return panels.Undo(to_step=orders.step_to_undo_to(self.battle))
        return panels.Undo(is_take_back=last.retractable_by_id == seat.user_id)

    def _closing(self, seat: Seat) -> panels.Closing:
        battle, has_payout = self.battle, seat.is_dm and not self.battle.for_a_job
        return panels.Closing(
            self.shown,
            battle.version,
            self._view(seat.is_dm),
            has_hero=bool(battle.viewer(seat).own),
            payout=PayoutForm(None, battle.payout(self.state), battle.heroes) if has_payout else None,
            for_dm=seat.is_dm,
            closes_in=battle.closes_in,
            undo=self._undo(seat),
        )

    def _player_of(self, combatant: Combatant) -> str:
        seat = self.battle.table.seated.get(combatant.user_id or 0)  # which saves a query, unless they have left
        return str(seat.user if seat else combatant.player or "")

    def _is_played_by(self, fighter: str, viewer: Viewer) -> bool:
        plays_it = fighter in viewer.fighters or (viewer.dm and fighter not in self.battle.played)
        return plays_it and not self.battle.is_automatic(fighter)

    @cached_property
    def _clock(self) -> panels.Clock | None:
        if self.battle.is_played_alone or not (self._has_turn_clock or self.battle.asked_at):
            return None
        seconds = None if self.battle.paused else ceil(self.battle.seconds_left * 10) / 10
        return panels.Clock(seconds, is_for_an_answer=bool(self.battle.asked_at))

    def _turn(self, seat: Seat, with_more: bool) -> panels.Turn:
        battle, viewer, view = self.battle, self.battle.viewer(seat), self._view(seat.is_dm)
        fighter, combatant = battle.waiting_for, battle.played.get(battle.waiting_for)
        is_ordered = seat.is_dm and orders.due(battle) is not None
        may_act = self._autopilot_waits is None and not is_ordered and viewer.may_play(fighter)
        choices = self._choices_of(viewer, with_more) if may_act else None
        is_held = seat.is_dm and battle.waits_for_the_dms_word
        plays_it = self._is_played_by(fighter, viewer) and not is_ordered
        is_advised = seat.is_dm and plays_it
        return panels.Turn(
            self.shown,
            battle.version,
            view,
            for_dm=seat.is_dm,
            awaited=view.question.fighter if view.question else view.turn,
            player=self._player_of(combatant) if combatant else "",
            is_a_players=combatant is not None,
            is_mine=is_held or plays_it,
            is_own_hero=fighter in viewer.own,
            clock=self._clock,
            pace=self._pace(is_ordered),
            may_skip=self._autopilot_waits is not None and not seat.watching,
            may_stand_in=battle.for_a_job and combatant is not None and not battle.is_automatic(fighter),
            yet_to_act=self._yet_to_act,
            is_held=is_held,
            choices=choices,
            interruptions=self._interruptions(viewer),
            suggestion=self._suggestion(choices, viewer) if choices and is_advised else None,
            orders=self._orders() if seat.is_dm else None,
            may_look_ahead=not choices and bool(self._waiting_fighter(viewer)),
            undo=self._undo(seat),
        )

    @cached_property
    def _yet_to_act(self) -> list[str]:
        return [id for id in self.rules.yet_to_act(self.state) if id in self.battle.played]

    def _pace(self, is_ordered: bool) -> panels.Pace | None:
        seconds = self.battle.pace_left if is_ordered else self._autopilot_waits
        return None if seconds is None else panels.Pace(seconds, is_for_an_order=is_ordered)

    def _orders(self) -> panels.Orders:
        battle, view = self.battle, self._view(for_dm=True)
        standing = orders.standing(battle)
        by_label: dict[str, list[FighterView]] = {}
        for each in view.order:
            if (order := standing.get(each.id)) and not order.why_not:
                by_label.setdefault(order.label, []).append(each)
        own = standing.get(battle.waiting_for)
        return panels.Orders(
            like_foes=len(orders.like_foes(battle, self.state, view)),
            standing=[
                (label, listed(each.name for each in foes), " ".join(each.id for each in foes))
                for label, foes in by_label.items()
            ],
            why_not=own.why_not if own else "",
        )

    def _waiting_fighter(self, viewer: Viewer) -> str:
        """Returns the fighter whose turn a player may look ahead to: their hero, or else another of theirs."""
        view = self._view(for_dm=False) if viewer.fighters else None
        if not view or view.verdict:
            return ""
        waiting = [
            each.id
            for each in view.order
            if each.id in viewer.fighters and each.alive and each.present and each is not view.turn
            if not self.battle.is_automatic(each.id)
        ]
        return next((id for id in waiting if id in viewer.own), waiting[0] if waiting else "")

    def ahead(self, seat: Seat) -> panels.Ahead | None:
        viewer = self.battle.viewer(seat)
        if not (fighter := self._waiting_fighter(viewer)):
            return None
        # What may be done at any time has its buttons in the dock already.
        offered = [each.options for each in self._interruptions(viewer) if each.fighter == fighter]
        at_any_time = {option.id for options in offered for option in options}
        options = self.rules.options_ahead(self.state, fighter, viewer)
        options = [option for option in options if option.id not in at_any_time]
        return panels.Ahead(self.shown, panels.Choices(fighter, options, question=None, has_more=True))

    def _choices_of(self, viewer: Viewer, with_more: bool) -> panels.Choices | None:
        """Returns what the awaited fighter may do.

        The DM sees a player's choices too, to play for one who is away.
        """
        fighter, key = self.battle.waiting_for, (viewer if self._has_secrets else None, with_more)
        if key not in self._choices:
            options = list(self.rules.options(self.state, fighter, viewer, with_more))
            if not with_more:
                options = [option for option in options if option.group != "more"]
            question = self.rules.view(self.state, viewer).question if self.battle.asked_at else None
            self._choices[key] = panels.Choices(fighter, options, question, with_more)
        return self._choices[key] if self._choices[key].options else None

    @cached_property
    def _may_interrupt(self) -> list[str]:
        return [] if self.battle.asked_at else self.rules.may_interrupt(self.state)

    def _interruptions(self, viewer: Viewer) -> list[panels.Interruption]:
        found = []
        for fighter in self._view(viewer.dm).order:
            if fighter.id in self._may_interrupt and (viewer.dm or self._is_played_by(fighter.id, viewer)):
                options = [option for option in self.rules.options(self.state, fighter.id, viewer) if option.aims]
                if options:
                    found.append(panels.Interruption(fighter.id, fighter.name, options))
        return found

    def _suggestion(self, choices: panels.Choices, viewer: Viewer) -> panels.Suggestion:
        """Returns the autopilot's choice, in the words of the option that it is."""
        command, view = self.rules.choose(self.state), self._view(for_dm=True)
        label = orders.label_of(command, choices.options, view)
        if not label and not choices.has_more:
            label = orders.label_of(command, self.rules.options(self.state, choices.fighter, viewer), view)
        return panels.Suggestion(label or "Its best move", command)
