"""Follows how a place changes in an ability: after an effect, and inside a choice or a performed attack."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from msgspec import Struct, structs

from rules.zurpg import language
from rules.zurpg.analysis.faults import places
from rules.zurpg.analysis.faults.places import ALIVE, ALLY, ANYONE, DEAD, ENEMY, SELF, Place
from rules.zurpg.analysis.faults.traits import traits_of
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine.evaluate import asks_about_other
from rules.zurpg.language.effects import GROUPS, PICKED
from rules.zurpg.language.properties import properties_of
from rules.zurpg.language.rewriting import rewritten
from rules.zurpg.language.validation import within

_OPPOSITE: Mapping[language.Whose, language.Whose] = {"self": "other", "other": "self"}
_GONE: frozenset[str] = frozenset()  # neither alive nor to be revived
# What a fighter may be to the other party, by what that party is to the owner and then what the fighter is.
_AS_SEEN_BY = {
    "self": {"self": SELF, "ally": ALLY, "enemy": ENEMY},
    "ally": {"self": ALLY, "ally": SELF | ALLY, "enemy": ENEMY},
    "enemy": {"self": ENEMY, "ally": ENEMY, "enemy": SELF | ALLY},
}


def whom(place: Place, effect: language.Effect) -> frozenset[str]:
    """Returns what the effect's recipients may be to its owner: self, ally or enemy."""
    match effect.to:
        case "self":
            return SELF
        case "other":
            return place.others
        case "giver":
            return place.givers or ANYONE
        case "allies" | "an_ally" | "kin":
            return SELF | ALLY
        case "other_allies":
            return ALLY
        case "enemies" | "an_enemy" | "another_enemy":
            return ENEMY
        case "everyone" | "a_fallen":
            return ANYONE
        case _:
            assert_never(effect.to)


def _is_on_other(place: Place, effect: language.Effect) -> bool:
    return effect.to == "other" or (effect.to == "giver" and place.is_other_the_giver)


def life(place: Place, effect: language.Effect) -> frozenset[str]:
    """Says whether the effect's recipients may be alive, and whether they may be dead."""
    if whom(place, effect) == SELF:
        return place.my_life
    if _is_on_other(place, effect):
        return place.other_life
    is_ended = any(
        isinstance(each, language.Kill | language.Leave) and each.to == effect.to for each in place.done
    )
    if effect.to == "a_fallen" or is_ended or whom(place, effect) <= place.emptied:
        return DEAD
    return place.giver_life if effect.to == "giver" else ALIVE | DEAD


def later(place: Place) -> Place:
    """Returns the place with only the answers that cannot change: what is happening, and affinities."""
    fixed = (language.Tagged, language.Using, language.Attuned, language.Either)
    answers = (each for each in place.answers if all(isinstance(piece, fixed) for piece in within(each[0])))
    return replace(place, answers=tuple(answers))


def paid(place: Place) -> Place:
    """Returns the place without its answers about Magic left: a cost is paid after its conditions are read."""
    answers = (
        each
        for each in place.answers
        if not any(isinstance(piece, language.Measure) and piece.of == "magic_left" for piece in within(each[0]))
    )
    return replace(place, answers=tuple(answers))


def _loosened(place: Place, effect: language.Effect, reached: frozenset[str]) -> Place:
    """Returns the place, widened to allow for whatever the effect may bring about among those `reached`."""
    mine, others, givers = place.my_life, place.other_life, place.giver_life
    if isinstance(effect, language.Revive | language.Summon):
        place = replace(
            place, emptied=_GONE, done=tuple(each for each in place.done if not properties_of(each).is_aimed)
        )
    if isinstance(effect, language.Revive):
        mine, others, givers = (
            life | ALIVE if life and sides & reached else life
            for life, sides in ((mine, SELF), (others, place.others), (givers, ANYONE))
        )
    elif traits_of(effect).may_kill:
        mine, givers = (each and each | DEAD for each in (mine, givers))
        if place.hook:  # P1 keeps an action from reviving a target that it has killed
            others = others and others | DEAD
    return replace(place, my_life=mine, other_life=others, giver_life=givers)


def sides_of(place: Place, effect: language.Effect) -> frozenset[str]:
    """Returns those of "self", "ally" and "enemy" of whom the effect misses nobody."""
    sides = whom(place, effect)
    if effect.to == "kin":
        return SELF
    return sides if sides == SELF or effect.to in GROUPS or (effect.to == "other" and place.is_on_all) else _GONE


def _revived(place: Place, effect: language.Revive) -> Place:
    sides = sides_of(place, effect)
    if "self" in sides:
        place = replace(place, my_life=place.my_life and ALIVE)
    if _is_on_other(place, effect) or place.others <= sides:
        place = replace(place, other_life=place.other_life and ALIVE)
    return place


def _ended(place: Place, effect: language.Kill | language.Leave) -> Place:
    """Returns the place after an effect that kills or removes someone.

    Whoever is killed counts as dead from then on, though a few can cheat death.
    """
    sides = sides_of(place, effect)

    def ended(life: frozenset[str]) -> frozenset[str]:
        return DEAD if life and isinstance(effect, language.Kill) else life - ALIVE

    mine = ended(place.my_life) if "self" in sides else place.my_life
    others = place.other_life
    if _is_on_other(place, effect) or place.others <= sides:
        others = ended(others) if place.hook else _GONE  # an action's effects skip its dead target (P1)
    return replace(place, my_life=mine, other_life=others, emptied=place.emptied | sides)


