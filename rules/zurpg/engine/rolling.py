"""Rolls one swing's dice: the rolls, rolloffs and rerolls (D3-D5, P3)."""

from typing import Literal

from msgspec import structs

from rules.dice import Pool
from rules.sums import Part, Sum
from rules.words import counted
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Contest, Moment, Proceed, Question, Roll, Use
from rules.zurpg.engine import numbers
from rules.zurpg.engine.evaluate import reveals_other
from rules.zurpg.engine.hooks import triggered
from rules.zurpg.engine.play_context import NO, YES, Play, yes_or_no
from rules.zurpg.engine.sources import with_quirk
from rules.zurpg.language import Attack

Kind = Literal["first", "rolloff", "reroll"]


def swing_of(use: Use) -> Attack:
    rolls = use.action.rolls
    return rolls[min(use.swing, len(rolls) - 1)]


def open_contests(battle: Battle, use: Use) -> list[Contest]:
    return [
        contest for contest in use.contests if not contest.dodged and battle.fighters[contest.defender].standing
    ]


def moment_of(play: Play, index: int, contest: int | None = None, *more_tags: str) -> int:
    """Opens a moment in the action at `index`."""
    use = play.battle.uses[index]
    moment = Moment((*use.tags, *more_tags), use.causes, use.ref, index, contest)
    if use.action.attack:
        moment.tags = (*numbers.swing_tags(use, swing_of(use)), *more_tags)
        if contest is not None:
            moment.stat = numbers.defends_with(swing_of(use), use.contests[contest])
    return play.moment(moment)


def _roll(
    play: Play, use: Use, me: Fighter, other: Fighter | None, size: Sum, extra: list[Part], kind: Kind
) -> Roll:
    why = "attack" if me.id == use.user else "defence"
    pool = play.dice.pool(size.total, who=me.id, why=why) if size.total else Pool((), 0)
    context = numbers.roll_context(play.battle, use, swing_of(use), me, other)
    result = Sum.of([Part(pool.successes, "rolled"), *extra]).plus(*numbers.changes(context, "successes"))
    return Roll(me.id, size, pool, result, kind)


def roll_attack(play: Play, use: Use, against: list[Contest], kind: Kind) -> None:
    battle = play.battle
    user = battle.fighters[use.user]
    if use.carried is not None:
        roll = Roll(user.id, Sum((Part(0, "dice"),)), Pool((), 0), Sum((Part(use.carried, "carried over"),)), kind)
    else:
        # A rolloff or a reroll is between two, but of the pool that the attacker first rolled (D4).
        everyone = open_contests(battle, use)
        only = battle.fighters[everyone[0].defender] if len(everyone) == 1 else None
        roll = _roll(
            play, use, user, only, numbers.attack_pool(battle, use, swing_of(use), only), use.successes, kind
        )
    if use.borrowed or use.carried is not None or reveals_other(swing_of(use).dice):
        roll = structs.replace(roll, borrowed=True)
    for contest in against:
        contest.rolls.append(roll)
        contest.attack = roll.result.total


def roll_defence(play: Play, use: Use, contest: Contest, kind: Kind) -> None:
    battle = play.battle
    defender, user = battle.fighters[contest.defender], battle.fighters[use.user]
    size = numbers.defence_pool(battle, use, swing_of(use), contest)
    twice = size.total and "contest" not in use.tags and with_quirk(battle, defender, "worse_defence")
    rolls = [_roll(play, use, defender, user, size, contest.successes, kind) for _ in range(2 if twice else 1)]
    kept, *discarded = sorted(rolls, key=lambda roll: roll.result.total)
    contest.rolls += [*(structs.replace(roll, kind="discarded") for roll in discarded), kept]
    contest.defence = kept.result.total


def _dice_of(contest: Contest, fighter: str) -> int:
    return next(roll.size.total for roll in reversed(contest.rolls) if roll.fighter == fighter)


def roll_off(play: Play, use: Use, contest: Contest) -> None:
    # Two pools of 0 are a miss (D3). So is a tie that modifiers keep from ever breaking.
    for _ in range(100):
        if contest.attack != contest.defence or not (
            _dice_of(contest, use.user) or _dice_of(contest, contest.defender)
        ):
            return
        roll_attack(play, use, [contest], "rolloff")
        roll_defence(play, use, contest, "rolloff")


