"""Finds the parts of an entry that would never play, or would play otherwise than its card says.

Whatever is being written must have none. What is already stored is read without asking, so that it always opens.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce

from msgspec import Struct

from rules.cards import Fault
from rules.words import counted, sentence
from rules.zurpg import language
from rules.zurpg.analysis.faults import course, places
from rules.zurpg.analysis.faults.conditions import Path, amount_faults
from rules.zurpg.analysis.faults.effects import attack_faults, effects_faults
from rules.zurpg.analysis.faults.guards import given, guard_faults
from rules.zurpg.analysis.faults.places import Place
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.engine.abilities import own_tags
from rules.zurpg.language.terms import AFFINITIES
from rules.zurpg.language.validation import gives, is_only_a_name, needs_a_battle, statuses_named, within
from rules.zurpg.sheets.gear import unmet

__all__ = ["Fault", "faults_in"]

_OWN_TAGS = (
    *places.DECLARED_TAGS,
    *AFFINITIES,
    "magical",
    "spell",
    "weapon",
    "tool",
    "one_handed",
    "two_handed",
)
# If what happens at one of these comes from the owner's own entry, the owner has done it.
_DONE_TO_ONE = ("receiving_effect", "taking_damage", "damaged", "lost_hearts", "recovered", "gained_bonus", "died")
_FORBIDDABLE = Place((places.ATTACK, places.SUPPORT, places.CONTEST), may_be_own=False)


def _refused(path: Path, *rules: tuple[object, str, str]) -> Iterator[Fault]:
    """Yields a fault for each broken rule. A rule is whether it is broken, the field at fault, and the reason."""
    return (Fault((*path, field), reason) for is_broken, field, reason in rules if is_broken)


def _shape_faults(action: language.Action, entry: Entry, path: Path) -> Iterator[Fault]:
    rolls, bonus, is_contest = action.rolls, action.with_affinity, action.contest != "none"
    strikes = bool(rolls) and not is_contest
    takes_more_damage = strikes and any(each.damage != "none" and "neutral" not in each.damage for each in rolls)
    is_outside, is_aimed_out = action.speed == "outside", action.targets == "enemy"
    return _refused(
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
            any(tag not in _OWN_TAGS for tag in action.tags),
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


def _action_faults(action: language.Action, entry: Entry, path: Path, granted: bool) -> Iterator[Fault]:
    yield from _shape_faults(action, entry, path)
    aim = places.of_aim(action)
    aiming = language.Guarded(when=action.aim_when)
    yield from (never := guard_faults(aim, action, path))
    for fault in guard_faults(aim if never else given(aim, action), aiming, ()):
        yield Fault((*path, "aim_when", *fault.path[1:]), fault.reason)
    if action.attack:
        yield from attack_faults(aim, action.attack, (*path, "attack"))
    for n, attack in enumerate(action.then):
        yield from attack_faults(aim, attack, (*path, "then", n))
    names = (entry.name, action.name)
    hit, miss = (
        replace(
            places.of_action(action, None if granted else entry, is_miss),
            givers=places.ANYONE if granted else frozenset(),
            names=names,
            own_names=names,
        )
        for is_miss in (False, True)
    )
    if not never:
        hit, miss = (_asked_before(place, action) for place in (hit, miss))
    yield from effects_faults(miss, action.on_miss, entry, (*path, "on_miss"))
    lists: dict[Path, tuple[language.Effect, ...]] = {("effects",): action.effects}
    if action.with_affinity:
        lists["with_affinity", "effects"] = action.with_affinity.effects
    lists |= {("further_effects", n): effects for n, effects in enumerate(action.further_effects)}
    for where, effects in lists.items():
        yield from effects_faults(hit, effects, entry, (*path, *where))
        hit = reduce(course.after, effects, hit)


def _asked_before(place: Place, action: language.Action) -> Place:
    """Returns the place at which an action's effects run, less the answers that may be stale by then.

    An attack may change anything before its effects come, and a cost changes the Magic that is left.
    """
    place = given(place, action)
    return course.later(place) if action.attack else course.paid(place)


def _owned(place: Place, entry: Entry, granted: bool) -> Place:
    """Returns the place, noting whether what is happening can come from this entry.

    A consumable is gone before it acts.
    """
    actions = [language.Action(entry.name), *(each for each in within(entry) if isinstance(each, language.Action))]
    own = {tag for action in actions for tag in own_tags(action, entry)}
    place = replace(place, foreign_tags=frozenset((*_OWN_TAGS, "consumable")) - own)
    if granted:
        return replace(place, givers=places.ANYONE, may_be_own=True)
    acts = bool(entry.actions and entry.kind != "consumable") or len(entry.triggers) + len(entry.modifiers) > 1
    return replace(place, may_be_own=place.may_be_own and (acts or bool(entry.statuses)))


def _trigger_faults(
    trigger: language.Trigger, entry: Entry, path: Path, home: language.Abilities
) -> Iterable[Fault]:
    """Finds a trigger's faults. One that watches anyone is sound if it plays for someone."""
    found = []
    names = (entry.name, home.name) if isinstance(home, language.Status) else (entry.name,)
    for each in places.of_trigger(trigger):
        place = replace(_owned(each, entry, home is not entry), own_names=names)
        if language.Tagged(("this",)) in trigger.when and not entry.statuses and trigger.on in _DONE_TO_ONE:
            place = replace(place, others=places.SELF) if trigger.watch == "self" else place
        inside = given(place, trigger)
        faults = [*guard_faults(place, trigger, path), *amount_faults(inside, trigger.magic, (*path, "magic"))]
        inside = course.paid(inside) if trigger.magic else inside
        found.append(faults or list(effects_faults(inside, trigger.effects, entry, (*path, "effects"))))
    is_negative = isinstance(trigger.magic, int) and trigger.magic < 0
    return [*min(found, key=len), *_refused(path, (is_negative, "magic", "A cost cannot be below 0."))]


