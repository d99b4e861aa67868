"""Plays a fighter's own commands. Each is checked in full before it changes anything."""

from collections.abc import Iterable
from typing import TypeVar

from rules.refusal import Refusal, refuse_if
from rules.skirmish.battle import commands, grid
from rules.skirmish.battle.events import Described, Happened, Moved
from rules.skirmish.battle.state import Fighter, Held, Play
from rules.skirmish.content.entries import Item
from rules.skirmish.engine import attacks, limits, statuses, turns
from rules.skirmish.sheets.sheet import Carried, Known
from rules.words import counted

T = TypeVar("T", Known, Carried)


def _own(fighter: Fighter, things: Iterable[T], id: str) -> T:
    if found := next((thing for thing in things if thing.id == id), None):
        return found
    raise Refusal(f"{fighter.name} does not have that.")


def _one_line(typed: str) -> str:
    return " ".join(typed.replace("\0", "").split())


def _act(play: Play, fighter: Fighter, command: commands.Action, by_dm: bool) -> None:
    """Spends the fighter's action, after a last check that it is described where it must be."""
    flavor = _one_line(command.flavor)
    if not (flavor or by_dm or play.battle.told_at_end):
        raise Refusal(
            f"Describe what {fighter.name} does first. A few words will do."
        )  # actions are described (S16)
    if flavor:
        play.tell(Described(fighter.id, flavor))
    play.battle.turns[-1].acted = True


def _path(play: Play, fighter: Fighter, to: grid.Square, rushing: bool) -> tuple[grid.Square, ...]:
    battle = play.battle
    refuse_if((limits.why_not_rush if rushing else limits.why_not_move)(battle, fighter))
    if not grid.is_floor(battle.rows, to):
        raise Refusal("Nobody can stand there.")
    if to in battle.occupied():
        raise Refusal("That square is occupied.")
    if to not in (before := limits.routes(battle, fighter, rushing)):
        most = counted(limits.squares_for(battle, fighter, 2 if rushing else 1), "square")
        straight = f", or {limits.squares_for(battle, fighter, 3)} in a straight line" if rushing else ""
        raise Refusal(f"There is no open path there of {most}{straight}.")
    refuse_if(limits.why_not_go(fighter, to, limits.compulsions_of(battle, fighter)))
    return (fighter.at, *grid.path_to(before, to))


def _walk(play: Play, fighter: Fighter, path: tuple[grid.Square, ...], rushing: bool) -> None:
    fighter.at, play.battle.turns[-1].moved = path[-1], True
    play.tell(Moved(fighter.id, "rushes" if rushing else "moves", path))


def _attack(play: Play, fighter: Fighter, command: commands.Attack, by_dm: bool) -> None:
    battle = play.battle
    known, target = _own(fighter, battle.cast[fighter.id].traits, command.trait), battle.fighter(command.at)
    refuse_if(
        limits.why_not_attack(battle, fighter, known) or limits.why_not_strike(battle, fighter, known, target)
    )
    if len(set(command.efforts)) < len(command.efforts):
        raise Refusal("Each kind of Extra Effort works once a turn.")
    for effort in command.efforts:
        refuse_if(limits.why_not_effort(battle, fighter, effort))
    _act(play, fighter, command, by_dm)
    attacks.begin(play, fighter, target, known.trait, known.power, command.efforts, command.end_turn)


def _boost(play: Play, fighter: Fighter, command: commands.UseBoost, by_dm: bool) -> None:
    battle = play.battle
    known, target = _own(fighter, battle.cast[fighter.id].traits, command.trait), battle.fighter(command.at)
    refuse_if(limits.why_not_boost(battle, fighter, known))
    boost = known.trait.boost
    assert boost
    refuse_if(limits.why_not_help(battle, fighter, known, boost, target))
    _act(play, fighter, command, by_dm)
    play.tell(Happened("boosts", fighter.id, target.id, known.trait.name))
    if boost.cleanses:
        statuses.cleanse(play, target)
    if boost.gives:
        statuses.give(play, target, Held(boost.gives, boost.gives.turns, True, fighter.id))


def restore(play: Play, fighter: Fighter, item: Item, target: Fighter) -> None:
    play.tell(Happened("uses", fighter.id, target.id, item.name))
    statuses.change_pool(play, target, "sp", item.sp, item.name)
    statuses.change_pool(play, target, "wp", item.wp, item.name)


def _item(play: Play, fighter: Fighter, command: commands.UseItem, by_dm: bool) -> None:
    battle = play.battle
    carried, target = _own(fighter, battle.cast[fighter.id].items, command.item), battle.fighter(command.at)
    item = carried.item
    refuse_if(
        limits.why_not_item(battle, fighter, carried) or limits.why_not_use_on(battle, fighter, item, target)
    )
    _act(play, fighter, command, by_dm)
    fighter.used.append(carried.id)
    restore(play, fighter, item, target)
    if item.cleanses:
        statuses.cleanse(play, target)
    if item.gives:
        statuses.give(play, target, Held(item.gives, item.gives.turns, item.used_on != "enemy", fighter.id))
    statuses.shove(play, target, fighter, item.pushes)


def _shake_off(play: Play, fighter: Fighter, name: str) -> None:
    if any(drawback.name == name for drawback in play.battle.cast[fighter.id].drawbacks):
        raise Refusal("A Drawback cannot be shaken off.")
    refuse_if(limits.why_not_shake_off(play.battle, fighter))
    if not (held := fighter.held(name)) or held.is_boon:
        raise Refusal(f"{fighter.name} has no such Condition.")
    attacks.make_effort(play, fighter, "shake_off")
    statuses.remove(play, fighter, held)


def make_move(play: Play, fighter: Fighter, command: commands.Own, by_dm: bool) -> None:
    battle = play.battle
    match command:
        case commands.Move():
            _walk(play, fighter, _path(play, fighter, command.to, rushing=False), rushing=False)
        case commands.Rush():
            path = _path(play, fighter, command.to, rushing=True)
            _act(play, fighter, command, by_dm)
            _walk(play, fighter, path, rushing=True)
            attacks.finish_action(play, fighter, command.end_turn)
        case commands.Attack():
            _attack(play, fighter, command, by_dm)
        case commands.UseBoost():
            _boost(play, fighter, command, by_dm)
            attacks.finish_action(play, fighter, command.end_turn)
        case commands.UseItem():
            _item(play, fighter, command, by_dm)
            attacks.finish_action(play, fighter, command.end_turn)
        case commands.Sprint():
            refuse_if(limits.why_not_sprint(battle, fighter))
            attacks.make_effort(play, fighter, "sprint")
            turns.settle(play)
        case commands.ShakeOff():
            _shake_off(play, fighter, command.status)
            turns.settle(play)
        case commands.Delay():
            refuse_if(limits.why_not_delay(battle, fighter))
            if not (trigger := _one_line(command.trigger)):
                raise Refusal("Name the trigger that you are waiting for.")
            turns.delay(play, trigger, command.until_in_reach)
        case commands.Resume():
            refuse_if(limits.why_not_resume(battle, fighter))
            turns.resume(play, next(turn for turn in battle.delays if turn.fighter == fighter.id))
        case commands.EndTurn():
            refuse_if(limits.why_not_end(battle, fighter))
            turns.end_turn(play)
        case commands.Answer():
            attacks.answer(play, fighter, command.choice)
    turns.resume_if_in_reach(play)
