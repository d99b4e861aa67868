"""Says whether the names that content uses for other entries, actions and statuses mean anything.

This takes a compendium to look in, so it is apart from the faults that an entry shows by itself.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches

from msgspec import Struct, structs

from rules.cards import Fault
from rules.words import folded, listed
from rules.zurpg import language
from rules.zurpg.analysis.faults import places
from rules.zurpg.analysis.faults.conditions import Path
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.validation import gives, is_only_a_name, within

# Given a name, at least the content that has something of that name in it. The rest serves for suggestions.
LookUp = Callable[[str], Iterable[Struct]]
Named = Entry | language.Action | language.Status

# What each round's start heals or harms with.
_REGENS = [language.Action(name) for name in ("Regen", "Bleeding", "Magic Regen", "Magic Bleeding")]


def _with_paths(value: object, path: Path = (), of_attacks: bool = False) -> Iterator[tuple[Path, Struct, bool]]:
    """Gives every piece, with its place and whether all that can be happening there is an attack."""
    if isinstance(value, Struct):
        if isinstance(value, language.Trigger):
            of_attacks = places.of_trigger(value)[0].is_an_attack
        elif isinstance(value, language.Modifier):
            of_attacks = places.of_modifier(value).is_an_attack
        yield path, value, of_attacks
        value = structs.asdict(value)
    if isinstance(value, tuple | dict):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _with_paths(inner, (*path, key), of_attacks)


def look_up_in(known: Sequence[Struct]) -> LookUp:
    holders: dict[str, list[Struct]] = {}
    for each in known:
        for name in {folded(piece.name) for piece in within(each) if isinstance(piece, Named)}:
            holders.setdefault(name, []).append(each)
    return lambda name: holders.get(folded(name), known)


def _called(name: str, among: Sequence[Named]) -> list[Named]:
    return [each for each in among if folded(each.name) == folded(name)]


def _advice(name: str, among: Sequence[Named]) -> str:
    names = {folded(each.name): each.name for each in among}
    if close := get_close_matches(folded(name), names):
        return f"Did you mean {listed((f'“{names[each]}”' for each in close), 'or')}?"
    return "Check the spelling, or save the entry that has it first."


def _acts(named: Named) -> bool:
    return isinstance(named, language.Action) or any(
        isinstance(each, language.Action | language.Trigger) or (isinstance(each, language.Status) and each.upkeep)
        for each in within(named)
    )


def _why_never_used(name: str, known: Iterable[Struct], of_attacks: bool) -> str | None:
    everything = (*known, *BASIC_SKILLS.values(), *COMMON.values(), *_REGENS)
    named = [piece for each in everything for piece in within(each) if isinstance(piece, Named)]
    meant = _called(name, named)
    if not meant:
        return f"No entry, action or status is called “{name}”. {_advice(name, named)}"
    if not any(map(_acts, meant)):
        return f"“{name}” has no action or trigger, so nothing ever comes from it."
    if of_attacks and not any(isinstance(piece, language.Attack) for each in meant for piece in within(each)):
        return f"“{name}” makes no attack, and only an attack can be happening here."
    return None


def _why_never_given(name: str, known: Iterable[Struct]) -> str | None:
    entries = [piece for each in known for piece in within(each) if isinstance(piece, Entry)]
    given = [status for entry in entries for key, status in entry.statuses.items() if gives(entry, key)]
    given += COMMON.values()
    return None if _called(name, given) else f"Nothing gives a status called “{name}”. {_advice(name, given)}"


def name_faults(content: Struct, look_up: LookUp) -> Iterator[Fault]:
    for path, piece, of_attacks in _with_paths(content):
        if isinstance(piece, language.Using):
            if reason := _why_never_used(piece.name, [content, *look_up(piece.name)], of_attacks):
                yield Fault((*path, "name"), reason)
        elif isinstance(piece, Entry):
            for key, status in piece.statuses.items():
                is_anothers = is_only_a_name(status) and not gives(piece, key)
                if is_anothers and (reason := _why_never_given(status.name, [content, *look_up(status.name)])):
                    yield Fault((*path, "statuses", key, "name"), reason)
