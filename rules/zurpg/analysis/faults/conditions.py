"""Says whether amounts can be read, and conditions can hold, at a place."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import assert_never

from rules.cards import Fault
from rules.words import folded
from rules.zurpg import language
from rules.zurpg.analysis.faults.places import ALIVE, ALLY, DEAD, ENEMY, NAMELESS, SELF, Happening, Place
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.text.phrases import Phrases

Path = tuple[str | int, ...]
Span = tuple[float, float]

_OF_A_MOMENT = ("amount", "damage_before_armor", "margin", "magic_cost")
_MOST_TAG_CONDITIONS = 8  # that are weighed together; the work doubles with each


def _why_unknown(place: Place, measure: language.Measure) -> str | None:
    if measure.whose == "other" and not place.others:
        return f"There is no other fighter to ask about {place.words}."
    wanted = f"{measure.whose} successes" if measure.of == "successes" else measure.of
    if (measure.of == "successes" or measure.of in _OF_A_MOMENT) and wanted not in place.knows:
        what = Phrases(other="the other fighter", amount_name="an amount").amount(
            language.Measure(measure.of, measure.whose)
        )
        return f"There is no such number as {what} {place.words}."
    return None


def _life(place: Place, whose: language.Whose) -> frozenset[str]:
    return place.my_life if whose == "self" else place.other_life


def _is_opponent_in_a_check(place: Place, whose: language.Whose) -> bool:
    return whose == "other" and place.is_outside and place.others == ENEMY


def was_just_revived(place: Place, who: language.Who) -> bool:
    last = place.done[-1] if place.done else None
    if not isinstance(last, language.Revive) or not {who, last.to} <= {"self", "other"}:
        return False
    was_dead = place.hook == "died" or (who == "other" and not place.hook)
    return was_dead and (last.to == who or place.others == SELF)


def _is_bare(place: Place, whose: language.Whose) -> bool:
    """Says whether someone can have no statuses, Cover or charge: they left, were dead (H5) or oppose a check."""
    was_killed = any(isinstance(each, language.Kill) for each in place.done)  # and is read as they fell
    has_left = not _life(place, whose) and (bool(place.hook) or not was_killed)
    is_long_dead = whose == "other" and place.other_life == DEAD and not place.hook
    return has_left or is_long_dead or was_just_revived(place, whose) or _is_opponent_in_a_check(place, whose)


def _counts_nobody(place: Place, measure: language.Measure) -> bool:
    """Says whether a count of someone's side, or of their enemies, is of those of whom none is left standing."""
    for side in SELF if measure.whose == "self" else place.others:
        is_of_foes = (side == "enemy") == (measure.of == "side_size")
        if not (ENEMY if is_of_foes else SELF | ALLY) <= place.emptied:
            return False
    return bool(place.emptied)


def _plain_span(place: Place, measure: language.Measure) -> Span:
    match measure.of:
        case "hearts_left":
            life = _life(place, measure.whose)
            return (1 if life == ALIVE else 0, 0 if life == DEAD else inf)
        case "hearts_lost":
            return (0, 0 if _is_opponent_in_a_check(place, measure.whose) else inf)
        case "stacks":
            return (0, 0 if _is_bare(place, measure.whose) else inf)
        case "round":
            return (0, 0 if place.is_outside else inf)
        case "magic_cost":
            return (0, 0 if place.is_free else inf)
        case "attack_dice" | "defense_dice" | "armor" | "initiative" | "regen" | "magic_regen":
            return (-inf, inf)
        case "power" | "courage" | "wisdom" | "hearts" | "magic" | "magic_left" | "bleeding" | "affinities":
            return (0, inf)
        case "side_size" | "enemies":
            return (0, 0 if _counts_nobody(place, measure) else inf)
        case "copies" | "amount" | "damage_before_armor" | "successes" | "margin":
            return (0, inf)
        case _:
            assert_never(measure.of)


