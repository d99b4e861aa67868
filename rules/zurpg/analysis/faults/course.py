"""How a place changes in the course of an ability: after an effect, and inside a choice or a performed attack."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import Struct, structs

from rules.zurpg import language
from rules.zurpg.analysis.faults import places
from rules.zurpg.analysis.faults.places import ALIVE, ALLY, ANYONE, DEAD, ENEMY, SELF, Place
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine.evaluate import asks_about_other
from rules.zurpg.language.effects import GROUPS, PICKED
from rules.zurpg.language.properties import properties_of
from rules.zurpg.language.rewriting import rewritten
from rules.zurpg.language.validation import within

_WHOM: Mapping[language.Who, frozenset[str]] = {
    "self": SELF,
    "allies": SELF | ALLY,
    "an_ally": SELF | ALLY,
    "other_allies": ALLY,
    "enemies": ENEMY,
    "an_enemy": ENEMY,
    "another_enemy": ENEMY,
    "kin": SELF | ALLY,
}
_OPPOSITE: Mapping[language.Whose, language.Whose] = {"self": "other", "other": "self"}
_GONE: frozenset[str] = frozenset()  # neither alive nor to be revived
_MAY_KILL = (language.Kill, language.Damage, language.Siphon, language.Perform)
# These change nothing that a condition can ask about, and set off no trigger.
_QUIET = (
    language.Note,
    language.Store,
    language.RerollPoints,
    language.ExtraAction,
    language.Adjust,
    language.Cancel,
    language.Delay,
)


def whom(place: Place, effect: language.Effect) -> frozenset[str]:
    return place.others if effect.to == "other" else _WHOM.get(effect.to, ANYONE)


def life(place: Place, effect: language.Effect) -> frozenset[str]:
    """What its recipients may be."""
    if effect.to == "self" or (effect.to == "other" and place.others == SELF):
        return place.my_life
    if effect.to == "other":
        return place.other_life
    is_ended = any(
        isinstance(each, language.Kill | language.Leave) and each.to == effect.to for each in place.done
    )
    return DEAD if effect.to == "a_fallen" or is_ended or whom(place, effect) <= place.emptied else ALIVE | DEAD


def later(place: Place) -> Place:
    """Of what conditions have asked, only what is happening and who has which affinity cannot have changed."""
    fixed = (language.Tagged, language.Using, language.Attuned, language.Either)
    answers = (each for each in place.answers if all(isinstance(piece, fixed) for piece in within(each[0])))
    return replace(place, answers=tuple(answers))


def paid(place: Place) -> Place:
    """A cost is paid after its conditions are read."""
    answers = (
        each
        for each in place.answers
        if not any(isinstance(piece, language.Measure) and piece.of == "magic_left" for piece in within(each[0]))
    )
    return replace(place, answers=tuple(answers))


def _loosened(place: Place, effect: Struct) -> Place:
    """With whatever it may bring about."""
    mine, others = place.my_life, place.other_life
    if isinstance(effect, language.Revive | language.Summon):
        place = replace(
            place, emptied=_GONE, done=tuple(each for each in place.done if not properties_of(each).is_aimed)
        )
    if isinstance(effect, language.Revive):
        return replace(place, my_life=mine and mine | ALIVE, other_life=others and others | ALIVE)
    if isinstance(effect, _MAY_KILL):  # P1 keeps an action from reviving a target that it has killed
        others = others and others | DEAD if place.hook else others
        return replace(place, my_life=mine and mine | DEAD, other_life=others)
    return place


def _ended(place: Place, effect: language.Kill | language.Leave) -> Place:
    """Whoever is killed counts as dead from then on, though a few can cheat death."""
    sides = SELF if effect.to in ("self", "kin") else whom(place, effect) if effect.to in GROUPS else _GONE
    if effect.to == "other" and (place.others == SELF or place.is_on_all):
        sides = place.others

    def ended(life: frozenset[str]) -> frozenset[str]:
        return DEAD if life and isinstance(effect, language.Kill) else life - ALIVE

    mine = ended(place.my_life) if "self" in sides else place.my_life
    others = place.other_life
    if effect.to == "other" or place.others <= sides:
        others = ended(others) if place.hook else _GONE  # P1
    return replace(place, my_life=mine, other_life=others, emptied=place.emptied | sides)


def after(place: Place, effect: language.Effect) -> Place:
    """Once it has been played."""
    now = place if isinstance(effect, _QUIET) else later(place)
    for piece in within(effect):
        now = _loosened(now, piece)
    if effect.when or effect.unless or effect.to in PICKED:
        return now
    if isinstance(effect, language.Kill | language.Leave):
        now = _ended(now, effect)
    return replace(now, done=(*now.done, effect))


def facing(place: Place, choice: language.Choose) -> Place:
    """With whoever chooses as the other party."""
    if choice.to == "other":
        return replace(place, other_life=ALIVE, is_on_all=False)
    choosers = whom(place, choice) - place.emptied
    is_not_theirs = place.hook in ("round_start", "round_end") or (place.my_turn and "self" not in choosers)
    return replace(
        place,
        others=choosers,
        is_on_all=False,
        other_life=ALIVE,
        defender=place.defender if place.defender == "self" else None,
        other_turn=False if is_not_theirs else None,
        answers=tuple(each for each in place.answers if not asks_about_other(each[0])),
        done=tuple(each for each in place.done if each.to != "other" or not properties_of(each).is_aimed),
    )


def _of_the_other(piece: Struct) -> Struct:
    if isinstance(piece, language.Has | language.State | language.Attuned):
        return structs.replace(piece, who=_OPPOSITE[piece.who])
    return structs.replace(piece, whose=_OPPOSITE[piece.whose]) if isinstance(piece, language.Measure) else piece


def swapped(place: Place) -> Place:
    """As the other party sees it."""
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
        emptied=_GONE,
    )


def performing(place: Place, effect: language.Perform, entry: Entry) -> Place:
    """Where the effects of a performed attack stand. It costs nothing, and is named after what performs it."""
    inside = places.of_action(language.Action(entry.name, effect.attack), None if place.has_giver else entry)
    return replace(
        inside,
        others=whom(place, effect) - SELF,
        my_life=place.my_life,
        my_turn=place.my_turn,
        has_giver=place.has_giver and not place.is_choosers,
        even_if_dead=place.even_if_dead,
        is_choosers=place.is_choosers,
        names=place.own_names,
        own_names=place.own_names,
        emptied=place.emptied,
        done=tuple(each for each in place.done if isinstance(each, language.End)),
    )
