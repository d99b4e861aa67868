"""Implements the interface of `rules.game` for ZURPG."""

from collections.abc import Mapping, Sequence

import msgspec

from rules.adventures import phases
from rules.commands import read_command
from rules.dice import Dice
from rules.game import PARTY, Aftermath, Entrant, Game, Opening, Payout, Progress, StandingAnswer, Viewer, Waiting
from rules.passages import Passage
from rules.refusal import Refusal
from rules.shown import Option
from rules.zurpg import ZURPG
from rules.zurpg.analysis.autopilot.choosing import choose
from rules.zurpg.battle.commands import Answer, ByFighter, Command
from rules.zurpg.battle.events import Event
from rules.zurpg.battle.orders import as_order
from rules.zurpg.battle.state import Battle, Held
from rules.zurpg.battle.tasks import Pass
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content_rules import ZurpgContent
from rules.zurpg.engine import roster, statuses, task_runner, turns
from rules.zurpg.engine.dm_commands import overrule
from rules.zurpg.engine.fighter_commands import make_move
from rules.zurpg.engine.play_context import Play
from rules.zurpg.exploring.camp import ZurpgCamp
from rules.zurpg.outcome import carried_effects
from rules.zurpg.outcome.aftermath import aftermath
from rules.zurpg.outcome.payout import payout
from rules.zurpg.projection.dm_notes import has_notes
from rules.zurpg.projection.options import Visibility, acts_at_any_time, options_of
from rules.zurpg.projection.view import BattleView, SheetView, inspect, view
from rules.zurpg.sheets.sheet import Sheet
from rules.zurpg.text import log_text

MAX_COMMAND = 2000  # characters
_COMMANDS: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)
_ANSWERS = (("ask", "Ask me"), ("always", "Always"), ("never", "Never"))


def _played(play: Play) -> list[Event]:
    task_runner.run(play)
    return play.events


def _refuse_if_over(battle: Battle) -> None:
    if battle.winner:
        raise Refusal("The battle is over.")


