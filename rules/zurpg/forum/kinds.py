"""Guesses what kind of thing an entry is, since a profile does not say. The preview lets people correct it."""

import re
from collections.abc import Collection
from functools import cache

from msgspec import structs

from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Entry, Race
from rules.zurpg.forum.labels import plain_case
from rules.zurpg.language.terms import Kind, Reach

_WORN: dict[Kind, str] = {"shield": "shield|buckler", "robe": "robe", "mask": "mask", "gloves": "glove|gauntlet"}
_SECTIONS: dict[str, Kind] = {
    "spell": "spell",
    "passive": "passive",
    "skill": "skill",
    "innate": "skill",
    "abilit": "skill",
}


@cache
def _innate_kinds() -> dict[str, Kind]:
    races = (each for each in built_in().values() if isinstance(each, Race))
    return {plain_case(entry.name): entry.kind for race in races for entry in race.innate}


def why_no_spell(entry: Entry) -> str | None:
    if not all(action.magic for action in entry.actions):
        return f"A spell costs Magic, and the profile gives no cost for {entry.name}."
    return None if entry.affinity else f"A spell has an affinity. Choose one for {entry.name}."


def with_reach(entry: Entry, reach: Reach) -> Entry:
    actions = tuple(
        structs.replace(action, attack=structs.replace(action.attack, reach=reach)) if action.attack else action
        for action in entry.actions
    )
    return structs.replace(entry, actions=actions)


def with_kind(entry: Entry, kind: Kind, hands: int = 0) -> Entry:
    """Returns the same thing as another kind, with what that kind cannot have let go. Ask `why_no_spell` first."""
    is_unsold = kind == "passive" or (kind == "spell" and entry.affinity == "spirit")
    return structs.replace(
        entry,
        kind=kind,
        hands=hands or int(kind in ("weapon", "shield")),
        always_on=kind == "misc" and not hands,
        points=entry.points if kind == "passive" else 0,
        price=None if is_unsold else entry.price,
    )


def guess_kind(
    entry: Entry, mark: str, section: str, labels: Collection[str], two_handed: bool
) -> tuple[Kind, int]:
    """Guesses the kind and its hands, from the title's mark, the heading above, and the box's numbers."""
    name, attacks = plain_case(entry.name), any(action.attack for action in entry.actions)
    by_section = next((kind for word, kind in _SECTIONS.items() if word in section), None)
    costs = bool(entry.actions) and all(action.magic or action.charge for action in entry.actions)
    if "stat point cost" in labels:
        return "passive", 0
    if entry.price is None and not two_handed and _innate_kinds().get(name) in ("skill", "passive"):
        return _innate_kinds()[name], 0
    if mark != "equipped" and not two_handed:
        if "amount" in labels:
            return "consumable", 0
        if by_section or mark or costs:
            if (costs or by_section == "spell") and not why_no_spell(entry):
                return "spell", 0
            return "passive" if by_section == "passive" else "skill", 0
    if worn := next((kind for kind, words in _WORN.items() if re.search(words, name)), None):
        return worn, 0
    if attacks or two_handed:
        return "weapon", 2 if two_handed else 1
    if "armor" in entry.bonuses:
        return "armor", 0
    # An unequipped item must do nothing, so one that gives something needs a slot to stay out of (C9).
    return "misc", int(mark != "equipped" and entry.price is not None and bool(entry.bonuses or entry.triggers))
