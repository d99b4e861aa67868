"""Says what a fighter may do. Commands are checked, and options explained, by these same reasons."""

from msgspec import Struct

from rules.skirmish.battle import grid
from rules.skirmish.battle.grid import Square
from rules.skirmish.battle.state import Battle, Effort, Fighter
from rules.skirmish.content.entries import Boost, Duty, Item, Prevented
from rules.skirmish.sheets.sheet import Carried, Known, ranged_squares
from rules.words import counted

SPRINT, SURGE = 3, 3
# The pool, and the percentage of its maximum (S17).
EFFORTS: dict[Effort, tuple[str, int]] = {
    "surge": ("sp", 10),
    "reroll": ("wp", 10),
    "sprint": ("sp", 10),
    "shake_off": ("wp", 20),
}


class Compulsion(Struct, frozen=True):
    """Describes a Condition that forces something now."""

    name: str
    duty: Duty
    toward: Fighter


def effort_name(effort: Effort) -> str:
    return effort.replace("_", " ").title()


def prevented(battle: Battle, fighter: Fighter, *what: Prevented) -> str | None:
    for each in battle.modifiers(fighter):
        if each.prevents and any(thing in each.prevents for thing in what):
            return f"{each.name} prevents it."
    return None


def compulsions_of(battle: Battle, fighter: Fighter) -> list[Compulsion]:
    """Returns what the fighter's latest forcing Condition demands, with those that agree with it (S18).

    Ruling: with no giver, it is aimed at the nearest enemy.
    """
    found: list[Compulsion] = []
    for held in reversed(fighter.statuses):
        if not (duty := held.status.forces):
            continue
        enemies = (each for each in battle.active if each.side != fighter.side)
        nearest = min(enemies, key=lambda each: grid.distance(each.at, fighter.at), default=None)
        toward = battle.fighters[held.giver] if held.giver else nearest
        if not toward or not toward.active or toward.side == fighter.side:
            continue
        if all(toward is other.toward and (duty == "flee") == (other.duty == "flee") for other in found):
            found.append(Compulsion(held.name, duty, toward))
    return found


def why_not_now(battle: Battle, fighter: Fighter) -> str | None:
    if battle.strike:
        return "An attack is waiting for an answer."
    return None if battle.turns[-1].fighter == fighter.id else f"It is not {fighter.name}'s turn."


def _why_no_action(battle: Battle, fighter: Fighter, *what: Prevented) -> str | None:
    spent = "One action a turn." if battle.turns[-1].acted else None
    return why_not_now(battle, fighter) or spent or prevented(battle, fighter, *what)


def _must_fight(battle: Battle, fighter: Fighter) -> Compulsion | None:
    return next((bond for bond in compulsions_of(battle, fighter) if bond.duty == "fight"), None)


def _distracted(battle: Battle, fighter: Fighter) -> str | None:
    bond = _must_fight(battle, fighter)
    return f"{bond.name}: {fighter.name} must fight {bond.toward.name}." if bond else None


def why_not_move(battle: Battle, fighter: Fighter) -> str | None:
    spent = "One move a turn." if battle.turns[-1].moved else None
    return why_not_now(battle, fighter) or spent or prevented(battle, fighter, "move")


def why_not_rush(battle: Battle, fighter: Fighter) -> str | None:
    return why_not_move(battle, fighter) or _why_no_action(battle, fighter, "rush")


def pace(battle: Battle, fighter: Fighter) -> int:
    return battle.cast[fighter.id].move_under(battle.modifiers(fighter))


def squares_for(battle: Battle, fighter: Fighter, times: int = 1) -> int:
    squares = pace(battle, fighter) * times
    return squares + SPRINT if "sprint" in battle.turns[-1].efforts else squares


def routes(battle: Battle, fighter: Fighter, rushing: bool = False) -> dict[Square, Square]:
    """Maps every square that it can pass or reach, with the one before it (S8, S13)."""
    blocked = {each.at for each in battle.active if each.side != fighter.side}
    before = grid.paths(battle.rows, fighter.at, squares_for(battle, fighter, 2 if rushing else 1), blocked)
    for direction in grid.DIRECTIONS if rushing else ():
        line = list(grid.line(battle.rows, fighter.at, direction, squares_for(battle, fighter, 3), blocked))
        before |= zip(line, [fighter.at, *line], strict=False)
    return before


def why_not_go(fighter: Fighter, to: Square, held_by: list[Compulsion]) -> str | None:
    for bond in held_by:
        change = grid.distance(to, bond.toward.at) - grid.distance(fighter.at, bond.toward.at)
        if not {"flee": change > 0, "approach": change < 0, "fight": change <= 0}[bond.duty]:
            way = {"flee": "farther from", "approach": "nearer to", "fight": "no farther from"}[bond.duty]
            return f"{bond.name}: a move must end {way} {bond.toward.name}."
    return None


def destinations(battle: Battle, fighter: Fighter, before: dict[Square, Square]) -> list[Square]:
    taken, held_by = battle.occupied(), compulsions_of(battle, fighter)
    return [to for to in before if to not in taken and not (held_by and why_not_go(fighter, to, held_by))]


def squares_of(battle: Battle, fighter: Fighter, known: Known, reach: str) -> int:
    if reach != "ranged":
        return int(reach == "melee")
    return ranged_squares(known.power, battle.modifiers(fighter))


def _why_not_trait(known: Known) -> str | None:
    return None if known.rank else f"{known.trait.name} is rank 0."


def why_not_attack(battle: Battle, fighter: Fighter, known: Known) -> str | None:
    what: list[Prevented] = ["attack", known.trait.type]
    if known.trait.range == "ranged":
        what.append("ranged")
    return _why_not_trait(known) or _why_no_action(battle, fighter, *what)


