"""Turns a stored character and its possessions into the types of Skirmish's rules."""

from collections.abc import Iterable

from characters.models import Character, Possession, in_order_of_use
from rules.skirmish.content.entries import Item, Trait, Weakness
from rules.skirmish.sheets.build import Build, Ranks, budget
from rules.skirmish.sheets.sheet import Carried, Known, Secret, Sheet
from rules.sums import Budget


def known_of(possession: Possession) -> Known:
    trait, look = possession.entry.read(Trait), possession.entry.picked_look
    return Known(str(possession.pk), trait, possession.rank, possession.with_drawback, look=look)


def weakness_of(possession: Possession) -> Weakness:
    return possession.entry.read(Weakness)


def asked_for(possession: Possession) -> Trait | Weakness:
    return weakness_of(possession) if possession.entry.kind == "weakness" else possession.entry.read(Trait)


def build_of(character: Character) -> Build:
    """Returns the character's build, including whatever still waits for a DM."""
    held = {str(each.entry_id): each for each in character.held("trait")}
    traits = {id: Ranks(each.rank, each.with_drawback) for id, each in held.items()}
    names = {id: str(each) for id, each in held.items()}
    return Build(character.build_data["stats"], traits, len(character.held("weakness")), names)


def budget_of(character: Character) -> Budget:
    return budget(build_of(character), character.advancement_points)


def sheet_with(character: Character, possessions: Iterable[Possession]) -> Sheet:
    possessions = in_order_of_use(possessions)
    held = [each for each in possessions if not each.pending]
    traits, items, weaknesses = (
        [each for each in held if each.entry.kind == kind] for kind in ("trait", "item", "weakness")
    )
    return Sheet(
        character.name,
        character.build_data["stats"],
        tuple(known_of(each) for each in traits),
        tuple(Carried(str(each.pk), each.entry.read(Item), each.entry.picked_look) for each in items),
        tuple(Secret(str(each.pk), str(each), each.revealed, weakness_of(each).trait) for each in weaknesses),
        waiting=tuple(str(each) for each in possessions if each.pending and each.entry.kind == "trait"),
        look=character.own_look,
    )


def sheet_of(character: Character) -> Sheet:
    return sheet_with(character, character.possessions.all())
