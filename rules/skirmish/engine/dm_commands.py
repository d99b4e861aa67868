"""Plays the DM's commands. The log says what each did."""

from rules.commands import side_named
from rules.game import NOBODY
from rules.refusal import Refusal
from rules.skirmish.battle import commands, grid
from rules.skirmish.battle.events import Happened
from rules.skirmish.battle.state import Fighter, Held, Play
from rules.skirmish.content.entries import FLOOR, WALL
from rules.skirmish.engine import attacks, roster, statuses, turns
from rules.skirmish.sheets.sheet import POOLS
from rules.words import counted

_AboutAFighter = (
    commands.SetPools
    | commands.AddStatus
    | commands.RemoveStatus
    | commands.PutAt
    | commands.Improvise
    | commands.SetPresent
    | commands.SetSide
    | commands.SetPlace
    | commands.SetVeil
)


def _active(fighter: Fighter) -> Fighter:
    if not fighter.active:
        raise Refusal(f"{fighter.name} is out of the encounter.")
    return fighter


def _set_pools(play: Play, fighter: Fighter, command: commands.SetPools) -> None:
    sheet = play.battle.cast[fighter.id]
    typed = {pool: points for pool in POOLS if (points := getattr(command, pool)) is not None}
    if not typed:
        raise Refusal("Give SP, WP or both.")
    for pool, points in typed.items():
        if points > sheet.most(pool):
            raise Refusal(f"{fighter.name} has at most {sheet.most(pool)} {pool.upper()}.")
    play.tell(Happened("pools_set", fighter.id))
    for pool, points in typed.items():
        statuses.change_pool(play, fighter, pool, points - getattr(fighter, pool), "the DM")


def _toggle_walls(play: Play, squares: set[grid.Square]) -> None:
    rows = play.battle.rows
    if not squares or not all(0 <= y < len(rows) and 0 <= x < len(rows[0]) for x, y in squares):
        raise Refusal("Choose some squares on the map.")
    if under := squares & play.battle.occupied():
        raise Refusal(f"Someone stands on {grid.square_name(min(under))}.")
    for x, y in squares:
        rows[y] = rows[y][:x] + (FLOOR if rows[y][x] == WALL else WALL) + rows[y][x + 1 :]
    play.tell(Happened("walls", words=counted(len(squares), "square")))


def _set_place(play: Play, fighter: Fighter, before: str | None) -> None:
    """Moves a fighter in the turn order.

    Whoever is acting keeps their place, so that nobody else gains or loses a turn by it.
    """
    battle = play.battle
    if any(turn.fighter == fighter.id for turn in battle.turns) or (before and battle.fighter(before) is fighter):
        raise Refusal(f"Move {fighter.name} in the order when their turn is over.")
    battle.order.remove(fighter.id)
    battle.order.insert(battle.order.index(before) if before else len(battle.order), fighter.id)
    play.tell(Happened("reordered", fighter.id))


def _set_present(play: Play, fighter: Fighter, present: bool) -> None:
    battle = play.battle
    if (
        present
        and not fighter.present
        and (fighter.at in battle.occupied() or not grid.is_floor(battle.rows, fighter.at))
    ):
        fighter.at = roster.free_square(battle, fighter.side)
    fighter.present = present
    if not present:
        fighter.statuses = []
        statuses.forget_turns(battle, fighter)
    play.tell(Happened("brought_back" if present else "taken_out", fighter.id))


def _overrule_fighter(play: Play, fighter: Fighter, command: _AboutAFighter) -> None:
    battle = play.battle
    match command:
        case commands.SetPools():
            _set_pools(play, fighter, command)
        case commands.AddStatus(status=status):
            held = Held(status, status.turns, command.is_boon, command.giver and battle.fighter(command.giver).id)
            play.tell(Happened("status_set", _active(fighter).id))
            statuses.give(play, fighter, held)
        case commands.RemoveStatus():
            if not (found := fighter.held(command.status)):
                raise Refusal(f"{fighter.name} no longer has that.")
            play.tell(Happened("status_set", fighter.id))
            statuses.remove(play, fighter, found)
        case commands.PutAt():
            if command.to in battle.occupied() or not grid.is_floor(battle.rows, command.to):
                raise Refusal("Choose a free square.")
            fighter.at = command.to
            play.tell(Happened("put", fighter.id, words=grid.square_name(command.to)))
        case commands.Improvise():
            target = _active(battle.fighter(command.at))
            if battle.strike:
                raise Refusal("An attack is waiting for an answer.")
            play.tell(Happened("improvised", _active(fighter).id))
            attacks.begin(play, fighter, target, command.trait, command.rank, None, end_turn=False)
        case commands.SetPresent():
            _set_present(play, fighter, command.present)
        case commands.SetSide():
            fighter.side = side_named(command.side)
            play.tell(Happened("side", fighter.id, words=fighter.side))
        case commands.SetPlace():
            _set_place(play, fighter, command.before)
        case commands.SetVeil():
            if not battle.cast[fighter.id].kin:
                raise Refusal("A player's character cannot be veiled.")
            battle.veiled = [id for id in battle.veiled if id != fighter.id]
            if command.veiled:
                battle.veiled.append(fighter.id)
            play.tell(Happened("veiled" if command.veiled else "unveiled", fighter.id))


def overrule(play: Play, command: commands.Overrule) -> None:
    battle = play.battle
    match command:
        case commands.ToggleWalls():
            _toggle_walls(play, set(command.squares))
        case commands.SkipTurn() | commands.CancelChain():
            if isinstance(command, commands.CancelChain) and not battle.strike:
                raise Refusal("No attack is waiting.")
            if battle.strike:
                play.tell(Happened("cancelled"))
            battle.strike = None
            if isinstance(command, commands.SkipTurn) or command.end_turn:
                play.tell(Happened("skipped", battle.turns[-1].fighter))
                turns.end_turn(play)
        case commands.DenyTrigger():
            turns.deny_trigger(play)
        case commands.SetFlavor():
            battle.told_at_end = command.told_at_end
            play.tell(Happened("told_at_end" if command.told_at_end else "told_now"))
        case commands.EndBattle():
            winner = side_named(command.winner) if command.winner else NOBODY
            if command.winner and all(fighter.side != winner for fighter in battle.fighters.values()):
                raise Refusal(f"There is no side called {winner}.")
            play.tell(Happened("called_off"))
            turns.end_encounter(play, winner)
        case _:
            _overrule_fighter(play, battle.fighter(command.fighter), command)
    turns.settle(play)
