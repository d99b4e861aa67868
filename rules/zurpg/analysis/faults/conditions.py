"""Whether amounts can be read, and conditions can hold, at a place."""

from collections.abc import Iterator, Sequence
from math import inf

from rules.cards import Fault
from rules.words import folded
from rules.zurpg import language
from rules.zurpg.analysis.faults.places import ALIVE, DEAD, ENEMY, Happening, Place
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language.terms import BOUGHT, STATS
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


def _is_bare(place: Place, whose: language.Whose) -> bool:
    """Without statuses, Cover or charge: as the target of a revival is (H5), or the opponent in a check."""
    is_long_dead = place.other_life == DEAD and not place.hook
    return whose == "other" and (is_long_dead or (place.is_outside and place.others == ENEMY))


def span_of(place: Place, amount: language.Amount) -> Span:
    """The least and the most that it can come to."""
    if isinstance(amount, int):
        return amount, amount
    life = place.my_life if amount.whose == "self" else place.other_life
    ends: Span = (-inf if amount.of in STATS and amount.of not in BOUGHT else 0, inf)
    if amount.of == "hearts_left":
        ends = (1 if life == ALIVE else 0, 0 if life == DEAD else inf)
    if (amount.of == "stacks" and _is_bare(place, amount.whose)) or (amount.of == "round" and place.is_outside):
        ends = (0, 0)
    if amount.of == "hearts_lost" and amount.whose == "other" and place.is_outside and place.others == ENEMY:
        ends = (0, 0)  # the opponent in a check is unhurt
    if amount.of == "magic_cost" and place.is_free:
        ends = (0, 0)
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
    own: Happening = (("", "this"),) if place.is_named and place.may_be_own else ()
    return any(_tags_can_hold((*happening, *own), wanted, shunned) for happening in place.happenings)


def _state_can_be(place: Place, state: language.State, answer: bool) -> bool:
    life = place.my_life if state.who == "self" else place.other_life
    match state.state:
        case "own_turn" | "covering" | "covered" | "charging" if place.is_outside:
            return not answer
        case "own_turn":
            return (place.my_turn if state.who == "self" else place.other_turn) in (None, answer)
        case "covered":  # an attack on someone who is covered strikes the coverer
            return not answer or (life != DEAD and place.defender != state.who)
        case "charging" if place.hook == "charged" and (state.who == "other" or "self" in place.others):
            return answer
        case "charging" if place.hook == "battle_start" and (state.who == "other" or "self" in place.others):
            return not answer
    return True


def can_be(place: Place, condition: language.Condition, answer: bool) -> bool:
    match condition:
        case language.Tagged(tags):
            return can_be_tagged(place, [condition], set()) if answer else can_be_tagged(place, [], set(tags))
        case language.Using(name) if place.names:
            return (folded(name) in map(folded, place.names)) == answer
        case language.Using():
            return bool(place.happenings) and (place.is_named or not answer)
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
    if condition.who == "other" and not place.others:
        return False
    if _is_bare(place, condition.who) and answer:
        if isinstance(condition, language.Has):
            is_field = condition.status in COMMON and COMMON[condition.status].field
            return is_field or (place.is_outside and condition.status == "hidden")
        if isinstance(condition, language.State) and condition.state in ("charging", "covering"):
            return False
    return not isinstance(condition, language.State) or _state_can_be(place, condition, answer)