def _modifier_faults(modifier: language.Modifier, entry: Entry, path: Path, granted: bool) -> Iterator[Fault]:
    place = _owned(places.of_modifier(modifier), entry, granted)
    yield from guard_faults(place, modifier, path)
    yield from amount_faults(given(place, modifier), modifier.add, (*path, "add"))
    if not modifier.add and modifier.times == 1 and modifier.at_most is None:
        yield Fault(path, "This changes nothing. Give it something to add, a multiplier or a limit.")


def _is_empty(action: language.Action, entry: Entry) -> bool:
    """Says whether an action does nothing.

    A note may tell the DM what it does, and a trigger may act on its use.
    """
    does = action.attack or action.effects or action.further_effects or action.with_affinity
    return not (does or entry.note or any(isinstance(each, language.Trigger) for each in within(entry)))


def _abilities_faults(abilities: language.Abilities, entry: Entry, path: Path) -> Iterator[Fault]:
    granted, names = abilities is not entry, [action.name for action in abilities.actions]
    for n, action in enumerate(abilities.actions):
        yield from (faults := list(_action_faults(action, entry, (*path, "actions", n), granted)))
        if not faults and _is_empty(action, entry):
            yield Fault(
                (*path, "actions", n), f"{action.name} does nothing. Give it an attack or an effect, or remove it."
            )
        if action.name in names[:n]:
            yield Fault((*path, "actions", n, "name"), "Another of its actions has this name already.")
    for n, trigger in enumerate(abilities.triggers):
        yield from _trigger_faults(trigger, entry, (*path, "triggers", n), abilities)
    for n, modifier in enumerate(abilities.modifiers):
        yield from _modifier_faults(modifier, entry, (*path, "modifiers", n), granted)
    for n, tag in enumerate(abilities.forbids):
        if guard_faults(_FORBIDDABLE, language.Guarded(when=(language.Tagged((tag,)),)), ()):
            yield Fault((*path, "forbids", n), "No action has this tag, so nothing would be forbidden.")
    for n, key in enumerate(abilities.resists):
        if (status := COMMON.get(key) or entry.statuses.get(key)) and status.field:
            yield Fault((*path, "resists", n), "A Field Effect touches everyone, and cannot be resisted.")
    if "must_attack_giver" in abilities.quirks and not granted:
        yield Fault((*path, "quirks"), "Only a status has a giver to attack. Move this into a status.")


def _status_faults(key: str, status: language.Status, entry: Entry, path: Path) -> Iterator[Fault]:
    yield from _abilities_faults(status, entry, path)
    comes_along = any(gives(action, key) for action in entry.actions if not action.attack)  # from outside battle
    for n, trigger in enumerate(status.triggers):
        if trigger.on == "battle_start" and trigger.watch == "self" and not comes_along:
            yield Fault((*path, "triggers", n, "on"), "Nobody has this status yet when they enter a battle.")
    is_used = gives(entry, key) or (is_only_a_name(status) and key in statuses_named(entry))
    yield from _refused(
        path,
        (not is_used, "name", "Nothing in this entry gives this status, so nobody would have it."),
        (status.field and status.upkeep, "upkeep", "A Field Effect has no bearer to pay an upkeep."),
        (status.field and status.dismiss, "dismiss", "A Field Effect has no bearer to end it."),
        (status.field and status.stacks > 1, "stacks", "A Field Effect does not stack."),
        (status.field and status.ends_with_giver, "ends_with_giver", "A Field Effect outlasts its giver."),
    )


def _entry_faults(entry: Entry, path: Path) -> Iterator[Fault]:
    yield from _abilities_faults(entry, entry, path)
    for key, status in entry.statuses.items():
        yield from _status_faults(key, status, entry, (*path, "statuses", key))


def _enemy_faults(enemy: Enemy) -> Iterator[Fault]:
    if enemy.stats.get("hearts", 0) < 1:
        yield Fault(
            ("stats", "hearts"), "An enemy needs at least 1 Heart, or it is dead before the battle starts."
        )
    for n, entry in enumerate(enemy.abilities):
        yield from _entry_faults(entry, ("abilities", n))
        if reason := unmet(entry, enemy.stats):
            yield Fault(("abilities", n, "requires"), sentence(f"{reason} This enemy could never use it"))


def faults_in(content: Struct) -> list[Fault]:
    """Returns the content's faults. Only an entry, a race or an enemy can have any."""
    match content:
        case Entry():
            return list(_entry_faults(content, ()))
        case Race():
            return [
                fault for n, entry in enumerate(content.innate) for fault in _entry_faults(entry, ("innate", n))
            ]
        case Enemy():
            return list(_enemy_faults(content))
    return []