def span_of(place: Place, amount: language.Amount) -> Span:
    """Returns the least and the most that an amount can come to."""
    if isinstance(amount, int):
        return amount, amount
    ends = _plain_span(place, amount)
    most = inf if amount.at_most is None else amount.at_most
    sizes = [max(-most, min(most, end * amount.times)) if amount.times else 0 for end in ends]
    low, high = sorted(size if abs(size) == inf else int(size) for size in sizes)
    return low + amount.plus, high + amount.plus


def amount_faults(place: Place, amount: language.Amount | None, path: Path) -> Iterator[Fault]:
    if not isinstance(amount, language.Measure):
        return
    if reason := _why_unknown(place, amount):
        yield Fault(path, reason)
    elif len(set(span := span_of(place, amount))) == 1:
        yield Fault(path, f"This always comes to {span[0]:g} {place.words}.")


def _tags_can_hold(happening: Happening, wanted: Sequence[language.Tagged], shunned: set[str]) -> bool:
    wanted = wanted[:_MOST_TAG_CONDITIONS]
    met: set[frozenset[int]] = {frozenset()}  # each way of choosing so far, by the conditions that it meets
    for group in happening:
        choices = [tags for choice in group if not (tags := set(choice.split())) & shunned]
        meets = {frozenset(n for n, each in enumerate(wanted) if tags & set(each.tags)) for tags in choices}
        met = {before | now for before in met for now in meets}
    return any(len(each) == len(wanted) for each in met)


def can_be_tagged(place: Place, wanted: Sequence[language.Tagged], shunned: set[str]) -> bool:
    for happening in place.happenings:
        own: Happening = (("", "this"),) if place.may_be_own and (NAMELESS,) not in happening else ()
        if _tags_can_hold((*happening, *own), wanted, shunned):
            return True
    return False


def _certain_state(place: Place, state: language.State) -> bool | None:
    """Returns whether a condition on a fighter's state holds, or None if it could go either way."""
    is_subject = state.who == "other" or "self" in place.others
    is_idle = place.is_outside or _is_bare(place, state.who)
    is_alone = state.who == "self" and "ally" in place.emptied
    match state.state:
        case "own_turn":
            if place.is_outside:
                return False
            return place.my_turn if state.who == "self" else place.other_turn
        case "covering":
            return False if is_idle else None
        case "covered":  # an attack on someone who is covered strikes the coverer
            is_exposed = "alive" not in _life(place, state.who) or place.defender == state.who
            return False if is_idle or is_alone or is_exposed else None
        case "charging":
            if is_idle or (place.hook == "battle_start" and is_subject):
                return False
            return True if place.hook == "charged" and is_subject else None
        case "free_hand" | "shield" | "equipped":
            return None
        case _:
            assert_never(state.state)


def can_be(place: Place, condition: language.Condition, answer: bool) -> bool:
    match condition:
        case language.Tagged(tags):
            return can_be_tagged(place, [condition], set()) if answer else can_be_tagged(place, [], set(tags))
        case language.Using(name) if place.names:
            return (folded(name) in map(folded, place.names)) == answer
        case language.Using():
            return can_be_tagged(place, [], {NAMELESS} if answer else set())
        case language.Compare(value, at_least, at_most):
            if any(
                isinstance(each, language.Measure) and _why_unknown(place, each)
                for each in (value, at_least, at_most)
            ):
                return False
            low, high = span_of(place, value)
            floor = (-inf, -inf) if at_least is None else span_of(place, at_least)
            ceiling = (inf, inf) if at_most is None else span_of(place, at_most)
            return max(low, floor[0]) <= min(high, ceiling[1]) if answer else low < floor[1] or high > ceiling[0]
        case language.Either(conditions):
            return (any if answer else all)(can_be(place, each, answer) for each in conditions)
        case language.Has(who="other") | language.State(who="other") | language.Attuned(who="other") if (
            not place.others
        ):
            return False
        case language.Has(status, who):
            is_field = status in COMMON and COMMON[status].field
            return not (answer and _is_bare(place, who)) or is_field or (place.is_outside and status == "hidden")
        case language.State():
            return _certain_state(place, condition) in (None, answer)
        case language.Attuned():
            return True
        case _:
            assert_never(condition)
