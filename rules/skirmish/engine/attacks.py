"""Plays one attack, from its first die to its secondary effect (S6, S10, S11, S17, S20)."""

from collections.abc import Sequence

from rules.adventures.phases import present_form
from rules.refusal import Refusal
from rules.skirmish.battle.events import Attacked, DamageDealt, EffortMade, Happened
from rules.skirmish.battle.state import Battle, Effort, Fighter, Play, Strike
from rules.skirmish.content.entries import Trait
from rules.skirmish.engine import limits, statuses, turns
from rules.sums import Factor, Part, Sum
from rules.words import listed, signed

SIDES = 10
A_RANK = 2
LEAST_PERCENT, MOST_PERCENT = 50, 200
KEEP, AVOID, TAKE = "keep", "avoid", "take"
_ON_A_ROLL: tuple[Effort, ...] = ("surge", "reroll")


def pool_hit_by(trait: Trait) -> str:
    return "sp" if trait.type == "physical" else "wp"


def damage_of(battle: Battle, strike: Strike, dice: Sequence[int]) -> Sum:
    mine, theirs = (battle.modifiers(battle.fighters[id]) for id in (strike.by, strike.at))
    rank = Part(A_RANK * strike.power, f"rank {strike.power}")
    parts = [part for die in dice for part in (Part(die, "rolled"), rank)]
    parts += [Part(limits.SURGE if strike.surged else 0, "Surge"), *(Part(each.edge, each.name) for each in mine)]
    changes = [(each.dealt, each.name) for each in mine if each.dealt]
    changes += [(each.taken, each.name) for each in theirs if each.taken]
    total = 100 + sum(percent for percent, _ in changes)
    percent = min(max(total, LEAST_PERCENT), MOST_PERCENT)
    why = ", ".join(f"{signed(change)}% {name}" for change, name in changes)
    if percent != total:
        why += ", at the limit"
    return Sum.of(parts, [Factor(percent, 100, f"({why})")] if changes else [])


def avoids_up_to(battle: Battle, trait: Trait, target: Fighter) -> int:
    is_able = trait.range == "ranged" and not limits.prevented(battle, target, "avoid")
    return battle.cast[target.id].speed if is_able else 0


def efforts_on_offer(battle: Battle, strike: Strike) -> list[Effort]:
    return [each for each in _ON_A_ROLL if not limits.why_not_effort(battle, battle.fighters[strike.by], each)]


def make_effort(play: Play, fighter: Fighter, effort: Effort) -> None:
    battle, die = play.battle, 0
    pool, cost = limits.cost_of(battle, fighter, effort)
    battle.turns[-1].efforts.append(effort)
    setattr(fighter, pool, getattr(fighter, pool) - cost)
    if battle.strike and effort == "surge":
        battle.strike.surged = True
    elif battle.strike and effort == "reroll":
        battle.strike.die = die = _d10(play, fighter.id)
    play.tell(EffortMade(fighter.id, limits.effort_name(effort), pool, cost, die))


def _d10(play: Play, who: str) -> int:
    return play.dice.roll(1, SIDES, who=who, why="damage")[0]


def _land(play: Play, strike: Strike) -> None:
    battle, trait = play.battle, strike.trait
    attacker, target = battle.fighters[strike.by], battle.fighters[strike.at]
    # Ruling: an attack that strikes two Weaknesses still rolls twice, and gives away both.
    struck = [secret for secret in battle.cast[target.id].weaknesses if secret.is_struck_by(trait)]
    target.struck += [secret.id for secret in struck if secret.id not in target.struck]
    dice = (strike.die, _d10(play, attacker.id)) if struck else (strike.die,)
    pool, damage = pool_hit_by(trait), damage_of(battle, strike, dice)
    left, weakness = max(0, getattr(target, pool) - damage.total), listed(secret.name for secret in struck)
    play.tell(DamageDealt(attacker.id, target.id, trait.name, pool, dice, damage, left, weakness))
    statuses.set_pool(play, target, pool, left)
    if target.conscious:
        if trait.inflicts:
            statuses.inflict(play, target, trait.inflicts, attacker, times=len(dice))
        statuses.shove(play, target, attacker, trait.pushes)


def finish_action(play: Play, fighter: Fighter, end_turn: bool) -> None:
    """Settles the battle after an action, and ends the turn if asked, unless a Condition still demands more."""
    turns.settle(play)
    fighter = play.battle.fighters[present_form(play.battle, fighter.id)]
    if end_turn and not play.battle.winner and not limits.why_not_end(play.battle, fighter):
        turns.end_turn(play)


def _resolve(play: Play, strike: Strike, *, avoided: bool) -> None:
    play.battle.strike = None
    if avoided:
        play.tell(Happened("avoided", strike.at, strike.by, strike.trait.name))
    else:
        _land(play, strike)
    finish_action(play, play.battle.fighters[strike.by], strike.end_turn)


def _after_efforts(play: Play, strike: Strike) -> None:
    if strike.die <= avoids_up_to(play.battle, strike.trait, play.battle.fighters[strike.at]):
        strike.asks = "avoid"
    else:
        _resolve(play, strike, avoided=False)


def begin(
    play: Play,
    by: Fighter,
    at: Fighter,
    trait: Trait,
    power: int,
    efforts: Sequence[Effort] | None,
    end_turn: bool,
) -> None:
    """Starts an attack. If `efforts` is None, no Extra Effort is made or offered."""
    strike = play.battle.strike = Strike(by.id, at.id, trait, power, _d10(play, by.id), end_turn=end_turn)
    play.tell(Attacked(by.id, at.id, trait.name, strike.die))
    for effort in efforts or ():
        make_effort(play, by, effort)
    if efforts is None or not efforts_on_offer(play.battle, strike):
        _after_efforts(play, strike)


def answer(play: Play, fighter: Fighter, choice: str) -> None:
    battle, strike = play.battle, play.battle.strike
    if not strike or battle.asked != fighter.id:
        raise Refusal(f"{fighter.name} has not been asked anything.")
    if strike.asks == "avoid" and choice in (AVOID, TAKE):
        _resolve(play, strike, avoided=choice == AVOID)
        return
    effort = next((each for each in efforts_on_offer(battle, strike) if each == choice), None)
    if strike.asks == "avoid" or not (effort or choice == KEEP):
        raise Refusal("That is not one of the answers.")
    if effort:
        make_effort(play, fighter, effort)
    if not (effort and efforts_on_offer(battle, strike)):
        _after_efforts(play, strike)
