"""Handles theft outside battle, and getting an item back without a fight (C13)."""

import msgspec
from msgspec import structs

from characters import locks
from characters.models import Possession
from combat.models import Thief
from compendium.models import Entry
from quests.camp.company import note, room_of
from quests.models import Quest
from rules.refusal import Refusal


def _held(quest: Quest, possession: Possession) -> Possession:
    locks.locked([possession.character_id])
    held = Possession.objects.filter(pk=possession.pk, character__memberships__quest=quest).first()
    if held is None:
        raise Refusal(f"{possession.character} no longer has {possession}.")
    locks.pin_condition(held.character)
    return held


def steal(quest: Quest, possession: Possession, thief: Entry, name: str) -> None:
    """Marks an item as stolen.

    The DM can bring the thief into any later battle, where defeating it returns the item.
    """
    item = _held(quest, possession)
    item.stolen_by, item.equipped = name, False
    item.save()
    sheet = msgspec.to_builtins(structs.replace(thief.sheet, name=name))
    Thief.objects.update_or_create(possession=item, defaults={"battle": None, "sheet": sheet})
    taken = f"{item.character}'s {item.public_name}"
    note(room_of(quest, item.character), f"{name} steals {taken}!", recap=f"{name} stole {taken}.")


def give_back(quest: Quest, possession: Possession) -> None:
    item = _held(quest, possession)
    Possession.objects.filter(pk=item.pk).update(stolen_by="")
    name, hero = item.public_name, item.character
    note(room_of(quest, hero), f"{name} is back in {hero}'s bag.", recap=f"{hero} got {name} back.")
