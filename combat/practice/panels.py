"""These panels hold what a practice's table shows around its log; see `tables.protocols.PanelProvider`."""

from functools import cached_property
from typing import ClassVar

from accounts.models import SignupInvitation
from combat.entrants import fighter_id
from combat.models import Battle, Combatant, Practice, Sparrer
from combat.per_game import GAME_BATTLES
from combat.practice import arena
from combat.projection import BattleProjection
from combat.providing import TableWithBattles
from rules.sums import Sum
from tables.models import Seat
from ui.panels import Panel


class Heading(Panel, frozen=True):
    template: ClassVar[str] = "combat/practice/heading.html"

    for_guest: bool
    is_by_invitation: bool


class Lobby(Panel, frozen=True):
    template: ClassVar[str] = "combat/practice/lobby.html"

    practice: Practice
    sparrers: list[Sparrer]
    may_leave: bool


class Exits(Panel, frozen=True):
    template: ClassVar[str] = "combat/practice/exits.html"

    practice: Practice
    battle: Battle
    may_restart: bool
    awaited: Combatant | None  # a friend whose move the autopilot could make
    may_leave: bool


class Inviting(Panel, frozen=True):
    template: ClassVar[str] = "combat/practice/invite.html"

    practice: Practice
    is_unfolded: bool


class Again(Panel, frozen=True):
    template: ClassVar[str] = "combat/practice/again.html"

    practice: Practice
    battle: Battle
    verdict: str
    for_guest: bool
    is_by_invitation: bool


class PracticePanels(TableWithBattles):
    @cached_property
    def practice(self) -> Practice:
        return self.table.practice

    @property
    def title(self) -> str:
        return self.practice.title

    @property
    def game(self) -> str:
        return self.practice.game

    @property
    def has_turn_clock(self) -> bool:
        return not self.practice.is_lesson

    def pools(self, seat: Seat) -> dict[str, Sum]:
        own = self.practice.sparrers.filter(user=seat.user_id).first()
        return self.fight.pools(fighter_id(own.pk)) if self.fight and own else {}

    @cached_property
    def _has_company(self) -> bool:
        return self.practice.table.seats.count() > 1

    def _needs_invitation(self, seat: Seat) -> bool:
        return seat.user.is_guest and SignupInvitation.objects.exists()

    def _coach(self, fight: BattleProjection) -> list[Panel]:
        if not self.practice.is_lesson or not fight.battle.waiting_for:
            return []
        return GAME_BATTLES[self.game].coach(fight.battle)

    def _awaited_friend(self, battle: Battle, seat: Seat) -> Combatant | None:
        awaited = battle.played.get(battle.waiting_for)
        is_friend = awaited and awaited.player_id != seat.user_id and awaited.fighter not in battle.autopilot
        return awaited if is_friend else None

    def frame(self, seat: Seat) -> dict[str, list[Panel]]:
        return {"heading": [Heading(seat.user.is_guest, self._needs_invitation(seat))], "tools": []}

    def scene(self, seat: Seat, with_more: bool) -> dict[str, list[Panel]]:
        fight, practice = self.fight, self.practice
        is_host, is_under_way = seat.user_id == practice.host_id, bool(fight and fight.battle.waiting_for)
        may_leave = not is_host or self._has_company
        stage: list[Panel] = []
        actions: list[Panel] = []
        if fight:
            battle = fight.battle
            exits = Exits(
                practice, battle, is_host and is_under_way, self._awaited_friend(battle, seat), may_leave
            )
            stage = [*self._coach(fight), *fight.stage(seat)]
            if not practice.is_lesson:  # whose coach needs the room
                stage.append(exits)
            if is_under_way:
                actions = fight.actions(seat, with_more)
            else:
                actions = [
                    Again(
                        practice,
                        battle,
                        fight.rules.verdict(fight.state),
                        seat.user.is_guest,
                        self._needs_invitation(seat),
                    )
                ]
        else:
            stage = [Lobby(practice, list(practice.sparrers.select_related("user")), may_leave)]
        if is_host and not is_under_way and arena.may_invite(practice):
            stage.append(Inviting(practice, is_unfolded=not fight))
        return {"stage": stage, "actions": actions, "battle_tools": []}
