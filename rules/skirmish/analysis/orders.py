"""Has a fighter follow an order that was given to several alike."""

from rules.skirmish.analysis.footing import Footing
from rules.skirmish.analysis.worth import Worth
from rules.skirmish.battle import grid
from rules.skirmish.battle.commands import Attack, Command, EndTurn, Move, UseBoost, UseItem
from rules.skirmish.battle.state import Battle
from rules.skirmish.engine import limits


def as_order(command: Command, fighter: str) -> Command | None:
    """Returns the same action for another fighter, without the first one's description or Extra Effort."""
    match command:
        case Attack():
            return Attack(fighter, command.trait, command.at, end_turn=True)
        case UseBoost():
            at = fighter if command.at == command.by else command.at
            return UseBoost(fighter, command.trait, at, end_turn=True)
        case UseItem():
            at = fighter if command.at == command.by else command.at
            return UseItem(fighter, command.item, at, end_turn=True)
        case EndTurn():
            return EndTurn(fighter)
    return None


def step_toward(battle: Battle, order: Command) -> Command:
    """Returns a move toward an attack's target if that is out of range, or else the order itself."""
    if not isinstance(order, Attack):
        return order
    me, target = battle.fighter(order.by), battle.fighter(order.at)
    known = next(each for each in battle.cast[me.id].traits if each.id == order.trait)
    squares = limits.squares_of(battle, me, known, known.trait.range)
    is_possible = target.active and target.side != me.side and not limits.why_not_attack(battle, me, known)
    if not is_possible or grid.in_range(battle.rows, me.at, target.at, squares):
        return order
    to = Footing(Worth(battle, me)).toward(target, squares)
    return Move(me.id, to) if to else order
