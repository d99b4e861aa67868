"""Finds the parts of an entry that could never play as its card says.

They are refused when an entry is written, and not when it is read, so that whatever is stored still opens.
"""

from collections.abc import Iterator

from rules.skirmish.content.entries import Content, Enemy, Item, Modifiers, Ranked, Status, Trait

MOST_WEAKNESSES = 12
_NO_ROOM = "cannot pull, since its target is already adjacent. Make it push, or give it more range."


def _stops_attack(each: Modifiers, trait: Trait) -> bool:
    return bool({"attack", trait.type, trait.range} & set(each.prevents))


def _modifier_faults(each: Modifiers) -> Iterator[str]:
    forces, prevents = each.duty, set(each.prevents)
    stops_attacks = "attack" in prevents or {"physical", "mental"} <= prevents
    if not (any(each.numbers) or prevents or forces):
        yield f"{each.name} does nothing. Give it an effect, or remove it."
    if stops_attacks and (each.dealt or each.edge):
        yield f"{each.name} prevents every attack, so it cannot also change the damage that they deal."
    stops_boosts = "boost" in prevents or forces == "fight"
    if each.reach and stops_boosts and (stops_attacks or "ranged" in prevents):
        yield f"{each.name} leaves no Ranged attack or Boost, so it cannot also change their range."
    if "move" in prevents and each.move:
        yield f"{each.name} prevents moving, so it cannot also change how far a move goes."
    if "move" in prevents and forces:
        yield f"{each.name} prevents moving, so it cannot also force a move."
    if stops_attacks and forces == "fight":
        yield f"{each.name} prevents every attack, so it cannot also force one."


def _boon_faults(boon: Status) -> Iterator[str]:
    yield from _modifier_faults(boon)
    if boon.forces:
        yield f"{boon.name} is a Boon, and only a Condition from an enemy can force anything."


def _trait_faults(trait: Trait) -> Iterator[str]:
    if trait.inflicts:
        yield from _modifier_faults(trait.inflicts)
    if trait.boost and trait.boost.gives:
        yield from _boon_faults(trait.boost.gives)
    if trait.drawback:
        yield from _modifier_faults(trait.drawback)
        if _stops_attack(trait.drawback, trait):
            yield f"{trait.drawback.name} prevents the attack of {trait.name} itself, which its +1 is for."
    if trait.pushes < 0 and trait.range == "melee":
        yield f"{trait.name} {_NO_ROOM}"


def _item_faults(item: Item) -> Iterator[str]:
    if item.gives:
        yield from (_modifier_faults if item.used_on == "enemy" else _boon_faults)(item.gives)
    if item.used_on == "self":
        if item.pushes:
            yield f"{item.name} is used on oneself, so it cannot push or pull."
        if item.within > 1:
            yield f"{item.name} is used on oneself, so it has no range."
    elif item.pushes < 0 and item.within == 1:
        yield f"{item.name} {_NO_ROOM}"


def _rank_faults(ranked: Ranked, drawbacks: list[Modifiers]) -> Iterator[str]:
    trait = ranked.trait
    if not ranked.rank:
        yield f"{trait.name} cannot be used at rank 0. Give it a rank, or remove it."
    if ranked.with_drawback and not trait.drawback:
        yield f"{trait.name} has no Drawback to take."
    for drawback in drawbacks:
        if drawback is not trait.drawback and _stops_attack(drawback, trait):
            yield f"{drawback.name} is a Drawback that never ends, and it prevents the attack of {trait.name}."


def _enemy_faults(enemy: Enemy) -> Iterator[str]:
    drawbacks = [each.trait.drawback for each in enemy.traits if each.with_drawback and each.trait.drawback]
    for ranked in enemy.traits:
        yield from _trait_faults(ranked.trait)
        yield from _rank_faults(ranked, drawbacks)
    for item in enemy.items:
        yield from _item_faults(item)
    if len(enemy.weaknesses) > MOST_WEAKNESSES:
        yield f"An enemy has at most {MOST_WEAKNESSES} Weaknesses."


def faults(content: Content) -> list[str]:
    """Returns a sentence for each part of the content that could never play as its card says."""
    match content:
        case Trait():
            found = _trait_faults(content)
        case Item():
            found = _item_faults(content)
        case Enemy():
            found = _enemy_faults(content)
        case _:
            return []
    return list(dict.fromkeys(found))
