"""Finds the faults of an action: in its shape, its conditions and its lists of effects."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce

from rules.cards import Fault
from rules.words import counted
from rules.zurpg import language
from rules.zurpg.analysis.faults import course, places
from rules.zurpg.analysis.faults.conditions import Path
from rules.zurpg.analysis.faults.effects import any_plays, attack_faults, effects_faults
from rules.zurpg.analysis.faults.guards import fruitless_faults, given, guard_faults
from rules.zurpg.analysis.faults.places import Place
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.terms import AFFINITIES
from rules.zurpg.language.validation import needs_a_battle, within

OWN_TAGS = (
    *places.DECLARED_TAGS,
    *AFFINITIES,
    "magical",
    "spell",
    "weapon",
    "tool",
    "one_handed",
    "two_handed",
)


def refused(path: Path, *rules: tuple[object, str, str]) -> Iterator[Fault]:
    """Yields a fault for each broken rule. A rule is whether it is broken, the field at fault, and the reason."""
    return (Fault((*path, field), reason) for is_broken, field, reason in rules if is_broken)


def _shape_faults(action: language.Action, entry: Entry, path: Path) -> Iterator[Fault]:
    rolls, bonus, is_contest = action.rolls, action.with_affinity, action.contest != "none"
    strikes = bool(rolls) and not is_contest
    takes_more_damage = strikes and any(each.damage != "none" and "neutral" not in each.damage for each in rolls)
    is_outside, is_aimed_out = action.speed == "outside", action.targets == "enemy"
    return refused(
        path,
        (
            (action.wins_needed or 0) > len(rolls),
            "wins_needed",
            f"It has only {counted(len(rolls), 'roll')} to win.",
        ),
        (
            action.contest == "average" and (len(rolls) > 1 or action.wins_needed),
            "contest",
            "A contest against an average is a single roll.",
        ),
        (action.count != 2 and action.targets != "several", "count", "Only an action on several has a count."),
        (action.count == 1 and action.targets == "several", "count", "Several means 2 or more."),
        (action.countered != "always" and not rolls, "countered", "Only an attack can be countered."),
        (action.countered == "at_range" and is_contest, "countered", "A contest is never countered."),
        (
            any(tag not in OWN_TAGS for tag in action.tags),
            "tags",
            "One of these tags is the battle's to give, not an action's.",
        ),
        (not all(action.further_effects), "further_effects", "A further effect is empty."),
        (bonus and not entry.affinity, "with_affinity", "The entry has no affinity, so nobody would get this."),
        (bonus == language.AffinityBonus(), "with_affinity", "The affinity's bonus is empty."),
        (bonus and bonus.dice and not rolls, "with_affinity", "This action rolls no dice to add to."),
        (
            bonus and bonus.damage and not takes_more_damage,
            "with_affinity",
            "This action has no damage to add to.",
        ),
        (is_outside and action.charge, "charge", "Nothing can be charged outside battle."),
        (is_outside and is_aimed_out, "targets", "There are no enemies to aim at outside battle."),
        (
            is_outside and any(needs_a_battle(piece, entry.statuses) for piece in within(action)),
            "speed",
            "One of its effects needs a battle, so it could never be used outside one.",
        ),
    )


def _in_aim_when(faults: Iterable[Fault], path: Path) -> list[Fault]:
    """Moves the faults that were found in an action's `aim_when`, read as if it were a `when`, to their place."""
    return [Fault((*path, "aim_when", *fault.path[1:]), fault.reason) for fault in faults]


def _aim_faults(action: language.Action, path: Path) -> list[Fault]:
    aim, aiming = places.of_aim(action), language.Guarded(when=action.aim_when)
    never = guard_faults(aim, action, path)
    return never + _in_aim_when(guard_faults(aim if never else given(aim, action), aiming, ()), path)


def _asked_before(place: Place, action: language.Action) -> Place:
    """Returns the place at which an action's effects run, less the answers that may be stale by then.

    An attack may change anything before its effects come, even its target, and a cost changes the Magic left.
    """
    place = given(place, action)
    return (
        course.later(place) if action.attack else course.paid(given(place, language.Guarded(when=action.aim_when)))
    )


def _lists_of(action: language.Action) -> dict[Path, tuple[language.Effect, ...]]:
    """Returns the effects of an action that succeeds, in their order of play, by their paths."""
    lists: dict[Path, tuple[language.Effect, ...]] = {("effects",): action.effects}
    if action.with_affinity:
        lists["with_affinity", "effects"] = action.with_affinity.effects
    return lists | {("further_effects", n): effects for n, effects in enumerate(action.further_effects)}


def _does_more_than_its_effects(action: language.Action, entry: Entry) -> bool:
    """Says whether an action attacks, or a note may tell the DM what it does, or a trigger may act on its use."""
    return bool(action.attack or entry.note) or any(isinstance(each, language.Trigger) for each in within(entry))


def _idle_use_faults(place: Place, action: language.Action, entry: Entry, path: Path) -> Iterator[Fault]:
    """Finds whether an action does nothing, ever or when it is used by one of its alternatives."""
    effects = [effect for each in _lists_of(action).values() for effect in each]
    if not effects:
        yield Fault(path, f"{action.name} does nothing. Give it an attack or an effect, or remove it.")
        return

    def plays(met: Place) -> bool:
        return any_plays(_asked_before(met, action), effects, entry)

    yield from fruitless_faults(place, action, path, plays)
    yield from _in_aim_when(fruitless_faults(place, language.Guarded(when=action.aim_when), (), plays), path)


def action_faults(action: language.Action, entry: Entry, path: Path, granted: bool) -> Iterable[Fault]:
    never, aim, names = _aim_faults(action, path), places.of_aim(action), (entry.name, action.name)
    faults = [*_shape_faults(action, entry, path), *never]
    if action.attack:
        faults += attack_faults(aim, action.attack, (*path, "attack"))
    for n, attack in enumerate(action.then):
        faults += attack_faults(aim, attack, (*path, "then", n))
    start, miss = (
        replace(
            places.of_action(action, None if granted else entry, is_miss),
            givers=places.ANYONE if granted else frozenset(),
            names=names,
            own_names=names,
        )
        for is_miss in (False, True)
    )
    hit, miss = (place if never else _asked_before(place, action) for place in (start, miss))
    faults += effects_faults(miss, action.on_miss, entry, (*path, "on_miss"))
    for where, effects in _lists_of(action).items():
        faults += effects_faults(hit, effects, entry, (*path, *where))
        hit = reduce(course.after, effects, hit)
    if faults or _does_more_than_its_effects(action, entry):
        return faults
    return _idle_use_faults(start, action, entry, path)