class Zurpg(Game[Battle, Command, Event]):
    key = ZURPG
    name = "ZURPG"
    battle_type, sheet_type, event_type = Battle, Sheet, Event
    camp = ZurpgCamp()
    content = ZurpgContent()
    about_leaving = "Only Escape does that unasked."
    has_phases = True
    standing_answers = (
        StandingAnswer("reroll", "Reroll a losing roll", (*_ANSWERS, ("if_lethal", "Only if it would kill me"))),
        StandingAnswer(
            "counter", "Counterattack", _ANSWERS, "“Always” takes the best attack that costs nothing.", "always"
        ),
        StandingAnswer("reaction", "Use an optional ability", _ANSWERS),
        StandingAnswer("cover", "Cover an ally who asks", _ANSWERS, for_foes="always"),
    )

    def start(self, entrants: Sequence[Entrant], dice: Dice, opening: Opening) -> tuple[Battle, list[Event]]:
        play = Play(Battle(), dice)
        fighters = roster.enter(play, list(entrants))
        phases.set_up(play.battle, opening.script, {f.id: e for f, e in zip(fighters, entrants, strict=True)})
        if opening.field:
            statuses.set_field(
                play, Held(opening.field, until=statuses.until(play.battle, COMMON[opening.field].lasts))
            )
        margins = {
            f.id: carried_effects.read(e.condition).sneaked for f, e in zip(fighters, entrants, strict=True)
        }
        sneak = max((f for f in fighters if f.alive and margins[f.id]), key=lambda f: margins[f.id], default=None)
        if opening.unnoticed is not None:
            sneak = fighters[opening.unnoticed]
        carried_effects.carry_in(play, list(zip(fighters, entrants, strict=True)), sneak)
        play.then(Pass("open", sneak.id, margin=margins[sneak.id]) if sneak else Pass("initiative"))
        return play.battle, _played(play)

    def join(self, battle: Battle, entrants: Sequence[Entrant], dice: Dice) -> tuple[list[str], list[Event]]:
        _refuse_if_over(battle)
        play = Play(battle, dice)
        return [fighter.id for fighter in roster.join(play, list(entrants))], _played(play)

    def read_command(self, text: str) -> Command:
        return read_command(_COMMANDS, text, MAX_COMMAND)

    def apply(self, battle: Battle, command: Command, viewer: Viewer, dice: Dice) -> list[Event]:
        _refuse_if_over(battle)
        play = Play(battle, dice)
        if isinstance(command, ByFighter):
            fighter = battle.fighter(command.by)
            if not viewer.may_play(fighter.id):
                raise Refusal(f"{fighter.name} is not yours to play.")
            make_move(play, fighter, command)
        elif viewer.dm:
            overrule(play, command)
        else:
            raise Refusal("Only the DM can overrule the battle.")
        return _played(play)

    def waiting_for(self, battle: Battle) -> Waiting | None:
        fighter = battle.question.fighter if battle.question else battle.turn
        if not fighter:
            return None
        return Waiting(fighter, battle.turns_begun, asked=bool(battle.question), veiled=fighter in battle.veiled)

    def standing_answer(self, battle: Battle, answers: Mapping[str, str], time_is_up: bool) -> Command | None:
        if not (question := battle.question):
            return None
        answer = answers.get(question.kind, "ask")
        if answer == "ask" and not time_is_up:
            return None
        takes_it = answer == "always" or (answer == "if_lethal" and question.lethal)
        return Answer(question.fighter, question.eager if takes_it else question.safe)

    def options(self, battle: Battle, fighter: str, viewer: Viewer, with_more: bool = True) -> list[Option]:
        user, hidden = battle.fighter(fighter), viewer.kept_from(battle.veiled)
        return [] if fighter in hidden else options_of(battle, user, Visibility(hidden, viewer), with_more)

    def options_ahead(self, battle: Battle, fighter: str, viewer: Viewer) -> list[Option]:
        return self.options(turns.as_on_turn_of(battle, battle.fighter(fighter)), fighter, viewer)

    def yet_to_act(self, battle: Battle) -> list[str]:
        return [each.id for each in battle.standing if each.id == battle.turn or each.id in battle.to_come]

    def as_order(self, command: Command, fighter: str) -> Command | None:
        return as_order(command, fighter)

    def phase_statuses(self) -> Mapping[str, str]:
        named = {key: each for key, each in sorted(COMMON.items()) if each.category and not each.field}
        return {key: each.name for key, each in named.items() if not each.ends_with_giver}

    def phase_fields(self) -> Mapping[str, str]:
        return {key: each.name for key, each in sorted(COMMON.items()) if each.field}

    def choose(self, battle: Battle) -> Command:
        return choose(battle)

    def progress(self, battle: Battle) -> Progress:
        down = len([each for each in battle.fighters.values() if each.hearts <= 0 and each.side == PARTY])
        return Progress(battle.round, battle.winner, down)

    def may_interrupt(self, battle: Battle) -> list[str]:
        return [f.id for f in battle.standing if f.id != battle.turn and acts_at_any_time(battle, f)]

    def summoners(self, battle: Battle) -> dict[str, str]:
        return {fighter.id: fighter.summoner for fighter in battle.fighters.values() if fighter.summoner}

    def view(self, battle: Battle, viewer: Viewer) -> BattleView:
        return view(battle, viewer)

    def looks_the_same_to_all(self, battle: Battle) -> bool:
        holdings = (holding for sheet in battle.cast.values() for holding in sheet.holdings)
        in_play = (held for fighter in battle.fighters.values() for held in fighter.statuses)
        has_secret = any(each.secret for each in holdings) or any(each.secret for each in in_play)
        return not (battle.veiled or battle.question or has_secret or has_notes(battle))

    def inspect(self, battle: Battle, fighter: str, viewer: Viewer) -> SheetView | None:
        found = battle.fighters.get(fighter)
        return inspect(battle, found, viewer) if found else None

    def tell(self, battle: Battle, events: Sequence[Event], viewer: Viewer) -> list[Passage]:
        return log_text.tell(battle, events, viewer)

    def reveals(self, battle: Battle, events: Sequence[Event]) -> bool:
        asks_the_veiled = battle.question is not None and battle.question.fighter in battle.veiled
        return asks_the_veiled or any(
            isinstance(event, phases.PhaseBegan) or log_text.touches(event, battle.veiled) for event in events
        )

    def aftermath(self, battle: Battle) -> list[Aftermath]:
        return aftermath(battle)

    def payout(self, battle: Battle, sharing: Mapping[str, bool]) -> Payout:
        return payout(battle, sharing)
