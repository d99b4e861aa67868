"""ZURPG behind the interface of `rules.game`."""

from collections.abc import Sequence

import msgspec

from rules.dice import Dice
from rules.game import NOBODY, PARTY, Aftermath, Entrant, Json, Passage, Saved, Viewer
from rules.refusal import Refusal, refuse_if
from rules.rewards import shares
from rules.zurpg import actions, telling, turns
from rules.zurpg.abilities import abilities_of
from rules.zurpg.commands import Command, EndBattle, EndTurn, UseAbility
from rules.zurpg.events import Event
from rules.zurpg.options import Option, options_of, why_not_aim, why_not_turn, why_not_use, within_reach
from rules.zurpg.play import Play
from rules.zurpg.sheet import Sheet
from rules.zurpg.state import Battle, Fighter
from rules.zurpg.view import BattleView, SheetView, inspect, view

_COMMANDS: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


def _fighter(entrant: Entrant) -> Fighter:
    sheet: Sheet = entrant.sheet
    return Fighter(entrant.id, entrant.side, sheet, equipped=sheet.loadout, **sheet.condition(entrant.condition))


def _use(play: Play, user: Fighter, command: UseAbility) -> None:
    battle = play.battle
    ability = next((a for a in abilities_of(user) if a.id == command.ability), None)
    if ability is None:
        raise Refusal(f"{user.name} has no such ability to hand.")
    at = [battle.fighter(id) for id in command.at]
    refuse_if(why_not_use(battle, user, ability.action) or why_not_aim(battle, user, ability.action, at))
    actions.use(play, user, ability, at or within_reach(battle, user, ability.action))
    if not turns.ends_here(play) and command.end_turn:
        turns.next_turn(play)


class Zurpg:
    key = "zurpg"
    name = "ZURPG"
    format = 1

    def start(self, entrants: Sequence[Entrant], dice: Dice) -> tuple[Battle, list[Event]]:
        fighters = {entrant.id: _fighter(entrant) for entrant in entrants}
        if len({fighter.side for fighter in fighters.values() if fighter.alive}) < 2:
            raise Refusal("A battle needs someone standing on each side. Call a rest to bring the party back.")
        play = Play(Battle(fighters), dice)
        turns.begin(play)
        return play.battle, play.events

    def read_command(self, text: str) -> Command:
        try:
            return _COMMANDS.decode(text)
        except msgspec.DecodeError as error:
            raise Refusal(f"That is not a command of this game: {error}.") from error

    def apply(self, battle: Battle, command: Command, viewer: Viewer, dice: Dice) -> list[Event]:
        play = Play(battle, dice)
        if battle.winner:
            raise Refusal("The battle is over.")
        if isinstance(command, EndBattle):
            refuse_if(None if viewer.dm else "Only the DM can end the battle.")
            turns.finish(play, NOBODY, by_dm=True)
            return play.events
        fighter = battle.fighter(command.by)
        if not viewer.may_play(fighter.id):
            raise Refusal(f"{fighter.name} is not yours to play.")
        if isinstance(command, EndTurn):
            refuse_if(why_not_turn(battle, fighter))
            turns.next_turn(play)
        else:
            _use(play, fighter, command)
        return play.events

    def waiting_for(self, battle: Battle) -> str | None:
        return battle.turn

    def options(self, battle: Battle, fighter: str) -> list[Option]:
        return options_of(battle, battle.fighter(fighter))

    def view(self, battle: Battle, viewer: Viewer) -> BattleView:
        return view(battle)

    def inspect(self, battle: Battle, fighter: str, viewer: Viewer) -> SheetView | None:
        return inspect(battle.fighters[fighter]) if fighter in battle.fighters else None

    def tell(self, battle: Battle, events: Sequence[Event], viewer: Viewer) -> list[Passage]:
        return telling.tell(battle, events)

    def aftermath(self, battle: Battle) -> list[Aftermath]:
        party = [fighter for fighter in battle.in_order if fighter.side == PARTY]
        beaten = [fighter for fighter in battle.in_order if fighter.side != PARTY and battle.winner == PARTY]
        purse = shares(sum(fighter.sheet.rupees_dropped for fighter in beaten), len(party))
        return [
            Aftermath(f.id, {"hearts": f.hearts, "magic": f.magic}, tuple(f.used_up), rupees)
            for f, rupees in zip(party, purse, strict=True)
        ]

    def save(self, battle: Battle) -> Saved:
        state = msgspec.json.decode(msgspec.json.encode(battle))
        # A list, because a database may reorder the keys of an object.
        state["fighters"] = list(state["fighters"].values())
        return Saved({fighter["id"]: fighter.pop("sheet") for fighter in state["fighters"]}, state)

    def load(self, saved: Saved) -> Battle:
        fighters = {f["id"]: {**f, "sheet": saved.cast[f["id"]]} for f in saved.state["fighters"]}
        return msgspec.convert({**saved.state, "fighters": fighters}, Battle)

    def load_events(self, stored: list[Json]) -> list[Event]:
        return msgspec.convert(stored, list[Event])
