"""Plays the DM's commands, which can overrule anything. The log says when they do (T9)."""

from typing import assert_never

from msgspec import structs

from rules.commands import side_named
from rules.game import NOBODY
from rules.refusal import Refusal, refuse_if
from rules.words import listed
from rules.zurpg import language
from rules.zurpg.battle import commands
from rules.zurpg.battle.events import NumberSet
from rules.zurpg.battle.state import Fighter, Held
from rules.zurpg.battle.tasks import Frame, Moment, Pass, Proceed, Task, Use
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine import action_steps, numbers, statuses, turns, vitals
from rules.zurpg.engine.abilities import tags_of, why_not_standing
from rules.zurpg.engine.play_context import Play

SOURCE = "the DM"


def _check_status(key: str, field: bool) -> None:
    if key not in COMMON or COMMON[key].field != field:
        raise Refusal(f"There is no {'Field' if field else 'Named'} Effect called {key}.")


def _drop_actions_of(play: Play, fighter: Fighter) -> None:
    """Drops a fighter's pending actions, such as an attack that was waiting on a question."""
    battle = play.battle

    def use_in(task: Task) -> int | None:
        if isinstance(task, Proceed | Pass):
            return task.use if isinstance(task, Proceed) else None
        return None if task.frame.moment is None else battle.moments[task.frame.moment].use

    theirs = {place for place, use in enumerate(battle.uses) if use.user == fighter.id}
    battle.agenda = [task for task in battle.agenda if use_in(task) not in theirs]


def _set_vitals(play: Play, fighter: Fighter, command: commands.SetVitals) -> None:
    battle = play.battle
    rows = [
        ("Hearts", fighter.hearts, command.hearts, numbers.max_hearts(battle, fighter)),
        ("Magic", fighter.magic, command.magic, numbers.stat(battle, fighter, "magic")),
        ("Reroll Points", fighter.reroll_points, command.reroll_points, 99),
    ]
    changed = [
        (what, now, wanted, most) for what, now, wanted, most in rows if wanted is not None and wanted != now
    ]
    refuse_if(None if changed else "That changes nothing.")
    for what, _, wanted, most in changed:
        if wanted > most:
            raise Refusal(f"{fighter.name} can have at most {most} {what}. A Bonus can raise Hearts or Magic.")
    play.events += [NumberSet(fighter.id, what, now, wanted) for what, now, wanted, _ in changed]
    if command.magic is not None:
        fighter.magic = command.magic
    if command.reroll_points is not None:
        fighter.reroll_points = command.reroll_points
    if command.hearts == 0 and fighter.alive:
        vitals.die(play, fighter, fighter, play.moment(Moment()))
        play.next = []  # the DM's word sets off no trigger
        _drop_actions_of(play, fighter)
    elif command.hearts:
        fighter.hearts = command.hearts


def _improvise(play: Play, fighter: Fighter, command: commands.Improvise) -> None:
    battle = play.battle
    targets = [battle.fighter(id) for id in dict.fromkeys(command.at)]
    for each in (fighter, *targets):
        refuse_if(why_not_standing(each))
    if fighter in targets:
        raise Refusal(f"{fighter.name} cannot attack {fighter.name}. Set the Hearts instead.")
    if command.gives:
        _check_status(command.gives, field=False)
    action = language.Action(
        command.name, command.attack, effects=(language.Give(command.gives),) if command.gives else ()
    )
    tags = (*tags_of(battle, "", action), "single" if len(targets) == 1 else "multiple")
    play.tell("overruled", name="improvises an attack")
    action_steps.begin(play, Use(fighter.id, "", action, [target.id for target in targets], tags), "declare")


def _cancel_chain(play: Play, command: commands.CancelChain) -> None:
    battle = play.battle
    if not battle.question and not (command.end_turn and battle.turn):
        raise Refusal("There is no chain of reactions to cancel.")
    pending = dict.fromkeys(
        battle.uses[task.use].action.name for task in battle.agenda if isinstance(task, Proceed)
    )
    chain = f"cancels the rest of {listed(pending)}" if pending else "cancels the chain"
    said = [chain] if battle.question else []
    if command.end_turn:
        said.append("ends the turn")
    play.tell("overruled", name=" and ".join(said))
    battle.agenda = [task for task in battle.agenda if isinstance(task, Pass)]
    if command.end_turn:
        battle.agenda = [structs.replace(task, unless_beyond=None) for task in battle.agenda]
    is_ending = any(isinstance(task, Pass) and task.what in ("end_turn", "next_turn") for task in battle.agenda)
    if command.end_turn and battle.turn and not is_ending:
        battle.agenda.insert(0, Pass("end_turn", battle.turn))


