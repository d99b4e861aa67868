"""Reads the language's amounts and conditions off a battle."""

from typing import NamedTuple, assert_never

from rules.sums import ratio
from rules.words import folded
from rules.zurpg import language
from rules.zurpg.battle.state import Battle, Fighter, Held
from rules.zurpg.battle.tasks import Contest, Frame, Moment, Use
from rules.zurpg.engine.sources import carried, equipped, kit, unmodified_stat
from rules.zurpg.sheets.gear import SLOTS

LARGEST = 9999  # abilities that feed on their own results must not grow a number without bound


class Context(NamedTuple):
    battle: Battle
    me: Fighter
    other: Fighter | None = None
    moment: Moment | None = None
    ref: str = ""
    rolled: Contest | None = None  # for a hit's damage, which is worked out before it has a moment of its own

    @classmethod
    def of(cls, battle: Battle, frame: Frame) -> "Context":
        other = battle.fighters[frame.other] if frame.other else None
        moment = None if frame.moment is None else battle.moments[frame.moment]
        return cls(battle, battle.fighters[frame.me], other, moment, frame.ref)

    def who(self, whose: language.Whose) -> Fighter | None:
        """Returns the owner or the other party.

        Someone who has just died is read as they fell, so that "when you die, if you are Burned" can hold.
        """
        fighter = self.me if whose == "self" else self.other
        return fighter if not fighter or fighter.alive else self.battle.fallen.get(fighter.id, fighter)

    def held(self, fighter: Fighter, key: str) -> list[Held]:
        return [held for held in fighter.statuses if self.battle.is_called(held, key, self.ref)]

    @property
    def use(self) -> Use | None:
        return self.battle.uses[self.moment.use] if self.moment and self.moment.use is not None else None

    @property
    def contest(self) -> Contest | None:
        if (use := self.use) and self.moment and self.moment.contest is not None:
            return use.contests[self.moment.contest]
        return self.rolled


def _quantity(context: Context, measure: language.Measure, fighter: Fighter) -> int | None:
    battle, moment = context.battle, context.moment
    match measure.of:
        case "hearts_left":
            return fighter.hearts
        case "magic_left":
            return fighter.magic
        case "hearts_lost":
            return max(0, unmodified_stat(battle, fighter, "hearts", kit(battle, fighter)) - fighter.hearts)
        case "bleeding":
            return max(0, -unmodified_stat(battle, fighter, "regen", kit(battle, fighter)))
        case "affinities":
            return len(battle.cast[fighter.id].affinities)
        case "side_size":
            return len([other for other in battle.standing if other.side == fighter.side])
        case "enemies":
            return len([other for other in battle.standing if other.side != fighter.side])
        case "stacks":
            return sum(held.stacks for held in context.held(fighter, measure.status or ""))
        case "copies":
            this = battle.entry(context.ref) if context.ref else None
            return [battle.entry(ref) for ref in carried(battle, fighter)].count(this) if this else 0
        case "round":
            return battle.round
        case "amount":
            return moment.amount if moment else None
        case "damage_before_armor":
            return moment.before_armor if moment else None
        case "magic_cost":
            return context.use.cost if context.use else None
        case "successes" | "margin":
            if not (contest := context.contest):
                return None
            if measure.of == "margin":
                return abs(contest.attack - contest.defence)
            if fighter.id == contest.defender:
                return contest.defence
            return None if context.use and context.use.user != fighter.id else contest.attack
        case "power" | "courage" | "wisdom" | "hearts" | "magic":
            return unmodified_stat(battle, fighter, measure.of, kit(battle, fighter))
        case "attack_dice" | "defense_dice" | "armor" | "initiative" | "regen" | "magic_regen":
            return unmodified_stat(battle, fighter, measure.of, kit(battle, fighter))
        case _:
            assert_never(measure.of)


