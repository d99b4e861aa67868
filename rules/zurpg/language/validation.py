"""Refuses, at load, an ability that the engine could not run. `faults` is stricter about what is written."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import assert_never, get_args

from msgspec import Struct, structs

from rules.words import listed
from rules.zurpg import language
from rules.zurpg.language.properties import properties_of
from rules.zurpg.language.terms import AFFINITIES
from rules.zurpg.text.hook_phrases import describe_hook

_ROLL_HOOKS = ("attacking", "targeted")
_DAMAGE_HOOKS = ("hitting", "being_hit", "taking_damage")
_AFTER_ROLL = ("rolled_against", "hitting", "being_hit", "hit", "was_hit", "missed", "blocked", "attack")


def needs_a_battle(piece: Struct, statuses: Mapping[str, language.Status]) -> bool:
    if isinstance(piece, language.Give):
        return piece.status in statuses and statuses[piece.status].upkeep > 0
    return isinstance(piece, language.Effect) and properties_of(piece).needs_a_battle


def within(piece: Struct) -> list[Struct]:
    """Lists every piece of an ability, however deep."""
    found, waiting = [], [piece]
    while waiting:
        value: object = waiting.pop()
        if isinstance(value, Struct):
            found.append(value)
            value = structs.astuple(value)
        if isinstance(value, tuple | dict):
            waiting += filter(None, value.values() if isinstance(value, dict) else value)
    return found


def _places_to_adjust(effect: language.Adjust) -> Iterator[tuple[str, ...]]:
    if effect.dice or effect.successes:
        yield _ROLL_HOOKS
    if effect.defend_with:
        yield ("targeted",)
    if effect.damage or effect.times != 1 or effect.at_most is not None:
        yield _DAMAGE_HOOKS


def _places(effect: language.Effect) -> list[tuple[str, ...]]:
    """Lists groups of hooks, and the effect's own must be in every group. "attack" is an attack's own effects."""
    match effect:
        case language.Adjust():
            return list(_places_to_adjust(effect))
        case language.Cancel():
            return [("acting", "targeted", "rolled_against", "being_hit", "receiving_effect", "taking_damage")]
        case language.Delay():
            return [("declaring",)]
        case language.Reroll():
            return [("losing",)]
        case language.Repeat():
            return [_AFTER_ROLL]
        case language.Store():
            return [("being_hit", "was_hit")]
        case language.Damage() | language.Heal() | language.Siphon() | language.Drain() | language.Transfer():
            return []
        case language.Bonus() | language.Give() | language.Remove() | language.Release() | language.End():
            return []
        case language.Revive() | language.Kill() | language.Leave() | language.Summon() | language.Steal():
            return []
        case language.RerollPoints() | language.ExtraAction() | language.Cover():
            return []
        case language.FollowUp() | language.Perform() | language.Choose() | language.Note():
            return []
        case _:
            assert_never(effect)


def _misplaced(effect: language.Effect, allowed: tuple[str, ...]) -> str:
    hooks = listed((f"“{describe_hook(hook)}”" for hook in get_args(language.Hook) if hook in allowed), "or")
    own = ", or among an attack's own effects" if "attack" in allowed else ""
    return f"this “{type(effect).__name__}” works only in a trigger that fires {hooks}{own}"


def _check_effects(effects: Iterable[language.Effect], place: str) -> None:
    for effect in effects:
        for allowed in _places(effect):
            if place not in allowed:
                raise ValueError(_misplaced(effect, allowed))
        if isinstance(effect, language.Choose):
            for branch in effect.options:
                _check_effects(branch.effects, place)
        elif isinstance(effect, language.Perform):
            _check_effects(effect.effects, "attack")


def _statuses_named(piece: Struct) -> Iterable[str]:
    """Returns the keys of the statuses that a piece names.

    It goes by the names of fields, so a new type's `status` or `statuses` is checked without being listed here.
    """
    if isinstance(piece, language.Abilities):
        return [key for key in piece.resists if key not in AFFINITIES]
    if not isinstance(piece, language.Verb | language.Condition | language.Measure):
        return []
    one = getattr(piece, "status", None)
    return [one] if one else getattr(piece, "statuses", [])


def statuses_named(abilities: language.Abilities) -> list[str]:
    return [key for piece in within(abilities) for key in _statuses_named(piece)]


def is_only_a_name(status: language.Status) -> bool:
    """Says whether a status has no rules, and so stands for any entry's status of that name."""
    return not any(getattr(status, name) for name in language.Abilities.__struct_fields__)


def gives(piece: Struct, key: str) -> bool:
    return any(isinstance(each, language.Give) and each.status == key for each in within(piece))


def check(abilities: language.Abilities, known_statuses: Collection[str]) -> None:
    for key in statuses_named(abilities):
        if key not in known_statuses:
            close = listed((f"“{each}”" for each in get_close_matches(key, known_statuses)), "or")
            raise ValueError(f"there is no status called “{key}”" + (f", but there is {close}" if close else ""))
    for piece in within(abilities):
        if isinstance(piece, language.Trigger):
            _check_effects(piece.effects, piece.on)
        elif isinstance(piece, language.Action):
            bonus = piece.with_affinity.effects if piece.with_affinity else ()
            for effects in (piece.effects, piece.on_miss, bonus, *piece.further_effects):
                _check_effects(effects, "attack" if piece.attack else "support")