def _change_fighter(
    play: Play,
    fighter: Fighter,
    command: commands.AddStatus
    | commands.RemoveStatus
    | commands.AddBonus
    | commands.RemoveBonus
    | commands.StopCover,
) -> None:
    refuse_if(why_not_standing(fighter))
    giver = fighter
    if isinstance(command, commands.AddStatus):
        _check_status(command.status, field=False)
        giver = play.battle.fighter(command.giver) if command.giver else fighter
        if COMMON[command.status].ends_with_giver and (giver.side == fighter.side or not giver.standing):
            raise Refusal(f"{COMMON[command.status].name} must come from a standing enemy. Choose one.")
    if isinstance(command, commands.RemoveStatus) and not fighter.held(command.status):
        raise Refusal(f"{fighter.name} does not have that.")
    play.tell("overruled", name="steps in")
    frame = Frame(giver.id, fighter.id, SOURCE)
    match command:
        case commands.AddStatus():
            statuses.give(play, frame, fighter, command.status, command.lasts, irresistible=True)
        case commands.RemoveStatus():
            statuses.remove(play, fighter, command.status)
        case commands.AddBonus():
            statuses.add_bonus(play, frame, fighter, command.stat, command.amount, command.lasts)
        case commands.RemoveBonus(stat=stat):
            statuses.remove_bonuses(play, fighter, lambda gained: gained.stat == stat)
        case commands.StopCover():
            statuses.end_cover(play, fighter)


def _rearrange(
    play: Play,
    fighter: Fighter,
    command: commands.SetPresent | commands.SetSide | commands.SetPlace | commands.SetVeil,
) -> None:
    battle = play.battle
    match command:
        case commands.SetPresent(present=present):
            refuse_if("That changes nothing." if present == fighter.present else None)
            play.tell("overruled", name=f"brings {fighter.name} back" if present else f"removes {fighter.name}")
            fighter.present = present
            if not present:
                vitals.clear_gains(play, fighter)
                _drop_actions_of(play, fighter)
        case commands.SetSide(side=side):
            side = side_named(side)
            refuse_if("That changes nothing." if side == fighter.side else None)
            fighter.side = side
            vitals.end_covers(play, fighter)
            play.tell("changed_side", fighter, name=side)
        case commands.SetPlace(before=before):
            ahead = battle.fighter(before) if before else None
            refuse_if("That changes nothing." if ahead is fighter else None)
            battle.order.remove(fighter.id)
            battle.order.insert(battle.order.index(ahead.id) if ahead else len(battle.order), fighter.id)
            battle.to_come.sort(key=battle.order.index)  # nobody gains or loses a turn this round
            place = f"before {ahead.name}" if ahead else "last"
            play.tell("overruled", name=f"puts {fighter.name} {place} in the order")
        case commands.SetVeil(veiled=veiled):
            refuse_if(None if battle.cast[fighter.id].kin else "A player's character cannot be veiled.")
            # What it has summoned is a copy of its sheet.
            alike = [fighter.id, *(other.id for other in battle.fighters.values() if other.summoner == fighter.id)]
            battle.veiled = [id for id in battle.veiled if id not in alike]
            if veiled:
                battle.veiled += alike
            play.tell("overruled", name=f"{'veils' if veiled else 'unveils'} {fighter.name}")


def overrule(play: Play, command: commands.Overrule) -> None:
    battle = play.battle
    match command:
        case commands.SetVitals():
            _set_vitals(play, battle.fighter(command.fighter), command)
        case (
            commands.AddStatus()
            | commands.RemoveStatus()
            | commands.AddBonus()
            | commands.RemoveBonus()
            | commands.StopCover()
        ):
            _change_fighter(play, battle.fighter(command.fighter), command)
        case commands.SetPresent() | commands.SetSide() | commands.SetPlace() | commands.SetVeil():
            _rearrange(play, battle.fighter(command.fighter), command)
        case commands.Improvise():
            _improvise(play, battle.fighter(command.fighter), command)
        case commands.SetField(status, lasts):
            if status:
                _check_status(status, field=True)
            refuse_if(None if status or battle.field else "There is no Field Effect to end.")
            play.tell("overruled", name="steps in")
            field = Held(status, until=statuses.until(battle, lasts or COMMON[status].lasts)) if status else None
            statuses.set_field(play, field)
        case commands.CancelChain():
            _cancel_chain(play, command)
        case commands.EndBattle(winner):
            if winner and all(fighter.side != winner for fighter in battle.fighters.values()):
                raise Refusal(f"There is no side called {winner}.")
            turns.finish(play, winner or NOBODY, by_dm=True)
        case _:
            assert_never(command)