def loser_of(use: Use, contest: Contest) -> str:
    return contest.defender if contest.attack > contest.defence else use.user


def reroll(play: Play, use: Use, contest: Contest, fighter: Fighter, source: str) -> None:
    play.tell("rerolled", fighter, name=source)
    if fighter.id == use.user:
        roll_attack(play, use, [contest], "reroll")
    else:
        roll_defence(play, use, contest, "reroll")
    roll_off(play, use, contest)


def is_lethal(battle: Battle, use: Use, contest: Contest) -> bool:
    """Tells whether the hit as it stands has the damage to kill, before any trigger."""
    attack, defender = swing_of(use), battle.fighters[contest.defender]
    if "contest" in use.tags or not (blow := numbers.hit_damage(battle, use, attack, contest)):
        return False
    moment = Moment(numbers.swing_tags(use, attack), ref=use.ref, name=use.action.name)
    return (
        numbers.damage_as_taken(battle, defender, battle.fighters[use.user], moment, blow).total >= defender.hearts
    )


def reroll_could_matter(battle: Battle, use: Use, contest: Contest) -> bool:
    """Says whether a reroll is worth offering.

    Ruling: a reroll is offered only if its best result could turn the roll, or save its roller's life.
    """
    loser = loser_of(use, contest)
    winner, to_beat = (contest.defender, contest.defence) if loser == use.user else (use.user, contest.attack)
    roll = next(roll for roll in reversed(contest.rolls) if roll.fighter == loser)
    if not roll.size.total:  # an empty pool cannot be rerolled (P2)
        return False
    if winner in battle.veiled and loser not in battle.veiled:  # not to be asked would tell what it scored
        return True
    best = roll.result.total_with(2 * roll.size.total - roll.pool.successes)
    if best >= to_beat:
        return True
    softened = structs.replace(contest, defence=best)
    return loser != use.user and is_lethal(battle, use, contest) and not is_lethal(battle, use, softened)


def scores(use: Use, contest: Contest) -> tuple[tuple[str, int], ...]:
    return (use.user, contest.attack), (contest.defender, contest.defence)


def offer_rerolls(play: Play, task: Proceed) -> None:
    """Offers whoever is losing their free rerolls and then a Reroll Point, until nobody has a chance left."""
    battle = play.battle
    use = battle.uses[task.use]
    contest = use.contests[task.contest]
    if not contest.rolls:
        return
    loser = battle.fighters[loser_of(use, contest)]
    dice, attacking = _dice_of(contest, loser.id), loser.id == use.user
    if not dice or not loser.standing:  # an empty pool cannot be rerolled (P2)
        return
    winner = battle.fighters[contest.defender if attacking else use.user]
    if loser.id not in contest.helped:
        contest.helped.append(loser.id)
        moment = moment_of(play, task.use, task.contest, "attack_roll" if attacking else "defence_roll")
        play.then(*triggered(play, "losing", loser, winner, moment), task)
        return
    points = loser.temporary_points + loser.reroll_points
    if loser.id in contest.offered or not points or not reroll_could_matter(battle, use, contest):
        return
    name = use.action.name
    text = f"{name} is failing against {winner.name}." if attacking else f"{winner.name}'s {name} is about to hit."
    choices = yes_or_no(
        "Reroll" if use.borrowed and winner.id in battle.veiled else f"Reroll {counted(dice, 'die', 'dice')}",
        "Keep the roll",
        f"Spends 1 Reroll Point of {points}",
    )
    lethal = not attacking and is_lethal(battle, use, contest)
    answer = play.ask(Question(loser.id, "reroll", text, choices, NO, YES, scores(use, contest), lethal))
    contest.offered.append(loser.id)
    if answer == NO:
        play.tell("declined", loser, name="reroll")
        return
    if loser.temporary_points:
        loser.temporary_points -= 1
    else:
        loser.reroll_points -= 1
    reroll(play, use, contest, loser, "a Reroll Point")
    play.then(task)
