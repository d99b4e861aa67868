"""Snowballs behind the interfaces of `rules.game` and `rules.camp`."""

import msgspec

from rules.camp import Camp
from rules.commands import ByFighter, EndTurn, read_command
from rules.game import PARTY, Aftermath, Game, Progress, Waiting
from rules.passages import Passage
from rules.refusal import Refusal
from rules.shown import Aim, Option
from tests.toy_game.rules.battle import Battle, Command, Event, Throw, enter, overrule, settle, take_turn
from tests.toy_game.rules.content import THE_RULE, Sheet, SnowballsContent
from tests.toy_game.rules.view import view

MAX_COMMAND = 200  # characters
_COMMANDS = msgspec.json.Decoder(Command)


class SnowballsCamp(Camp):
    pools = "Warmth"

    def look(self, travellers, viewer):
        battle = Battle()
        enter(battle, travellers)
        return view(battle, viewer)

    def is_down(self, condition):
        return condition.get("warmth") == 0


class Snowballs(Game[Battle, Command, Event]):
    key = "snowballs"
    name = "Snowballs"
    camp = SnowballsCamp()
    content = SnowballsContent()
    battle_type, sheet_type, event_type = Battle, Sheet, Event

    def start(self, entrants, dice, opening):
        battle = Battle()
        battle.turn = enter(battle, entrants)[0]
        settle(battle)
        return battle, [Event("The snow begins to fly.")]

    def join(self, battle, entrants, dice):
        ids = enter(battle, entrants)
        return ids, [Event(f"{battle.fighters[id].name} joins in.") for id in ids]

    def read_command(self, text):
        return read_command(_COMMANDS, text, MAX_COMMAND)

    def apply(self, battle, command, viewer, dice):
        if battle.winner:
            raise Refusal("The battle is over.")
        if isinstance(command, ByFighter) and viewer.may_play(command.by):
            event = take_turn(battle, command, dice)
        elif viewer.dm:
            event = overrule(battle, command)
        else:
            raise Refusal("That is not yours to play.")
        settle(battle)
        return [event]

    def waiting_for(self, battle):
        return None if battle.winner else Waiting(battle.turn, battle.turns_begun, asked=False)

    def choose(self, battle):
        return Throw(battle.turn, battle.targets_of(battle.turn)[0].id)

    def progress(self, battle):
        down = [each for each in battle.fighters.values() if each.side == PARTY and not each.warmth]
        return Progress(battle.round, battle.winner, len(down))

    def options(self, battle, fighter, viewer, with_more=True):
        aims = tuple(Aim(each.name, Throw(fighter, each.id), (each.id,)) for each in battle.targets_of(fighter))
        return [
            Option("throw", "Snowball", THE_RULE, aims, kind="Attack"),
            Option("end", "End turn", "", (Aim("End turn", EndTurn(fighter)),), group="end"),
        ]

    def view(self, battle, viewer):
        return view(battle, viewer)

    def tell(self, battle, events, viewer):
        return [Passage(event.text) for event in events]

    def aftermath(self, battle):
        return [Aftermath(id, {"warmth": each.warmth}, {}) for id, each in battle.fighters.items()]