def _is_sure(effect: language.Effect) -> bool:
    """Says whether later effects can count on this one. A release empties the store, whoever is picked."""
    if effect.when or effect.unless:
        return False
    return effect.to not in PICKED or (
        isinstance(effect, language.Release) and effect.to in ("an_ally", "an_enemy")
    )


def after(place: Place, effect: language.Effect) -> Place:
    """Gives the place as it is once the effect has played."""
    now = place if traits_of(effect).is_quiet else later(place)
    for piece in within(effect):
        if isinstance(piece, language.Effect):
            now = _loosened(now, piece, whom(place, effect) if piece is effect else ANYONE)
    if not _is_sure(effect):  # it may have undone a revival, or built on it
        return replace(now, done=tuple(each for each in now.done if not isinstance(each, language.Revive)))
    if isinstance(effect, language.Kill | language.Leave):
        now = _ended(now, effect)
    elif isinstance(effect, language.Revive):
        now = _revived(now, effect)
    return replace(now, done=(*now.done, effect))


def facing(place: Place, choice: language.Choose) -> Place:
    """Makes whoever chooses the other party, unless the choice is the owner's own. The dead choose nothing."""
    if whom(place, choice) == SELF:
        place = replace(place, my_life=ALIVE, other_life=ALIVE if place.others == SELF else place.other_life)
    if choice.to == "self":
        return place
    if _is_on_other(place, choice):
        return replace(place, others=place.others - place.emptied, other_life=ALIVE, is_on_all=False)
    choosers = whom(place, choice) - place.emptied
    is_not_theirs = place.hook in ("round_start", "round_end") or (place.my_turn and "self" not in choosers)
    is_bystander = choice.to == "another_enemy" or (choosers == ALLY and not place.hook and not place.is_choosers)
    if is_bystander and place.others == ENEMY:  # who has not rolled
        place = replace(place, knows=tuple(each for each in place.knows if each != "other successes"))
    return replace(
        place,
        others=choosers,
        is_other_the_giver=choice.to == "giver",
        giver_life=place.other_life if place.is_other_the_giver else place.giver_life,
        is_on_all=False,
        other_life=ALIVE,
        defender=place.defender if place.defender == "self" else None,
        victim=place.victim if place.victim == "self" else None,
        other_turn=False if is_not_theirs else None,
        answers=tuple(each for each in place.answers if not asks_about_other(each[0])),
        done=tuple(each for each in place.done if each.to != "other" or not properties_of(each).is_aimed),
    )


def _of_the_other(piece: Struct) -> Struct:
    if isinstance(piece, language.Has | language.State | language.Attuned):
        return structs.replace(piece, who=_OPPOSITE[piece.who])
    return structs.replace(piece, whose=_OPPOSITE[piece.whose]) if isinstance(piece, language.Measure) else piece


def _as_other_sees(place: Place, sides: frozenset[str]) -> frozenset[str]:
    return _GONE.union(*(_AS_SEEN_BY[other][side] for other in place.others or ANYONE for side in sides))


def _swapped(place: Place) -> Place:
    """Gives the place as the other party sees it."""
    swap = {"self successes": "other successes", "other successes": "self successes"}
    return replace(
        place,
        knows=tuple(swap.get(each, each) for each in place.knows),
        my_life=place.other_life,
        other_life=place.my_life,
        my_turn=place.other_turn,
        other_turn=place.my_turn,
        defender=place.defender and _OPPOSITE[place.defender],
        answers=tuple((rewritten(each, _of_the_other), answer) for each, answer in place.answers),
        done=tuple(each for each in place.done if not properties_of(each).is_aimed),
        emptied=ANYONE - _as_other_sees(place, ANYONE - place.emptied),
    )


def to_chooser(place: Place) -> Place:
    """Returns the place as whoever chooses sees it. Without a status, the owner counts as their giver."""
    givers = SELF if place.is_other_the_giver else _as_other_sees(place, place.givers or SELF)
    return replace(
        _swapped(place),
        givers=givers,
        is_other_the_giver=place.givers <= SELF,
        even_if_dead=False,
        is_choosers=True,
        is_in_option=True,
    )


def to_owner(place: Place, start: Place) -> Place:
    """Returns the place as its owner sees it again, after a choice. `start` is where the option began."""
    return replace(
        _swapped(place),
        givers=start.givers,
        is_other_the_giver=start.is_other_the_giver,
        even_if_dead=start.even_if_dead,
        is_choosers=start.is_choosers,
        is_in_option=start.is_in_option,
    )


def performing(place: Place, effect: language.Perform, entry: Entry) -> Place:
    """Gives the place of a performed attack's effects. It costs nothing, and is named after what performs it."""
    inside = places.of_performed(effect.attack, None if place.givers else entry, place.hook == "countering")
    return replace(
        inside,
        others=whom(place, effect) - SELF,
        my_life=place.my_life if place.even_if_dead else ALIVE,
        my_turn=place.my_turn,
        other_turn=False if place.my_turn else None,
        givers=_GONE if place.is_choosers else place.givers,
        even_if_dead=place.even_if_dead,
        is_choosers=place.is_choosers,
        names=place.own_names,
        own_names=place.own_names,
        emptied=place.emptied,
        done=tuple(each for each in place.done if isinstance(each, language.End | language.Release)),
    )
