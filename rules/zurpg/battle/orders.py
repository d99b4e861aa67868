"""Turns one fighter's command into the same command for another with the same sheet."""

from msgspec import structs

from rules.zurpg.battle.commands import Charge, Command, EndTurn, SwitchGear, UseAbility


def _theirs(ref: str, owner: str, fighter: str) -> str:
    """Returns the ref of a fighter's own copy of a thing. A Basic Skill's ref names no owner, and stays."""
    whose, _, thing = ref.partition("/")
    return f"{fighter}/{thing}" if whose == owner else ref


def as_order(command: Command, fighter: str) -> Command | None:
    match command:
        case UseAbility(by=by):
            return structs.replace(
                command,
                by=fighter,
                ability=_theirs(command.ability, by, fighter),
                at=(fighter,) if command.at == (by,) else command.at,
                planned=_theirs(command.planned, by, fighter),
                end_turn=True,
            )
        case Charge(by=by):
            return Charge(fighter, _theirs(command.ability, by, fighter), end_turn=True)
        case SwitchGear(by=by):
            return SwitchGear(fighter, tuple(_theirs(ref, by, fighter) for ref in command.equip), end_turn=True)
        case EndTurn():
            return EndTurn(fighter)
    return None
