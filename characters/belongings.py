"""Buying, selling and equipping (C8-C10, C12)."""

from django.db import transaction

from characters import ledger
from characters.locks import change
from characters.models import Character, Currency, Entry, Possession
from rules.refusal import Refusal, refuse_if
from rules.zurpg import entries, gear

MAX_POSSESSIONS = 500


def why_not_buy(character: Character, entry: Entry) -> str | None:
    rules, owned = entry.read(entries.Entry), character.possessions.all()
    if rules.price is None:
        return f"{entry} is not for sale."
    if not rules.is_item and any(possession.entry_id == entry.pk for possession in owned):
        return f"{character} already knows {entry}."
    if rules.price > character.rupees:
        return f"{entry} costs {rules.price:,} Rupees, and {character} has {character.rupees:,}."
    return f"A sheet holds at most {MAX_POSSESSIONS} things." if len(owned) >= MAX_POSSESSIONS else None


def why_not_to_hand(possession: Possession) -> str | None:
    thief = possession.stolen_by
    return f"{thief} stole {possession}. Defeat the thief to get it back." if thief else None


def why_not_equip(character: Character, possession: Possession) -> str | None:
    others = [other.rules for other in character.possessions.all() if other.equipped and other != possession]
    return gear.why_not_equip(possession.rules, others, character.sheet.stats)


def acquire(character: Character, entry: Entry) -> Possession:
    """Pays for the entry, and equips it if its slot is free."""
    price = entry.read(entries.Entry).price or 0
    ledger.record(character, Currency.RUPEES, -price, by=character.owner, why=f"Bought {entry}")
    possession = Possession(character=character, entry=entry, paid=price)
    possession.equipped = not why_not_equip(character, possession)
    possession.save()
    return possession


@transaction.atomic
def buy(character: Character, entry: Entry, *, version: int) -> Possession:
    character = change(character, version)
    refuse_if(why_not_buy(character, entry))
    return acquire(character, entry)


def _owned(character: Character, possession_id: int) -> Possession:
    for possession in character.possessions.all():
        if possession.pk == possession_id:
            refuse_if(why_not_to_hand(possession))
            return possession
    raise Refusal(f"{character} no longer has that.")


@transaction.atomic
def sell(character: Character, possession_id: int, *, version: int) -> tuple[Entry, int]:
    character = change(character, version)
    possession = _owned(character, possession_id)
    value = possession.sell_value
    if value is None:
        raise Refusal(f"{possession} cannot be sold.")
    possession.delete()
    ledger.record(character, Currency.RUPEES, value, by=character.owner, why=f"Sold {possession}")
    return possession.entry, value


@transaction.atomic
def set_equipped(character: Character, possession_id: int, equipped: bool, *, version: int) -> Possession:
    character = change(character, version)
    possession = _owned(character, possession_id)
    if equipped:
        refuse_if(why_not_equip(character, possession))
    possession.equipped = equipped
    possession.save(update_fields=["equipped"])
    return possession


def unequip_misfits(character: Character, last: Entry | None = None) -> list[str]:
    """After a rebuild or a new version of an item. Where two things clash, `last` gives way."""
    stats = character.sheet.stats
    kept: list[entries.Entry] = []
    said = []
    equipped = Possession.objects.filter(character=character, equipped=True).select_related("entry")
    for possession in sorted(equipped, key=lambda possession: possession.entry == last):
        if reason := gear.why_not_equip(possession.rules, kept, stats):
            equipped.filter(pk=possession.pk).update(equipped=False)
            said.append(f"{reason} It is now in the bag.")
        else:
            kept.append(possession.rules)
    return said
