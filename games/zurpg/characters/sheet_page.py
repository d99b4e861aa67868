"""Gathers what a ZURPG sheet shows: its slots, its bag, its workshop and its import."""

from dataclasses import dataclass

from characters import belongings
from characters.models import Character, Claim, Possession, Status
from games.zurpg.characters import building
from games.zurpg.characters.blessing import BlessingForm
from games.zurpg.characters.designs import slots_of
from games.zurpg.characters.gear import why_not_equip
from games.zurpg.characters.gifts import GiftForm
from games.zurpg.characters.sheets import budget_of, build_of, rules_of
from games.zurpg.characters.shop import sell_value_of
from games.zurpg.imports import claims
from rules.zurpg.sheets import gear


@dataclass
class Stack:
    """Holds identical things in the bag, which are shown as one card."""

    possession: Possession
    copies: int
    equippable: bool
    why_not: str | None

    @property
    def sell_value(self) -> int | None:
        return sell_value_of(self.possession)

    @property
    def droppable(self) -> bool:
        return not belongings.why_not_drop(self.possession)


def _slots(character: Character) -> list[tuple[str, Possession | None]]:
    slots: list[tuple[str, Possession | None]] = []
    for slot, room in gear.SLOTS.items():
        name = "hand" if slot == "hands" else slot
        for possession in character.possessions.all():
            if possession.equipped and gear.slot_of(rules_of(possession)) == slot:
                taken = gear.room_taken(rules_of(possession))
                slots.append(("both hands" if taken == 2 else name, possession))
                room -= taken
        slots += [(name, None)] * room
    return slots


def _bag(character: Character) -> list[Stack]:
    stacks: dict[tuple[int, bool, bool, int | None], Stack] = {}
    for possession in character.possessions.all():
        if (possession.equipped and rules_of(possession).is_item) or possession.stolen_by:
            continue
        alike = (possession.entry_id, possession.issued, possession.secret, sell_value_of(possession))
        if alike not in stacks:
            equippable = bool(gear.slot_of(rules_of(possession)))
            if equippable:
                why_not = why_not_equip(character, possession)
            else:
                why_not = gear.unmet(rules_of(possession), build_of(character).stats)
            stacks[alike] = Stack(possession, 0, equippable, why_not)
        stacks[alike].copies += 1
    return list(stacks.values())


def sheet_context(character: Character) -> dict[str, object]:
    bag, claim = _bag(character), Claim.objects.filter(character=character).first()
    budget = building.budget_with_holds(build_of(character), building.passives_of(character), character)
    slots = _slots(character)
    return {
        "budget": budget,
        "points_held": budget_of(character).left - budget.left,
        "slots": slots,
        "is_equipped": any(possession for _, possession in slots),
        "bag": [stack for stack in bag if rules_of(stack.possession).is_item],
        "known": [stack for stack in bag if not rules_of(stack.possession).is_item],
        "stolen": list(filter(None, map(belongings.why_not_to_hand, character.possessions.all()))),
        "own": [(slot, slot.versions.first() if slot.pk else None) for slot in slots_of(character)],
        "claim": claim,
        "claimed": claims.lines_of(claim) if claim and claim.status == Status.WAITING else {},
        "gift_form": GiftForm(None, character),
        "blessing_form": BlessingForm(),
    }
