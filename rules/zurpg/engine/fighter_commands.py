"""Plays a fighter's own commands. Each is checked before anything changes."""

from typing import assert_never

from rules.refusal import Refusal, refuse_if
from rules.zurpg.battle.commands import Answer, Charge, Dismiss, EndTurn, Move, SwitchGear, UseAbility
from rules.zurpg.battle.state import Battle, Fighter, Held
from rules.zurpg.battle.tasks import Means, Moment, Pass
from rules.zurpg.engine import abilities, action_steps, roster, statuses
from rules.zurpg.engine.abilities import Ability
from rules.zurpg.engine.hooks import triggered
from rules.zurpg.engine.play_context import Play


def _ability(battle: Battle, user: Fighter, id: str) -> Ability:
    for ability in abilities.abilities_of(battle, user):
        if ability.id == id:
            return ability
    raise Refusal(f"{user.name} has no such ability to hand.")


def why_not_plan(battle: Battle, user: Fighter, sneak: Ability, move: Ability) -> str | None:
    action = move.action
    if "sneak_up" not in sneak.action.tags or not (action.charge and action.attack) or action.contest != "none":
        return "Only a Sneak-Up leads to a move, and only to a charge-up attack."
    return abilities.why_not_able(battle, user, move)


def why_not_dismiss(battle: Battle, user: Fighter, held: Held | None) -> str | None:
    if not held or not (battle.status(held).dismiss or battle.status(held).upkeep):
        return f"{user.name} cannot end that."
    return abilities.why_not_now(battle, user, "free")


def _use(play: Play, user: Fighter, command: UseAbility) -> None:
    battle = play.battle
    ability, at = _ability(battle, user, command.ability), [battle.fighter(id) for id in command.at]
    action = ability.action
    refuse_if(abilities.why_not_use(battle, user, ability) or abilities.why_not_aim(battle, user, ability, at))
    targets = at if abilities.takes_a_choice(action) else abilities.within_reach(battle, user, ability)
    use = abilities.use_of(battle, user, ability, targets, alone=len(at) == 1 and action.targets == "several")
    if command.planned:
        move = _ability(battle, user, command.planned)
        refuse_if(why_not_plan(battle, user, ability, move))
        use.planned = move.id
        use.successes.append(abilities.planned_move_penalty(move))
    if action.speed == "action":
        battle.actions_left -= 1
        if action.attack:
            battle.combat_left -= 1
    if battle.turn == user.id:
        battle.tried.append(ability.id)
    action_steps.pay_and_begin(play, ability, use)


def _charge(play: Play, user: Fighter, command: Charge) -> None:
    ability = _ability(play.battle, user, command.ability)
    refuse_if(abilities.why_not_charge(play.battle, user, ability))
    play.battle.actions_left -= 1
    play.battle.tried.append(ability.id)
    user.charging, user.charge = ability.id, (user.charge if user.charging == ability.id else 0) + 1
    play.battle.show(ability.source.id)
    play.tell("charged", user, name=ability.action.name)
    moment = Moment(ref=ability.source.ref, amount=user.charge, name=ability.action.name)
    play.then(*triggered(play, "charged", user, user, play.moment(moment)))


def make_move(play: Play, fighter: Fighter, command: Move) -> None:
    battle = play.battle
    may_end = isinstance(command, UseAbility | Charge | SwitchGear) and command.end_turn
    free = abilities.means_of(battle, fighter).free if may_end else ()
    match command:
        case Answer(choice=choice):
            if not battle.question or battle.question.fighter != fighter.id:
                raise Refusal(f"{fighter.name} has not been asked anything.")
            if all(choice != offered.id for offered in battle.question.choices):
                raise Refusal("That is not one of the answers.")
            play.answer = choice
            return
        case Dismiss(status=status):
            refuse_if(why_not_dismiss(battle, fighter, fighter.held(status)))
            statuses.remove(play, fighter, status)
            return
        case EndTurn():
            refuse_if(abilities.why_not_now(battle, fighter, "free"))
        case UseAbility():
            _use(play, fighter, command)
        case Charge():
            _charge(play, fighter, command)
        case SwitchGear(equip=refs):
            refuse_if(abilities.why_not_spend_action(battle, fighter))
            roster.switch_gear(play, fighter, list(refs))
            battle.actions_left -= 1
        case _:
            assert_never(command)
    if isinstance(command, EndTurn):
        play.then(Pass("end_turn", fighter.id))
    elif may_end and battle.turn == fighter.id:
        play.then(Pass("end_turn", fighter.id, unless_beyond=Means(battle.actions_left, free)))