def why_not_boost(battle: Battle, fighter: Fighter, known: Known) -> str | None:
    lacks = None if known.trait.boost else f"{known.trait.name} has no Boost."
    return (
        _why_not_trait(known) or lacks or _why_no_action(battle, fighter, "boost") or _distracted(battle, fighter)
    )


def why_not_item(battle: Battle, fighter: Fighter, carried: Carried) -> str | None:
    if not carried.item.has_an_effect:
        return "It is only a keepsake."
    if carried.id in fighter.used:
        return "It is used up." if carried.item.consumable else "It works once in an encounter."
    return _why_no_action(battle, fighter, "item") or _distracted(battle, fighter)


def _why_not_reach(
    battle: Battle, fighter: Fighter, target: Fighter, squares: int, *, hostile: bool
) -> str | None:
    if not target.active:
        return f"{target.name} is out of the encounter."
    if (target.side != fighter.side) != hostile:
        return f"{target.name} is {'no enemy' if hostile else 'no ally'}."
    if (away := grid.distance(fighter.at, target.at)) > squares:
        return f"{target.name} is {counted(away, 'square')} away, and this reaches {squares}."
    return None if grid.in_sight(battle.rows, fighter.at, target.at) else f"A wall hides {target.name}."


def why_not_strike(battle: Battle, fighter: Fighter, known: Known, target: Fighter) -> str | None:
    squares = squares_of(battle, fighter, known, known.trait.range)
    if reason := _why_not_reach(battle, fighter, target, squares, hostile=True):
        return reason
    bond = _must_fight(battle, fighter)
    return _distracted(battle, fighter) if bond and bond.toward is not target else None


def why_not_help(battle: Battle, fighter: Fighter, known: Known, boost: Boost, target: Fighter) -> str | None:
    if boost.allies_only and target is fighter:
        return "This Boost is for allies only."
    return _why_not_reach(battle, fighter, target, squares_of(battle, fighter, known, boost.range), hostile=False)


def why_not_use_on(battle: Battle, fighter: Fighter, item: Item, target: Fighter) -> str | None:
    squares = 0 if item.used_on == "self" else item.within
    return _why_not_reach(battle, fighter, target, squares, hostile=item.used_on == "enemy")


def cost_of(battle: Battle, fighter: Fighter, effort: Effort) -> tuple[str, int]:
    pool, percent = EFFORTS[effort]
    return pool, -(-battle.cast[fighter.id].most(pool) * percent // 100)


def why_not_effort(battle: Battle, fighter: Fighter, effort: Effort) -> str | None:
    turn, (pool, cost) = battle.turns[-1], cost_of(battle, fighter, effort)
    if turn.fighter != fighter.id:
        return "Extra Effort is for one's own turn."
    if effort in turn.efforts:
        return f"{effort_name(effort)} works once a turn."
    if getattr(fighter, pool) <= cost:
        return f"It costs {cost} {pool.upper()}, which would leave less than 1."
    return prevented(battle, fighter, "effort")


def why_not_sprint(battle: Battle, fighter: Fighter) -> str | None:
    return why_not_move(battle, fighter) or why_not_effort(battle, fighter, "sprint")


def why_not_shake_off(battle: Battle, fighter: Fighter) -> str | None:
    nothing = None if fighter.conditions else "There is no Condition to shake off."
    return why_not_now(battle, fighter) or nothing or why_not_effort(battle, fighter, "shake_off")


def why_not_end(battle: Battle, fighter: Fighter) -> str | None:
    """Returns the reason why the fighter cannot end their turn yet, if any.

    Ruling: what a Condition forces must be done if it can be, and costs no Extra Effort or Rush.
    """
    if reason := why_not_now(battle, fighter):
        return reason
    for bond in compulsions_of(battle, fighter):
        toward = bond.toward
        if bond.duty == "fight":
            able = (
                known for known in battle.cast[fighter.id].traits if not why_not_attack(battle, fighter, known)
            )
            if any(not why_not_strike(battle, fighter, known, toward) for known in able):
                return f"{bond.name}: {fighter.name} must attack {toward.name}."
            if battle.turns[-1].acted:
                continue
        if why_not_move(battle, fighter):
            continue
        now = grid.distance(fighter.at, toward.at)
        if any(
            grid.distance(to, toward.at) != now for to in destinations(battle, fighter, routes(battle, fighter))
        ):
            way = "away from" if bond.duty == "flee" else "toward"
            return f"{bond.name}: {fighter.name} must move {way} {toward.name}."
    return None


def why_not_delay(battle: Battle, fighter: Fighter) -> str | None:
    turn = battle.turns[-1]
    if reason := why_not_now(battle, fighter):
        return reason
    if turn.moved or turn.acted:
        return "A Delay comes before moving or acting."
    return "This turn has already been delayed." if turn.left_place is not None else why_not_end(battle, fighter)


def has_an_enemy_in_reach(battle: Battle, fighter: Fighter) -> bool:
    """Says whether a plain move would bring an enemy into the range of an attack, whoever's turn it is."""
    known = (each for each in battle.cast[fighter.id].traits if each.rank)
    squares = max((squares_of(battle, fighter, each, each.trait.range) for each in known), default=0)
    enemies = {each.at for each in battle.active if each.side != fighter.side}
    ends = destinations(battle, fighter, grid.paths(battle.rows, fighter.at, pace(battle, fighter), enemies))
    return any(grid.in_range(battle.rows, to, at, squares) for to in (fighter.at, *ends) for at in enemies)


def why_not_resume(battle: Battle, fighter: Fighter) -> str | None:
    if not battle.delay_of(fighter):
        return f"{fighter.name} is not delaying."
    return "An attack is waiting for an answer." if battle.strike else None
