"""Implements the interface of `rules.game` for Skirmish."""

from collections.abc import Mapping, Sequence

import msgspec

from rules.adventures import phases
from rules.commands import read_command
from rules.dice import Dice
from rules.game import PARTY, Aftermath, Entrant, Game, Opening, Payout, Progress, StandingAnswer, Viewer, Waiting
from rules.passages import Passage
from rules.refusal import Refusal
from rules.shown import Option
from rules.skirmish import SKIRMISH
from rules.skirmish.analysis import autopilot, orders
from rules.skirmish.analysis.odds import is_sure_to_defeat
from rules.skirmish.battle.commands import Answer, ByFighter, Command
from rules.skirmish.battle.events import DamageDealt, Event, RoundBegan
from rules.skirmish.battle.state import Battle, Play
from rules.skirmish.camp import SkirmishCamp
from rules.skirmish.content.entries import Map
from rules.skirmish.content.known_statuses import known_statuses
from rules.skirmish.content_rules import SkirmishContent
from rules.skirmish.engine import attacks, roster, turns
from rules.skirmish.engine.aftermath import aftermath_of, payout
from rules.skirmish.engine.dm_commands import overrule
from rules.skirmish.engine.fighter_commands import make_move
from rules.skirmish.engine.phases import begin_due
from rules.skirmish.projection.options import options_ahead, options_of
from rules.skirmish.projection.view import BattleView, SheetView, inspect, view
from rules.skirmish.sheets.sheet import Sheet
from rules.skirmish.text import log_text

MAX_COMMAND = 20_000  # characters; enough to wall a whole map
LOW_DIE = 4
OPEN_GROUND = Map("Open ground", ("." * 14,) * 2 + (".P..........F.",) * 6 + ("." * 14,) * 2)
_COMMANDS: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


def _refuse_if_over(battle: Battle) -> None:
    if battle.winner:
        raise Refusal("The encounter is over.")