def _measured(context: Context, measure: language.Measure) -> int | None:
    fighter = context.who(measure.whose)
    quantity = _quantity(context, measure, fighter) if fighter else None
    if quantity is None:
        return None
    times, over = ratio(measure.times)
    size = min(abs(quantity * times) // over, LARGEST if measure.at_most is None else measure.at_most)
    return (size if quantity * times > 0 else -size) + measure.plus


def known_amount(context: Context, amount: language.Amount) -> int | None:
    """Returns an amount's value, or None if there is none now, such as the damage of a hit that deals none."""
    match amount:
        case int():
            return amount
        case language.Measure():
            return _measured(context, amount)
        case _:
            assert_never(amount)


def amount_of(context: Context, amount: language.Amount) -> int:
    return known_amount(context, amount) or 0


def _in_state(context: Context, fighter: Fighter, condition: language.State) -> bool:
    battle, contest = context.battle, context.contest
    match condition.state:
        case "covering":
            return bool(fighter.covering or (contest and contest.was_covering and contest.defender == fighter.id))
        case "covered":
            return battle.coverer_of(fighter) is not None
        case "charging":
            return fighter.charge > 0
        case "own_turn":
            return battle.turn == fighter.id
        case "free_hand":
            return sum(entry.hands for entry in equipped(battle, fighter)) < SLOTS["hands"]
        case "shield":
            return any(entry.kind == "shield" for entry in equipped(battle, fighter))
        case "equipped":
            return bool(fighter.equipped)
        case _:
            assert_never(condition.state)


def _comes_from(context: Context, moment: Moment, name: str) -> bool:
    """Tells whether the moment comes from an entry or an action of that name."""
    names = [context.battle.entry(moment.ref).name] if moment.ref else []
    if use := context.use:
        names.append(use.action.name)
    elif moment.name:
        names.append(moment.name)
    return folded(name) in map(folded, names)


def holds(context: Context, condition: language.Condition) -> bool | None:
    """Says whether a condition holds.

    Returns None if it asks about an attack or another party, and there is none just now.
    """
    battle, moment = context.battle, context.moment
    match condition:
        case language.Tagged(tags):
            if not moment:
                return None
            return not set(tags).isdisjoint(moment.tags) or ("this" in tags and moment.ref == context.ref)
        case language.Using(name):
            return _comes_from(context, moment, name) if moment else None
        case language.Compare(measure, at_least, at_most):
            value = known_amount(context, measure)
            bounds = (known_amount(context, each) for each in (at_least, at_most) if each is not None)
            if value is None or None in bounds:
                return None
            low = at_least is None or value >= amount_of(context, at_least)
            return low and (at_most is None or value <= amount_of(context, at_most))
        case language.Either(conditions):
            answers = [holds(context, each) for each in conditions]
            return True if any(answers) else None if None in answers else False
        case language.Has() | language.State() | language.Attuned():
            if not (fighter := context.who(condition.who)):
                return None
            if isinstance(condition, language.Has):
                is_field = battle.field and battle.is_called(battle.field, condition.status, context.ref)
                return bool(is_field or context.held(fighter, condition.status))
            if isinstance(condition, language.Attuned):
                return condition.affinity in battle.cast[fighter.id].affinities
            return _in_state(context, fighter, condition)
        case _:
            assert_never(condition)


def applies(context: Context, guarded: language.Guarded) -> bool:
    """Says whether every `when` holds and no `unless` does.

    What cannot be known just now stops it either way, so "unless it is a spell" adds nothing to a sheet.
    """
    for condition in guarded.when:
        if not holds(context, condition):
            return False
    return not guarded.unless or all(holds(context, condition) is False for condition in guarded.unless)


def _asks_about_other(piece: language.Condition | language.Amount | None) -> bool:
    match piece:
        case language.Tagged() | language.Using() | int() | None:
            return False
        case language.Has() | language.State() | language.Attuned():
            return piece.who == "other"
        case language.Measure():
            return piece.whose == "other"
        case language.Compare(value, at_least, at_most):
            return asks_about_other(value, at_least, at_most)
        case language.Either(conditions):
            return asks_about_other(*conditions)
        case _:
            assert_never(piece)


def asks_about_other(*pieces: language.Condition | language.Amount | None) -> bool:
    return any(map(_asks_about_other, pieces))


def _reveals_other(measure: language.Measure) -> bool:
    match measure.of:
        case "margin" | "amount" | "damage_before_armor" | "magic_cost":
            return True
        case "hearts_left" | "hearts_lost" | "magic_left" | "bleeding" | "affinities" | "stacks" | "copies":
            return measure.whose == "other"
        case "side_size" | "enemies" | "round" | "successes":
            return measure.whose == "other"
        case "power" | "courage" | "wisdom" | "hearts" | "magic":
            return measure.whose == "other"
        case "attack_dice" | "defense_dice" | "armor" | "initiative" | "regen" | "magic_regen":
            return measure.whose == "other"
        case _:
            assert_never(measure.of)


def reveals_other(*amounts: language.Amount) -> bool:
    """Tells whether any of the amounts would give away a number of the other party, who may be veiled."""
    return any(not isinstance(amount, int) and _reveals_other(amount) for amount in amounts)
