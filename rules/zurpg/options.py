"""What is legal. Commands are checked against the same reasons that the options show."""

from msgspec import Struct

from rules.sums import Sum
from rules.words import counted, listed
from rules.zurpg.abilities import BASIC_SKILLS, Ability, abilities_of, attack_pool, defence_pool
from rules.zurpg.commands import Command, UseAbility
from rules.zurpg.describe import describe_action
from rules.zurpg.entries import Action
from rules.zurpg.state import Battle, Fighter


class Aim(Struct, frozen=True):
    """One way to take an option: the command to send, and whom it reaches."""

    label: str
    command: Command
    fighters: tuple[str, ...]
    hint: str = ""


class Option(Struct, frozen=True):
    id: str
    name: str
    source: str
    text: str
    aims: tuple[Aim, ...]
    why_not: str | None
    magic: int = 0
    stat: str = ""
    pool: Sum | None = None
    copies: int = 1
    basic: bool = False
    completes_turn: bool = False  # an attack, or the turn's last action


def why_not_turn(battle: Battle, fighter: Fighter) -> str | None:
    if battle.winner:
        return "The battle is over."
    return None if battle.turn == fighter.id else f"It is not {fighter.name}'s turn."


def within_reach(battle: Battle, user: Fighter, action: Action) -> list[Fighter]:
    if action.targets == "self":
        return [user]
    if action.targets == "fallen":
        return [other for other in battle.in_order if other.side == user.side and not other.alive]
    return [other for other in battle.standing if (other.side != user.side) == bool(action.attack)]


def why_not_use(battle: Battle, user: Fighter, action: Action) -> str | None:
    if reason := why_not_turn(battle, user):
        return reason
    if not battle.actions_left:
        return "No actions are left this turn."
    if action.attack and battle.combat_used:
        return "One Combat Action a turn."
    if action.magic > user.magic:
        return f"Needs {action.magic} Magic; {user.name} has {user.magic}."
    return None if within_reach(battle, user, action) else "No ally has fallen."


def target_groups(battle: Battle, user: Fighter, action: Action) -> list[list[Fighter]]:
    reached = within_reach(battle, user, action)
    return [reached] if action.targets == "all" else [[fighter] for fighter in reached]


def why_not_aim(battle: Battle, user: Fighter, action: Action, at: list[Fighter]) -> str | None:
    reached = within_reach(battle, user, action)
    for target in at:
        if target not in reached:
            if not target.alive and action.targets != "fallen":
                return f"{target.name} is dead."
            return f"{action.name} cannot be aimed at {target.name}."
    if action.targets in ("all", "self"):
        return f"{action.name} takes no choice of target." if at and at != reached else None
    return None if len(at) == 1 else f"Choose one target for {action.name}."


def _aim(user: Fighter, ability: Ability, group: list[Fighter]) -> Aim:
    ids, attack = tuple(target.id for target in group), ability.action.attack
    command = UseAbility(user.id, ability.id, ids)
    if len(group) > 1:
        return Aim("All enemies" if attack else "All allies", command, ids, listed(t.name for t in group))
    target = group[0]
    hint = f"{target.hearts}/{target.stat('hearts').total} Hearts"
    if attack:
        hint += f" · defends with {counted(defence_pool(target, attack).total, 'die', 'dice')}"
    return Aim(target.name, command, ids, hint)


def options_of(battle: Battle, user: Fighter) -> list[Option]:
    alike: list[list[Ability]] = []
    for ability in abilities_of(user):
        for copies in alike:
            if (copies[0].holding.entry, copies[0].action) == (ability.holding.entry, ability.action):
                copies.append(ability)
                break
        else:
            alike.append([ability])
    return [_option(battle, user, copies[0], len(copies)) for copies in alike]


def _option(battle: Battle, user: Fighter, ability: Ability, copies: int) -> Option:
    action, entry = ability.action, ability.holding.entry
    why_not = why_not_use(battle, user, action)
    return Option(
        id=ability.id,
        name=action.name,
        source=entry.name,
        text=describe_action(action, entry),
        aims=() if why_not else tuple(_aim(user, ability, g) for g in target_groups(battle, user, action)),
        why_not=why_not,
        magic=action.magic,
        stat=action.attack.roll if action.attack else "",
        pool=attack_pool(user, ability, action.attack) if action.attack else None,
        copies=copies,
        basic=ability.holding in BASIC_SKILLS,
        completes_turn=bool(action.attack) or battle.actions_left == 1,
    )
