"""Buying, selling, giving and equipping (C8-C10, C12)."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from characters import judging, ledger
from characters.locks import change, locked, pin_condition
from characters.models import Character, Currency, Entry, LedgerLine, Possession
from rules.refusal import Refusal, refuse_if
from rules.words import counted, listed
from rules.zurpg import entries, gear
from rules.zurpg.terms import ITEM_KINDS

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
    others = [other.content for other in character.possessions.all() if other.equipped and other != possession]
    return gear.why_not_equip(possession.content, others, character.sheet.stats)


def take_up(possession: Possession, *, equip: bool) -> Possession:
    """Saves something new, equipped or enabled if that is wanted and there is room."""
    character = possession.character
    others = list(Possession.objects.filter(character=character).select_related("entry"))
    if len(others) >= MAX_POSSESSIONS:
        raise Refusal(f"A sheet holds at most {MAX_POSSESSIONS} things, and {character}'s is full.")
    in_use = [other.content for other in others if other.equipped]
    if character.is_skirmish:
        possession.equipped = False
    elif possession.content.is_counter_skill:
        possession.equipped = equip and not any(rules.is_counter_skill for rules in in_use)
    else:
        possession.equipped = equip and not gear.why_not_equip(possession.content, in_use, character.build.stats)
    possession.save()
    return possession


def acquire(character: Character, entry: Entry) -> Possession:
    """Pays for the entry, and equips it if its slot is free."""
    price = entry.read(entries.Entry).price or 0
    ledger.record(character, Currency.RUPEES, -price, by=character.owner, why=f"Bought {entry}")
    possession = Possession(character=character, entry=entry, paid=price)
    return take_up(possession, equip=True)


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
    if possession.content.is_counter_skill:  # K2: one at a time
        rivals = [other.pk for other in character.possessions.all() if other.content.is_counter_skill]
        character.possessions.filter(pk__in=rivals).update(equipped=False)
    elif equipped:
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
        if possession.content.is_counter_skill:
            continue
        if reason := gear.why_not_equip(possession.content, kept, stats):
            equipped.filter(pk=possession.pk).update(equipped=False)
            said.append(f"{reason} It is now in the bag.")
        else:
            kept.append(possession.content)
    return said


def fellow_questers(character: Character) -> QuerySet[Character]:
    """C12: gifts pass only between different players' characters on the same quest."""
    on_it = Character.objects.filter(quest_link=character.quest_link).exclude(quest_link="")
    return on_it.exclude(owner=character.owner_id)


def _note(character: Character, by: User | None, why: str) -> None:
    """An item that comes or goes without Rupees still leaves a line in the history."""
    LedgerLine.objects.create(character=character, currency=Currency.RUPEES, amount=0, by=by, why=why)


@transaction.atomic
def give(giver: Character, *, version: int, to: Character, item: Possession | None, rupees: int | None) -> str:
    locked([giver.pk, to.pk])  # both at once, in one order, so that two gifts cannot wait for each other
    giver, (to,) = change(giver, version), locked([to.pk])
    if not fellow_questers(giver).contains(to):
        raise Refusal("Gifts pass only between different players' characters on the same quest.")
    if to.in_battle:
        raise Refusal(f"{to} is in a battle, and cannot trade until the DM has closed it.")
    given = [counted(rupees, "Rupee")] if rupees else []
    ledger.record(giver, Currency.RUPEES, -(rupees or 0), by=giver.owner, why=f"Given to {to}")
    ledger.record(to, Currency.RUPEES, rupees or 0, by=giver.owner, why=f"From {giver}")
    if item:
        item = _owned(giver, item.pk)
        if item.personal or item.issued or not item.content.is_item:
            raise Refusal(f"{item} cannot be given away.")
        pin_condition(to)
        item.character = to
        take_up(item, equip=False)
        _note(giver, giver.owner, f"Gave {item} to {to}")
        _note(to, giver.owner, f"Got {item} from {giver}")
        given.append(str(item))
    refuse_if(None if given else "Choose an item, some Rupees, or both.")
    return judging.tell_owner(to, f"{giver} gave {to} {listed(given)}.")


def receive(character: Character, entry: Entry, *, by: User | None, why: str, issued: bool = False) -> None:
    """Into the bag, with a line in the history. Needs a transaction."""
    (character,) = locked([character.pk])
    pin_condition(character)
    take_up(Possession(character=character, entry=entry, issued=issued), equip=False)
    _note(character, by, why)


@transaction.atomic
def grant(dm: User, character: Character, *, version: int, entry: Entry) -> str:
    character = change(character, version)
    if entry.kind not in (*ITEM_KINDS, "item") and character.possessions.filter(entry=entry).exists():
        raise Refusal(f"{character} already knows {entry}.")
    receive(character, entry, by=dm, why=judging.for_the_record(dm, character, f"Got {entry}"))
    return judging.tell_owner(character, f"{dm} gave {character} {entry}.")