class Skirmish(Game[Battle, Command, Event]):
    key = SKIRMISH
    name = "Skirmish"
    battle_type, sheet_type, event_type = Battle, Sheet, Event
    camp = SkirmishCamp()
    content = SkirmishContent()
    has_phases = True
    standing_answers = (
        StandingAnswer(
            "effort",
            "Extra Effort after seeing the die",
            (("ask", "Ask me"), ("if_low", f"Ask me only on a {LOW_DIE} or less"), ("never", "Never")),
            "You can still Surge before the roll.",
            for_foes="never",
            for_veiled="never",
        ),
        StandingAnswer(
            "avoid",
            "Avoid a Ranged attack when you may",
            (("ask", "Ask me"), ("always", "Always"), ("never", "Never")),
            for_foes="always",
            for_players="always",
        ),
    )

    def start(self, entrants: Sequence[Entrant], dice: Dice, opening: Opening) -> tuple[Battle, list[Event]]:
        map: Map = opening.map or OPEN_GROUND
        play = Play(battle := Battle(list(map.rows), map.picture, opening.told_at_end), dice)
        fighters = roster.place(play, entrants)
        phases.set_up(battle, opening.script, {f.id: e for f, e in zip(fighters, entrants, strict=True)})
        roster.roll_initiative(play, fighters)
        battle.ambushers = [each.id for each in fighters if each.side == opening.surprise and each.active]
        battle.round = 0 if battle.ambushers else 1
        play.tell(RoundBegan(battle.round))
        begin_due(play)
        turns.begin_turn_at(play, 0)
        return battle, play.events

    def join(self, battle: Battle, entrants: Sequence[Entrant], dice: Dice) -> tuple[list[str], list[Event]]:
        _refuse_if_over(battle)
        fighters = roster.join(play := Play(battle, dice), entrants)
        return [fighter.id for fighter in fighters], play.events

    def read_command(self, text: str) -> Command:
        return read_command(_COMMANDS, text, MAX_COMMAND)

    def apply(self, battle: Battle, command: Command, viewer: Viewer, dice: Dice) -> list[Event]:
        _refuse_if_over(battle)
        play = Play(battle, dice)
        if isinstance(command, ByFighter):
            fighter = battle.fighter(command.by)
            if not viewer.may_play(fighter.id):
                raise Refusal(f"{fighter.name} is not yours to play.")
            make_move(play, fighter, command, viewer.dm)
        elif viewer.dm:
            overrule(play, command)
        else:
            raise Refusal("Only the DM can overrule the encounter.")
        return play.events

    def waiting_for(self, battle: Battle) -> Waiting | None:
        if battle.winner:
            return None
        fighter = battle.asked or battle.turns[-1].fighter
        return Waiting(fighter, battle.turns_begun, asked=bool(battle.strike), veiled=fighter in battle.veiled)

    def standing_answer(self, battle: Battle, answers: Mapping[str, str], time_is_up: bool) -> Command | None:
        if not (strike := battle.strike):
            return None
        if strike.asks == "effort" and is_sure_to_defeat(battle, strike):
            return Answer(strike.by, attacks.KEEP)
        answer = answers.get(strike.asks, "ask")
        if not time_is_up and (answer == "ask" or (answer == "if_low" and strike.die <= LOW_DIE)):
            return None
        if strike.asks == "effort":
            return Answer(strike.by, attacks.KEEP)
        return Answer(strike.at, attacks.TAKE if answer == "never" else attacks.AVOID)

    def options(self, battle: Battle, fighter: str, viewer: Viewer, with_more: bool = True) -> list[Option]:
        return options_of(battle, battle.fighter(fighter), viewer.kept_from(battle.veiled))

    def options_ahead(self, battle: Battle, fighter: str, viewer: Viewer) -> list[Option]:
        return options_ahead(battle, battle.fighter(fighter), viewer.kept_from(battle.veiled))

    def yet_to_act(self, battle: Battle) -> list[str]:
        if battle.winner:
            return []
        later = battle.order[battle.order.index(battle.turns[-1].fighter) :]
        return [id for id in later if battle.fighters[id].active and (battle.round or id in battle.ambushers)]

    def as_order(self, command: Command, fighter: str) -> Command | None:
        return orders.as_order(command, fighter)

    def step_toward(self, battle: Battle, order: Command) -> Command:
        return orders.step_toward(battle, order)

    def phase_statuses(self) -> Mapping[str, str]:
        return {key: known.status.name for key, known in known_statuses().items()}

    def choose(self, battle: Battle) -> Command:
        return autopilot.choose(battle)

    def progress(self, battle: Battle) -> Progress:
        down = len([each for each in battle.fighters.values() if not each.conscious and each.side == PARTY])
        return Progress(battle.round, battle.winner, down)

    def may_interrupt(self, battle: Battle) -> list[str]:
        return [] if battle.strike else [turn.fighter for turn in battle.delays]

    def view(self, battle: Battle, viewer: Viewer) -> BattleView:
        return view(battle, viewer)

    def inspect(self, battle: Battle, fighter: str, viewer: Viewer) -> SheetView | None:
        return inspect(battle, battle.fighters[fighter], viewer) if fighter in battle.fighters else None

    def tell(self, battle: Battle, events: Sequence[Event], viewer: Viewer) -> list[Passage]:
        return log_text.tell(battle, events, viewer.kept_from(battle.veiled))

    def reveals(self, battle: Battle, events: Sequence[Event]) -> bool:
        """Says whether the events gave away a secret.

        A hit shows whether its target has a Weakness, even if it rolls no more dice.
        """
        return any(log_text.fighters_in(event) & set(battle.veiled) for event in events) or any(
            isinstance(event, DamageDealt | phases.PhaseBegan) for event in events
        )

    def aftermath(self, battle: Battle) -> list[Aftermath]:
        return [aftermath_of(battle, battle.fighters[id]) for id in battle.order]

    def payout(self, battle: Battle, sharing: Mapping[str, bool]) -> Payout:
        return payout(battle, sharing)
