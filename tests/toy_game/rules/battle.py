"""A battle's state, its commands and events, and what each command does."""

from msgspec import Struct

from rules.commands import ByFighter, EndBattle, EndTurn, SetPlace, SetPresent, SetSide, SetVeil, side_named
from rules.game import MAX_FIGHTERS, NOBODY
from rules.record import Record
from rules.refusal import Refusal
from tests.toy_game.rules.content import Sheet


class Throw(ByFighter):
    at: str


# All but the first are sent by the shared pages, so every game has them.
Command = Throw | EndTurn | SetPlace | SetPresent | SetSide | SetVeil | EndBattle


class Event(Record):
    text: str


class Fighter(Struct):
    id: str
    name: str
    side: str
    warmth: int
    present: bool = True

    @property
    def is_standing(self):
        return self.present and self.warmth > 0


class Battle(Struct):
    cast: dict[str, Sheet] = {}
    fighters: dict[str, Fighter] = {}
    veiled: list[str] = []
    order: list[str] = []
    turn: str = ""
    turns_begun: int = 1
    round: int = 1
    winner: str | None = None

    def fighter(self, id):
        if id not in self.fighters:
            raise Refusal("There is no such fighter.")
        return self.fighters[id]

    def targets_of(self, id):
        return [each for each in self.fighters.values() if each.is_standing and each.side != self.fighter(id).side]


def enter(battle, entrants):
    """Adds them at the end of the order, and returns their ids."""
    if len(battle.order) + len(entrants) > MAX_FIGHTERS:
        raise Refusal(f"A battle holds {MAX_FIGHTERS} fighters.")
    ids = []
    for entrant in entrants:
        id, sheet = entrant.id or f"f{len(battle.order) + 1}", entrant.sheet
        battle.cast[id] = sheet
        battle.fighters[id] = Fighter(id, sheet.name, entrant.side, entrant.condition.get("warmth", sheet.warmth))
        battle.order.append(id)
        if entrant.veiled:
            battle.veiled.append(id)
        ids.append(id)
    return ids


def _pass_the_turn(battle):
    place = battle.order.index(battle.turn) + 1
    if place == len(battle.order):
        place, battle.round = 0, battle.round + 1
    battle.turn, battle.turns_begun = battle.order[place], battle.turns_begun + 1


def settle(battle):
    """Ends the battle if one side is left, and otherwise finds someone who can take the turn."""
    sides = {each.side for each in battle.fighters.values() if each.is_standing}
    if len(sides) < 2 and not battle.winner:
        battle.winner = next(iter(sides), NOBODY)
    while not battle.winner and not battle.fighters[battle.turn].is_standing:
        _pass_the_turn(battle)


def take_turn(battle, command, dice):
    """A turn is one throw, or none."""
    fighter = battle.fighter(command.by)
    if fighter.id != battle.turn:
        raise Refusal(f"It is not {fighter.name}'s turn.")
    event = Event(f"{fighter.name} waits.")
    if isinstance(command, Throw):
        if (target := battle.fighter(command.at)) not in battle.targets_of(fighter.id):
            raise Refusal(f"{target.name} is no target.")
        (chill,) = dice.roll(1, 3, who=fighter.id, why="snowball")
        target.warmth = max(0, target.warmth - chill)
        event = Event(f"{fighter.name} hits {target.name} with a snowball.")
    _pass_the_turn(battle)
    return event


def overrule(battle, command):
    if isinstance(command, EndBattle):
        battle.winner = command.winner or NOBODY
        return Event("The DM ends the battle.")
    fighter = battle.fighter(command.fighter)
    match command:
        case SetPresent():
            fighter.present = command.present
        case SetSide():
            fighter.side = side_named(command.side)
        case SetVeil():
            battle.veiled = [id for id in battle.veiled if id != fighter.id]
            if command.veiled:
                battle.veiled.append(fighter.id)
        case SetPlace():
            battle.order.remove(fighter.id)
            place = battle.order.index(command.before) if command.before in battle.order else len(battle.order)
            battle.order.insert(place, fighter.id)
    return Event(f"The DM makes a change to {fighter.name}.")
