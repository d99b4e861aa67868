"""Says whether conditions can hold at a place all at once, along with those that are known to hold there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, product
from math import inf

from msgspec import Struct, structs

from rules.cards import Fault
from rules.words import folded, sentence
from rules.zurpg import language
from rules.zurpg.analysis.faults.conditions import Path, can_be, can_be_tagged, span_of
from rules.zurpg.analysis.faults.places import ANYONE, ENEMY, NAMELESS, OUTSIDE, SELF, Place, may_have
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language.rewriting import rewritten
from rules.zurpg.text.phrases import Phrases

Answer = tuple[language.Condition, bool]
_MOST_CASES = 64  # that are weighed; each `either` multiplies them, and what has more is given the benefit


def _cases(condition: language.Condition, answer: bool) -> Iterator[Sequence[Answer]]:
    """Yields each way for a condition to have this answer, as the answers of plain conditions."""
    if not isinstance(condition, language.Either):
        yield [(condition, answer)]
    elif answer:
        yield from chain.from_iterable(_cases(each, True) for each in condition.of)
    else:
        yield [plain for each in condition.of for plain in next(_cases(each, False))]


def _plainly(place: Place, piece: Struct) -> Struct:
    """Returns a condition in a standard form, so that two ways of asking one thing are equal."""
    if isinstance(piece, language.Has | language.State | language.Attuned) and place.others == SELF:
        return structs.replace(piece, who="self")
    if isinstance(piece, language.Measure) and (place.others == SELF or piece.of == "round"):
        return structs.replace(piece, whose="self") if piece.of != "successes" else piece
    return language.Using(folded(piece.name)) if isinstance(piece, language.Using) else piece


def _tags_agree(place: Place, case: Sequence[Answer]) -> bool:
    wanted = [each for each, answer in case if isinstance(each, language.Tagged) and answer]
    shunned: set[str] = {
        tag for each, answer in case if isinstance(each, language.Tagged) and not answer for tag in each.tags
    }
    if language.Tagged(("this",)) in wanted:
        shunned |= place.foreign_tags
    if any(isinstance(each, language.Using) and answer for each, answer in case):
        shunned.add(NAMELESS)
    return not (wanted or shunned) or can_be_tagged(place, wanted, shunned)


def _bounds_agree(place: Place, case: Sequence[Answer]) -> bool:
    """Says whether the comparisons in a case can all hold.

    If any number meets all that is asked of a measure, one at or beside a bound does.
    """
    asked: dict[language.Measure, list[tuple[float, float, bool]]] = {}
    for each, answer in case:
        if isinstance(each, language.Compare):
            low, high = each.at_least, each.at_most
            if not isinstance(low, language.Measure) and not isinstance(high, language.Measure):
                bounds = asked.setdefault(each.value, [(*span_of(place, each.value), True)])
                bounds.append((-inf if low is None else low, inf if high is None else high, answer))
    return all(
        any(
            all((low <= number <= high) == answer for low, high, answer in bounds)
            for least, most, _ in bounds
            for number in (least - 1, least, most, most + 1)
        )
        for bounds in asked.values()
    )


def _implied(place: Place, condition: language.Condition, answer: bool) -> Iterator[Answer]:
    yield condition, answer
    match condition, answer:
        case (language.State("shield", who), True) | (language.State("free_hand", who), False):
            yield language.State("equipped", who), True
        case language.State("own_turn", "self"), True if place.others and "self" not in place.others:
            yield language.State("own_turn", "other"), False
        case language.Compare(language.Measure("bleeding", who, None, 1, 0), int(least)), True if least > 0:
            yield language.Compare(language.Measure("regen", who), at_most=-least), True
        case language.Tagged(("counter",)), True:  # it is made at once, and aimed at one (P2)
            yield language.Tagged(("multiple", "charged")), False
        case language.Attuned(_, who), True:
            yield language.Compare(language.Measure("affinities", who), at_least=1), True
        case language.Has(status, who), True if status in COMMON and not COMMON[status].field:
            yield language.Compare(language.Measure("stacks", who, status), at_least=1), True
        case language.Has(status, who), False:
            yield language.Compare(language.Measure("stacks", who, status), at_most=0), True


def _is_possible(place: Place, case: Sequence[Answer]) -> bool:
    if not all(can_be(place, *each) for each in case):
        return False
    case = [
        implied
        for condition, answer in case
        for implied in _implied(place, rewritten(condition, lambda piece: _plainly(place, piece)), answer)
    ]
    names = {each for each, answer in case if isinstance(each, language.Using) and answer}
    if len(names) > 2:  # an entry's and its action's
        return False
    is_torn = any((each, not answer) in case for each, answer in case)
    return not is_torn and _tags_agree(place, case) and _bounds_agree(place, case)


def _can_hold_together(place: Place, answers: Sequence[Answer]) -> bool:
    ways = product(*(_cases(*each) for each in answers))
    cases = [list(chain.from_iterable(way)) for way in islice(ways, _MOST_CASES + 1)]
    return len(cases) > _MOST_CASES or any(_is_possible(place, case) for case in cases)


def _answers(guard: language.Guarded) -> tuple[Answer, ...]:
    return (*((each, True) for each in guard.when), *((each, False) for each in guard.unless))


def _narrowed(place: Place) -> Place:
    """Takes away the numbers, and the opponent, that only a happening which has been ruled out would bring."""
    left = [each for each in place.happenings if _tags_agree(replace(place, happenings=(each,)), place.answers)]
    if left and all(may_have(each, OUTSIDE) for each in left):
        place = replace(place, is_outside=True)
    if len(left) in (0, len(place.happenings)) or any(may_have(each, "attack", "contest") for each in left):
        return place
    lost = {"stat", "margin", "self successes", "other successes"}
    if not any(may_have(each, "support") for each in left):
        lost.add("magic_cost")
    is_lone_check = place.others == ENEMY and not place.hook
    knows = tuple(each for each in place.knows if each not in lost)
    return replace(place, knows=knows, others=frozenset() if is_lone_check else place.others)


def given(place: Place, guard: language.Guarded) -> Place:
    """Adds what is known once these conditions hold. A fall is nobody's doing, and happens outside battle."""
    answers = rewritten(_answers(guard), lambda piece: _plainly(place, piece))
    place = _narrowed(replace(place, answers=place.answers + answers))
    is_others_turn = (language.State("own_turn", "other"), True) in place.answers
    if is_others_turn and place.my_turn:
        if place.others > SELF:  # the other party is the owner, and so is whoever it has killed
            place = replace(place, others=SELF, my_life=place.other_life and place.my_life)
    elif (is_others_turn and "self" not in place.others) or (language.State("own_turn"), False) in place.answers:
        place = replace(place, my_turn=place.my_turn or False)
    if language.Tagged(("fall",)) not in guard.when or not place.hook:
        return place
    others = SELF if place.others == ANYONE else place.others
    return replace(place, others=others, knows=("amount",))


