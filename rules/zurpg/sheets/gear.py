"""Says what can be equipped, and in which slot (C8-C10)."""

from collections.abc import Mapping, Sequence

from rules.words import label, listed, punctuated
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.terms import Bought, Stat

Stats = Mapping[Stat, int] | Mapping[Bought, int]

SLOTS = {"hands": 2, "armor": 1, "robe": 1, "mask": 1, "gloves": 1}


def slot_of(entry: Entry) -> str | None:
    """Says where the entry is equipped, or None for what needs no equipping, such as spells and potions."""
    if entry.always_on:
        return None
    if entry.hands:
        return "hands"
    return entry.kind if entry.kind in SLOTS else None


def room_taken(entry: Entry) -> int:
    return entry.hands or 1


def unmet(entry: Entry, stats: Stats) -> str | None:
    # Ruling: requirements read the stats without bonuses, so no item can hold itself or another up.
    short = [f"{need} {label(stat)}" for stat, need in entry.requires.items() if stats.get(stat, 0) < need]
    return f"{entry.name} needs {listed(short)}." if short else None


def why_not_equip(entry: Entry, equipped: Sequence[Entry], stats: Stats) -> str | None:
    slot = slot_of(entry)
    if slot is None:
        return f"{entry.name} needs no equipping."
    if reason := unmet(entry, stats):
        return reason
    there = [other for other in equipped if slot_of(other) == slot]
    if sum(map(room_taken, there)) + room_taken(entry) <= SLOTS[slot]:
        return None
    names = listed(other.name for other in there)
    if slot == "hands":
        return punctuated(
            f"{entry.name} needs {'both hands' if entry.hands == 2 else 'a free hand'}, and you hold {names}"
        )
    return punctuated(f"The {slot} slot already holds {names}")
