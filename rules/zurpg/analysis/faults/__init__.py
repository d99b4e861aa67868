"""Finds the parts of an entry that would never play, or would play otherwise than its card says.

Whatever is being written must have none. What is already stored is read without asking, so that it always opens.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import Struct

from rules.cards import Fault
from rules.words import sentence
from rules.zurpg import language
from rules.zurpg.analysis.faults import course, places
from rules.zurpg.analysis.faults.actions import OWN_TAGS, action_faults, refused
from rules.zurpg.analysis.faults.conditions import Path, amount_faults
from rules.zurpg.analysis.faults.effects import any_plays, effects_faults
from rules.zurpg.analysis.faults.guards import can_be_met, fruitless_faults, given, guard_faults
from rules.zurpg.analysis.faults.places import Place
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.engine.abilities import own_tags
from rules.zurpg.language.validation import gives, is_only_a_name, statuses_named, within
from rules.zurpg.sheets.gear import unmet

__all__ = ["Fault", "faults_in"]

# If what happens at one of these comes from the owner's own entry, the owner has done it.
_DONE_TO_ONE = ("receiving_effect", "taking_damage", "damaged", "lost_hearts", "recovered", "gained_bonus", "died")
_NOT_NEUTRAL = language.Guarded(unless=(language.Tagged(("neutral",)),))
_FORBIDDABLE = Place((places.ATTACK, places.SUPPORT, places.CONTEST), may_be_own=False)


def _owned(place: Place, entry: Entry, granted: bool, is_subject: bool = True) -> Place:
    """Returns the place, noting whether what is happening can come from this entry.

    A consumable is gone before it acts.
    """
    actions = [language.Action(entry.name), *(each for each in within(entry) if isinstance(each, language.Action))]
    own = {tag for action in actions for tag in own_tags(action, entry)}
    foreign = frozenset((*OWN_TAGS, "consumable")) - own
    if is_subject and not entry.statuses:  # nobody else can attack its owner with it
        foreign |= {"defence_roll"}
    place = replace(place, foreign_tags=foreign)
    if granted:
        return replace(place, givers=places.ANYONE, may_be_own=True)
    acts = bool(entry.actions and entry.kind != "consumable") or len(entry.triggers) + len(entry.modifiers) > 1
    return replace(place, may_be_own=place.may_be_own and (acts or bool(entry.statuses)))


def _self_inflicted(place: Place) -> Place:
    """Returns the place where the owner is the other party. Only an attack's effects can reach its user."""
    if place.hook != "receiving_effect":
        place = replace(place, foreign_tags=place.foreign_tags | {"attack"})
    return replace(place, others=places.SELF)


def _firing_faults(place: Place, trigger: language.Trigger, entry: Entry, path: Path) -> list[Fault]:
    def paid(met: Place) -> Place:
        return course.paid(met) if trigger.magic else met

    inside = given(place, trigger)
    return (
        [*guard_faults(place, trigger, path), *amount_faults(inside, trigger.magic, (*path, "magic"))]
        or list(effects_faults(paid(inside), trigger.effects, entry, (*path, "effects")))
        or list(fruitless_faults(place, trigger, path, lambda met: any_plays(paid(met), trigger.effects, entry)))
    )


def _trigger_faults(
    trigger: language.Trigger, entry: Entry, path: Path, home: language.Abilities
) -> Iterable[Fault]:
    """Finds a trigger's faults. One that watches anyone is sound if it plays for someone."""
    found = []
    names = (entry.name, home.name) if isinstance(home, language.Status) else (entry.name,)
    for each in places.of_trigger(trigger):
        place = replace(_owned(each, entry, home is not entry, trigger.watch == "self"), own_names=names)
        if language.Tagged(("this",)) in trigger.when and not entry.statuses and trigger.on in _DONE_TO_ONE:
            place = _self_inflicted(place) if trigger.watch == "self" else place
        found.append(_firing_faults(place, trigger, entry, path))
    is_negative = isinstance(trigger.magic, int) and trigger.magic < 0
    return [*min(found, key=len), *refused(path, (is_negative, "magic", "A cost cannot be below 0."))]


def _modifier_faults(modifier: language.Modifier, entry: Entry, path: Path, granted: bool) -> Iterator[Fault]:
    place = _owned(places.of_modifier(modifier), entry, granted)
    faults = [
        *guard_faults(place, modifier, path),
        *amount_faults(given(place, modifier), modifier.add, (*path, "add")),
    ]
    if faults or modifier.times != 1 or modifier.at_most is not None:
        yield from faults
    elif modifier.change == "damage" and not can_be_met(given(place, modifier), _NOT_NEUTRAL):
        yield Fault((*path, "add"), "Nothing is added to Neutral Damage. It can only be multiplied or limited.")
    elif modifier.add:
        yield from fruitless_faults(
            place, modifier, path, lambda met: not list(amount_faults(met, modifier.add, ()))
        )
    if not modifier.add and modifier.times == 1 and modifier.at_most is None:
        yield Fault(path, "This changes nothing. Give it something to add, a multiplier or a limit.")


def _abilities_faults(abilities: language.Abilities, entry: Entry, path: Path) -> Iterator[Fault]:
    granted, names = abilities is not entry, [action.name for action in abilities.actions]
    for n, action in enumerate(abilities.actions):
        yield from action_faults(action, entry, (*path, "actions", n), granted)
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
    yield from refused(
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