def _alternatives(condition: language.Condition, path: Path) -> Iterator[tuple[language.Condition, Path]]:
    """Yields each plain condition that is enough to meet this one, with its path."""
    if isinstance(condition, language.Either):
        for n, each in enumerate(condition.of):
            yield from _alternatives(each, (*path, "of", n))
    elif isinstance(condition, language.Tagged):
        yield from ((language.Tagged((tag,)), path) for tag in condition.tags)
    else:
        yield condition, path


def _said(condition: language.Condition) -> str:
    return f"“{Phrases(other='the other fighter').condition(condition)}”"


def can_be_met(place: Place, guard: language.Guarded) -> bool:
    inside = given(place, guard)
    return _can_hold_together(inside, inside.answers)


def _unmet_faults(place: Place, guard: language.Guarded, path: Path) -> Iterator[Fault]:
    is_sound = True
    for name, conditions, answer in (("when", guard.when, True), ("unless", guard.unless, False)):
        for n, condition in enumerate(conditions):
            if not can_be(place, condition, answer):
                is_sound, is_known = False, can_be(place, condition, not answer)
                verdict = "cannot be known" if not is_known else "is never so" if answer else "is always so"
                reason = f"{_said(condition)} {verdict} {place.words}, so this would never play"
                yield Fault((*path, name, n), sentence(reason))
    if is_sound and (guard.when or guard.unless) and not can_be_met(place, guard):
        yield Fault(path, "These conditions can never all be met at once, so this would never play.")


def _idle_faults(place: Place, guard: language.Guarded, path: Path) -> Iterator[Fault]:
    """Finds the alternatives and the exceptions that never apply, in conditions that can be met."""
    for name, conditions in (("when", guard.when), ("unless", guard.unless)):
        for n, condition in enumerate(conditions):
            for each, where in _alternatives(condition, (*path, name, n)):
                with_it = language.Guarded(when=(*guard.when, each), unless=guard.unless)
                if not can_be(place, each, True):
                    yield Fault(where, sentence(f"{_said(each)} is never so {place.words}. Remove it"))
                elif name == "when" and each != condition and not can_be_met(place, with_it):
                    yield Fault(where, sentence(f"{_said(each)} never fits the other conditions. Remove it"))


def guard_faults(place: Place, guard: language.Guarded, path: Path) -> list[Fault]:
    return list(_unmet_faults(place, guard, path)) or list(_idle_faults(place, guard, path))


def fruitless_faults(
    place: Place, guard: language.Guarded, path: Path, plays: Callable[[Place], bool]
) -> Iterator[Fault]:
    """Finds the alternatives that can be met, but after which nothing `plays` of what the conditions guard."""
    for n, condition in enumerate(guard.when):
        for each, where in _alternatives(condition, (*path, "when", n)):
            with_it = language.Guarded(when=(*guard.when, each), unless=guard.unless)
            if each != condition and not plays(given(place, with_it)):
                reason = f"Nothing here can play when {_said(each)}. Remove it, or add an effect for it"
                yield Fault(where, sentence(reason))
