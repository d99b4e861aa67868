"""This module plays one step of a battle and writes it down. All of it runs under the table's lock."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils import timezone

from accounts.models import User
from combat import orders
from combat.models import Battle, Combatant, Step
from rules.adventures.phases import earlier_forms
from rules.commands import EndTurn
from rules.dice import RandomDice
from rules.game import Viewer
from rules.refusal import Refusal
from tables import chance, log
from tables.models import STEP, Seat, Table

ASK_FOR_VEILED = "ask_for_veiled"
MOST_STANDING_ANSWERS = 200  # in one step; any more wait for their clock
_MOVED: tuple[str, ...] = (
    "state",
    "version",
    "head",
    "moved_at",
    "asked_at",
    "waiting_for",
    "turn",
    "turn_since",
    "autopilot",
    "autopilot_held",
    "orders",
)


def table_in_play(seat: Seat) -> Table:
    table = log.locked_table(seat.table_id)
    if not table.in_play:
        raise Refusal("No session is open. Play goes on from here when the DM opens the next one.")
    return table


def as_seen(table: Table, battle_id: int, version: int) -> Battle:
    """Returns the open battle, and refuses if it has moved on from the version that the sender saw.

    Under the table's lock, the version that was checked is the version that is written over.
    """
    try:
        return table.battles.get(pk=battle_id, version=version, closed_at=None)
    except Battle.DoesNotExist:
        raise Refusal("The battle had already moved on, so that was not played.") from None


def standing_answers(battle: Battle, seat: Seat, for_foes: bool, veiled: bool = False) -> Mapping[str, str]:
    """Returns the seat's standing answer to each kind of question.

    A veiled foe's question is put to the DM only if they have said so for veiled foes.
    """
    kinds = battle.rules.standing_answers
    answers = {
        each.kind: seat.answers.get(each.kind, each.for_foes if for_foes else each.for_players) for each in kinds
    }
    if for_foes and veiled and not seat.answers.get(ASK_FOR_VEILED):
        answers |= {each.kind: each.for_veiled for each in kinds if answers[each.kind] == "ask"}
    return answers


class Draft:
    """Holds a step while it is being played. If anything refuses, the loaded state is simply thrown away."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.rules = battle, battle.rules
        self.state: Any = battle.load() if battle.version else None
        self.dice = RandomDice(chance.source)
        self.commands: list[Any] = []
        self.events: list[Any] = []

    def apply(self, command: Any, viewer: Viewer) -> None:
        self.events += self.rules.apply(self.state, command, viewer, self.dice)
        self.commands.append(command)

    def answer_in_advance(self, time_is_up: bool = False) -> bool:
        """Takes the standing answer to the open question, if there is one. A proxy keeps the player's."""
        waiting = self.rules.waiting_for(self.state)
        if not waiting or not waiting.asked:
            return False
        if self.battle.is_automatic(waiting.fighter):
            self.apply(self.rules.choose(self.state), Viewer(dm=True))
            return True
        combatant, seats = self.battle.played.get(waiting.fighter), self.battle.table.seats
        seat = (seats.filter(user=combatant.player_id or 0) if combatant else seats.filter(is_dm=True)).first()
        answers = standing_answers(self.battle, seat, not combatant, waiting.veiled) if seat else {}
        command = self.rules.standing_answer(self.state, answers, time_is_up)
        if command:
            self.apply(command, Viewer(dm=True))
        return command is not None

    def play_automatically(self) -> None:
        """Plays the autopilot's next move, and ends the turn if nothing is left to do in it."""
        try:
            self.apply(self.rules.choose(self.state), Viewer(dm=True))
        except Refusal:  # abilities that set each other off without end would be tried again at every tick
            self.state = self.battle.load()
            self.apply(EndTurn(self.battle.waiting_for), Viewer(dm=True))
        while self.answer_in_advance() and len(self.commands) < MOST_STANDING_ANSWERS:
            pass
        waiting = self.rules.waiting_for(self.state)
        is_same = waiting and not waiting.asked and waiting.turn == self.battle.turn
        if is_same and isinstance(command := self.rules.choose(self.state), EndTurn):
            self.apply(command, Viewer(dm=True))

    def _adopt_summoned(self) -> None:
        played = self.battle.played
        for fighter, summoner in self.rules.summoners(self.state).items():
            if summoner in played and fighter not in played and fighter not in self.battle.cast:
                if summoner in self.battle.autopilot:
                    self.battle.autopilot.append(fighter)
                played[fighter] = Combatant.objects.create(
                    battle=self.battle, fighter=fighter, player=played[summoner].player
                )

    def record(
        self,
        by: User | None,
        *,
        aside: str = "",
        own_move: bool = False,
        rewinds_to: int | None = None,
        holds_autopilot: bool = False,
    ) -> Step:
        battle, rules = self.battle, self.rules
        for _ in range(0 if rewinds_to else MOST_STANDING_ANSWERS):
            if not self.answer_in_advance():
                break
        self._adopt_summoned()
        for old, new in earlier_forms(self.state).items():
            if old in battle.autopilot and new not in battle.state.get("fighters", ()):
                battle.autopilot.append(new)
        if rewinds_to:
            battle.orders = {}
        elif battle.orders:
            orders.drop_lapsed(battle, self.state)
        saved, waiting, now = rules.save(self.state), rules.waiting_for(self.state), timezone.now()
        follows = battle.head
        # The DM's notes, in the frame, list the phases to come.
        is_new_phase = saved.state.get("course") != battle.state.get("course")
        redraws = log.Redraws.EVERYTHING if is_new_phase else log.Redraws.SCENE
        is_recast = saved.cast != battle.cast
        battle.cast, battle.state = saved.cast, saved.state
        battle.version, battle.moved_at = battle.version + 1, now
        battle.head = rewinds_to or battle.version
        # The DM's edits do not restart the minute of a question that is still open.
        moved_on = rewinds_to or any(hasattr(command, "by") for command in self.commands)
        is_same = not moved_on and waiting and waiting.fighter == battle.waiting_for
        battle.asked_at = ((battle.asked_at if is_same else None) or now) if waiting and waiting.asked else None
        battle.waiting_for = waiting.fighter if waiting else ""
        is_same_turn = waiting is not None and waiting.turn == battle.turn
        is_newly_held = holds_autopilot and battle.is_automatic(battle.waiting_for)
        battle.autopilot_held = is_newly_held or (battle.autopilot_held and is_same_turn)
        if waiting and not is_same_turn:
            battle.turn, battle.turn_since = waiting.turn, now
        battle.save(update_fields=[*_MOVED, "cast"] if is_recast else _MOVED)
        is_retractable = own_move and not self.dice.throws and not rules.reveals(self.state, self.events)
        return Step.objects.create(
            battle=battle,
            number=battle.version,
            follows=follows,
            rewinds_to=rewinds_to,
            line=log.write(battle.table, STEP, {}, author=by, redraws=redraws, audience=battle.audience),
            aside=aside,
            retractable_by=by if is_retractable else None,
            format=battle.format,
            commands=msgspec.to_builtins(self.commands),
            dice=msgspec.to_builtins(self.dice.throws),
            events=msgspec.to_builtins(self.events),
            state=battle.state,
        )
