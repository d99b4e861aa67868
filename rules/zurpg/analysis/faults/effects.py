"""Finds the effects that cannot do, at a place, what their card says."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from msgspec import structs

from rules.cards import Fault
from rules.zurpg import language
from rules.zurpg.analysis.faults import course, places
from rules.zurpg.analysis.faults.conditions import Path, amount_faults, span_of, was_just_revived
from rules.zurpg.analysis.faults.guards import can_be_met, fruitless_faults, given, guard_faults
from rules.zurpg.analysis.faults.places import ALIVE, DEAD, ENEMY, SELF, Place
from rules.zurpg.analysis.faults.traits import traits_of
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.effects import GROUPS
from rules.zurpg.language.properties import is_the_owners, properties_of
from rules.zurpg.language.terms import Tag
from rules.zurpg.language.validation import needs_a_battle

_NO_TURN = ("battle_start", "round_start", "round_end")


def _why_not_revived(place: Place, effect: language.Revive) -> str | None:
    if "dead" not in course.life(place, effect):
        return f"That fighter is never dead {place.words}, so cannot be revived."
    if effect.to == "self":
        place = replace(place, my_life=DEAD)
    elif effect.to == "other":
        place = replace(place, other_life=DEAD)
    return None if can_be_met(place, effect) else "Its conditions are never met while that fighter is dead."


def _why_not_aimed(place: Place, effect: language.Effect) -> str | None:
    whom, life = course.whom(place, effect), course.life(place, effect)
    if effect.to == "giver" and not place.givers:
        return "Only a status has a giver. Choose someone else, or move this into a status."
    if effect.to == "another_enemy" and not place.has_another_enemy:
        return "This action is aimed at every enemy already, so there is never one more."
    if place.is_outside and (whom == ENEMY or needs_a_battle(effect, {})):
        return "This needs a battle, but it would play only outside one."
    if isinstance(effect, language.Revive):
        return _why_not_revived(place, effect)
    if not life:
        return "That fighter is out of the battle by now, so this would never reach them. Put it earlier."
    if "alive" not in life:
        return f"That fighter is dead {place.words}, and only a revival reaches the dead."
    if properties_of(effect).needs_two and whom - place.emptied == SELF:
        return f"This needs a second fighter, but {place.words} it is aimed at its own user."
    if isinstance(effect, language.Cover):
        if "ally" not in whom or effect.to == "everyone":
            return "Only an ally can cover or be covered."
        if effect.reverse and effect.to in GROUPS:
            return "Only one fighter at a time can cover someone. Choose one."
    if isinstance(effect, language.FollowUp) and ("enemy" not in whom or effect.to == "everyone"):
        return "A follow-up attack can be aimed only at enemies."
    return None


def _why_not_positive(place: Place, *amounts: language.Amount) -> str | None:
    if any(amounts) and all(span_of(place, amount)[1] > 0 for amount in amounts if amount):
        return None
    return "This needs an amount above 0, and none below."


def _why_empty(place: Place, effect: language.Effect) -> str | None:
    match effect:
        case language.Heal(hearts, magic) | language.Siphon(hearts, magic):
            return _why_not_positive(place, hearts, magic)
        case language.Damage(amount) | language.Drain(amount) | language.Revive(amount):
            return _why_not_positive(place, amount)
        case language.Adjust():
            if structs.replace(effect, when=(), unless=(), to="other") == language.Adjust():
                return (
                    "This changes nothing. Give it dice, successes, a stat to defend with or a change of damage."
                )
        case language.Remove(statuses, categories, _, bonuses):
            if not (statuses or categories) and bonuses == "none":
                return "This removes nothing. Give it statuses, categories or Bonuses to remove."
        case language.Bonus(_, amount):
            return "A Bonus of 0 changes nothing." if amount == 0 else None
        case language.Note(text):
            return None if text.strip() else "Write what the DM is to be told."
        case language.Transfer() | language.Give() | language.End() | language.Kill() | language.Leave():
            pass  # these, and the rest, cannot be written empty
        case language.RerollPoints() | language.ExtraAction() | language.Cover() | language.Steal():
            pass
        case language.Summon() | language.Store() | language.Release() | language.Cancel() | language.Delay():
            pass
        case language.Reroll() | language.Repeat() | language.FollowUp() | language.Perform() | language.Choose():
            pass
        case _:
            assert_never(effect)
    return None


def _lasts_of(entry: Entry, effect: language.Effect) -> object:
    if isinstance(effect, language.Give):
        return effect.lasts or (COMMON.get(effect.status) or entry.statuses[effect.status]).lasts
    if isinstance(effect, language.RerollPoints):
        return "round" if effect.temporary else "battle"
    return effect.lasts if isinstance(effect, language.Bonus) else None


def _why_not_lasting(place: Place, lasts: object) -> str | None:
    if lasts == "turn" and place.hook in _NO_TURN:
        return f"It cannot last until the turn ends, since it is nobody's turn {place.words}."
    if (lasts, place.hook) in (("turn", "turn_end"), ("round", "round_end")):
        return f"It would end as soon as it began, since the {lasts} is ending. Make it last longer."
    if lasts == "same" and "duration" not in place.knows:
        return "It can last “the same” only in a trigger that fires after someone gets a Bonus."
    return None


def _why_idle(place: Place, effect: language.Effect, entry: Entry) -> str | None:
    user = traits_of(effect).user
    if user != "any" and not place.my_life:
        return "Its user is out of the battle by now, and cannot do this. Put it earlier."
    needs_life = user == "living" or (user == "dying" and not place.even_if_dead)
    if needs_life and "alive" not in place.my_life:
        return f"The dead cannot do this, and its user is dead {place.words}."
    match effect:
        case language.Bonus(stat="same") if "stat" not in place.knows:
            return f"There is no “same” stat {place.words}. Choose a stat."
        case language.Bonus(stat="initiative") if (
            place.hook in language.CLOCK_HOOKS and place.hook != "battle_start"
        ):
            return "Initiative has been rolled by then, so a Bonus to it would change nothing."
        case language.Release() if place.hook == "battle_start" and place.others == SELF:
            return "Nothing has been stored yet when its user enters a battle."
        case language.ExtraAction() if course.whom(place, effect) == SELF and place.my_turn is False:
            if place.hook not in language.CLOCK_HOOKS and not place.is_in_option:
                return f"It is never its user's turn {place.words}, so the action could not be taken."
        case language.End() | language.Summon() | language.Store() | language.Release() if place.is_choosers:
            return "Only the ability's owner can do this, and here it would be the chooser. Move it further out."
        case language.End() if place.givers and "alive" not in place.my_life:
            if not any(status.field for status in entry.statuses.values()):
                return "Its bearer is out of the battle by now, and the status has ended already."
        case language.Remove(statuses=()) if was_just_revived(place, effect.to):
            return "Whoever has just been revived has nothing left to remove."
        case language.FollowUp(tags) if not _is_an_attack(tags):
            return "No attack that needs no charge has all of these tags."
        case language.Repeat() if place.defender is None and not place.hook:
            return "A contest strikes nobody, so there is no attack to repeat."
        case language.Give(key) if (
            entry.kind == "consumable" and not place.hook and effect.to in ("self", "other")
        ):
            if key in entry.statuses and entry.statuses[key].upkeep and "self" in course.whom(place, effect):
                return "A status with an upkeep ends with its item, and a consumable is gone once it is used."
    return _why_not_lasting(place, _lasts_of(entry, effect))


def _is_an_attack(tags: Sequence[Tag]) -> bool:
    guard = language.Guarded(
        when=tuple(language.Tagged((tag,)) for tag in tags), unless=(language.Tagged(("charged",)),)
    )
    return not guard_faults(Place((places.FIRST_ATTACK,)), guard, ())


def attack_faults(place: Place, attack: language.Attack, path: Path) -> Iterator[Fault]:
    yield from amount_faults(places.of_dice(place), attack.dice, (*path, "dice"))


def _repeats(place: Place, effect: language.Effect, earlier: language.Effect) -> bool:
    """Says whether an effect does what an earlier one did, and to nobody new."""
    if isinstance(effect, language.Release) or not properties_of(effect).is_aimed:
        return type(earlier) is type(effect)
    if earlier != structs.replace(effect, when=(), unless=(), to=earlier.to):
        return False
    if isinstance(effect, language.Revive):  # someone may have died since
        return earlier.to == effect.to
    return earlier.to == effect.to or course.whom(place, effect) <= course.sides_of(place, earlier)


def _why_too_late(place: Place, effect: language.Effect) -> str | None:
    lives = {"self": place.my_life, "other": place.other_life, None: ALIVE}
    if properties_of(effect).steers and not lives[place.victim]:
        return "Whoever was to take the damage has left by now, so there is nothing left to change."
    if isinstance(effect, language.Adjust) and "alive" not in lives[place.defender]:
        return "The defender is out of the battle by now, so there is nothing left to change."
    last = place.done[-1] if place.done else None
    revived = course.sides_of(place, last) if isinstance(last, language.Revive) else None
    if revived and isinstance(effect, language.Revive) and course.whom(place, effect) <= revived:
        return "The effect before this one has revived them all."
    for earlier in place.done:
        if traits_of(effect).is_once and _repeats(place, effect, earlier):
            return "An effect before this one has done the same, so nothing is left for it to do."
        if {type(earlier), type(effect)} == {language.Cancel, language.Adjust} and place.hook != "being_hit":
            return "What is cancelled cannot also be changed. Remove one of the two, or give each a condition."
    return None


def _option_faults(place: Place, choice: language.Choose, entry: Entry, n: int, path: Path) -> Iterator[Fault]:
    effects, start = choice.options[n].effects, course.facing(place, choice)
    if choice.to == "self":
        yield from effects_faults(start, effects, entry, path)
        return
    place, was_owners = start, True
    for m, each in enumerate(effects):
        is_owners = is_the_owners(each)
        if is_owners != was_owners:
            place = course.to_owner(place, start) if is_owners else course.to_chooser(place)
        yield from _effect_faults(place, each, entry, (*path, m))
        place, was_owners = course.after(place, each), is_owners


def _own_fault(place: Place, effect: language.Effect, entry: Entry, path: Path) -> Fault | None:
    """Finds what stops an effect once its conditions are met, leaving aside the effects inside it."""
    for name, value in structs.asdict(effect).items():
        if isinstance(value, language.Measure) and (
            fault := next(amount_faults(place, value, (*path, name)), None)
        ):
            return fault
    is_field = (
        isinstance(effect, language.Give) and (COMMON.get(effect.status) or entry.statuses[effect.status]).field
    )
    if is_field or not properties_of(effect).is_aimed:
        if effect.to not in ("other", "self") and not (is_field and effect.to == "everyone"):
            return Fault((*path, "to"), "This effect is not aimed at anyone, so leave out whom it is for.")
    elif reason := _why_not_aimed(place, effect):
        return Fault((*path, "to"), reason)
    reason = _why_empty(place, effect) or _why_idle(place, effect, entry) or _why_too_late(place, effect)
    return Fault(path, reason) if reason else None


def _does_something(place: Place, effect: language.Effect, entry: Entry) -> bool:
    """Says whether an effect can do anything once its conditions are met. A choice does what its options do."""
    if _own_fault(place, effect, entry, ()):
        return False
    if not isinstance(effect, language.Choose):
        return True
    owners = course.facing(place, effect)
    choosers = owners if effect.to == "self" else course.to_chooser(owners)
    inside = [each for option in effect.options for each in option.effects]
    return not inside or any(
        any_plays(owners if is_the_owners(each) else choosers, [each], entry) for each in inside
    )


def any_plays(place: Place, effects: Iterable[language.Effect], entry: Entry) -> bool:
    """Says whether any of the effects can play. Until one does, the place stays as it is."""
    return any(can_be_met(place, each) and _does_something(given(place, each), each, entry) for each in effects)


def _inner_faults(place: Place, effect: language.Effect, entry: Entry, path: Path) -> Iterator[Fault]:
    if isinstance(effect, language.Perform):
        inside = course.performing(place, effect, entry)
        yield from attack_faults(inside, effect.attack, (*path, "attack"))
        yield from effects_faults(inside, effect.effects, entry, (*path, "effects"))
    if isinstance(effect, language.Choose):
        for n in range(len(effect.options)):
            yield from _option_faults(place, effect, entry, n, (*path, "options", n, "effects"))


def _effect_faults(place: Place, effect: language.Effect, entry: Entry, path: Path) -> Iterable[Fault]:
    faults = guard_faults(place, effect, path)
    inside = place if faults else given(place, effect)
    fault = _own_fault(inside, effect, entry, path)
    faults += [fault] if fault else _inner_faults(inside, effect, entry, path)
    return faults or fruitless_faults(place, effect, path, lambda met: _does_something(met, effect, entry))


def effects_faults(place: Place, effects: Sequence[language.Effect], entry: Entry, path: Path) -> Iterator[Fault]:
    for n, effect in enumerate(effects):
        yield from _effect_faults(place, effect, entry, (*path, n))
        place = course.after(place, effect)
