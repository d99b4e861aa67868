"""Buying, selling, giving, dropping and equipping (C8-C10, C12)."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from characters import judging, ledger
from characters.locks import change, locked, locked_one, pin_condition
from characters.models import Character, Currency, Possession
from compendium.models import Entry
from rules.refusal import Refusal, refuse_if
from rules.words import counted, listed
from rules.zurpg.content import entries
from rules.zurpg.language.terms import ITEM_KINDS
from rules.zurpg.sheets import gear
from storage.inserting import insert_all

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
    return gear.why_not_equip(possession.content, others, character.build.stats)


def _refuse_if_full(character: Character, held: int, more: int) -> None:
    if more and held + more > MAX_POSSESSIONS:
        room = f"has room for {MAX_POSSESSIONS - held} more" if held < MAX_POSSESSIONS else "is full"
        raise Refusal(f"A sheet holds at most {MAX_POSSESSIONS} things, and {character}'s {room}.")


def take_up_all(character: Character, things: Sequence[Possession]) -> None:
    """Saves new things all at once. One that is marked as equipped or enabled stays so only if there is room."""
    held = Possession.objects.filter(character=character)
    _refuse_if_full(character, held.count(), len(things))
    wanted = [thing for thing in things if thing.equipped]
    in_use = [other.content for other in held.filter(equipped=True).select_related("entry")] if wanted else []
    for thing in wanted:
        if thing.stolen_by:
            thing.equipped = False
        elif thing.content.is_counter_skill:
            thing.equipped = not any(rules.is_counter_skill for rules in in_use)
        else:
            thing.equipped = not gear.why_not_equip(thing.content, in_use, character.build.stats)
        if thing.equipped:
            in_use.append(thing.content)
    for thing in things:
        thing.character = character
    insert_all(things)


def take_up(possession: Possession, *, equip: bool) -> None:
    possession.equipped = equip
    take_up_all(possession.character, [possession])


def acquire(character: Character, things: Sequence[Possession], verb: str = "Bought") -> None:
    """Pays the price of each, and takes them up."""
    for thing in things:
        thing.paid = thing.content.price or 0
    ledger.record_trades(character, [(-thing.paid, f"{verb} {thing}") for thing in things], by=character.owner)
    take_up_all(character, things)


@transaction.atomic
def buy(character: Character, entry: Entry, *, version: int) -> Possession:
    character = change(character, version)
    refuse_if(why_not_buy(character, entry))
    acquire(character, [bought := Possession(entry=entry, equipped=True)])
    return bought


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
    ledger.record_trades(character, [(value, f"Sold {possession}")], by=character.owner, secret=possession.secret)
    return possession.entry, value


def is_of_the_build(possession: Possession) -> bool:
    """Points were spent on it, so it comes and goes only in the builder."""
    return possession.entry.kind in ("trait", "weakness") or bool(possession.entry.points)


def why_not_drop(possession: Possession) -> str | None:
    if possession.issued:
        return f"{possession} is only lent, and goes back when the quest ends."
    if is_of_the_build(possession):
        return f"{possession} is part of the build, so it changes only with a rebuild."
    if not possession.character.is_skirmish and possession.sell_value is not None:
        return f"{possession} has a price, so sell it instead."
    return None


@transaction.atomic
def drop(character: Character, possession_id: int, *, version: int) -> Entry:
    character = change(character, version)
    possession = _owned(character, possession_id)
    refuse_if(why_not_drop(possession))
    possession.delete()
    ledger.note(character, f"Dropped {possession}", by=character.owner, secret=possession.secret)
    return possession.entry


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
    if equipped:
        possession.secret = False
    possession.save(update_fields=["equipped", "secret"])
    return possession


def unequip_misfits(character: Character, last: Entry | None = None) -> list[str]:
    """After a rebuild or a new version of an item. Where two things clash, `last` gives way."""
    stats = character.build.stats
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
        _refuse_if_full(to, len(to.possessions.all()), 1)
        Possession.objects.filter(pk=item.pk).update(character=to, equipped=False, secret=False)
        ledger.note(giver, f"Gave {item} to {to}", by=giver.owner)
        ledger.note(to, f"Got {item} from {giver}", by=giver.owner)
        given.append(str(item))
    refuse_if(None if given else "Choose an item, some Rupees, or both.")
    return judging.tell_owner(to, f"{giver} gave {to} {listed(given)}.")


def receive_all(
    character: Character,
    things: Sequence[tuple[Entry, str]],
    *,
    by: User | None,
    issued: bool = False,
    secret: bool = False,
) -> None:
    """Into the bag, each with its reason as a line in the history. Needs a transaction."""
    character = locked_one(character.pk)
    pin_condition(character)
    take_up_all(character, [Possession(entry=entry, issued=issued, secret=secret) for entry, _ in things])
    ledger.note(character, *(why for _, why in things), by=by, secret=secret)


def receive(
    character: Character, entry: Entry, *, by: User | None, why: str, issued: bool = False, secret: bool = False
) -> None:
    receive_all(character, [(entry, why)], by=by, issued=issued, secret=secret)


@transaction.atomic
def grant(dm: User, character: Character, *, version: int, entry: Entry) -> str:
    character = change(character, version)
    if entry.kind not in (*ITEM_KINDS, "item") and character.possessions.filter(entry=entry).exists():
        raise Refusal(f"{character} already knows {entry}.")
    receive(character, entry, by=dm, why=judging.for_the_record(dm, character, f"Got {entry}"))
    return judging.tell_owner(character, f"{dm} gave {character} {entry}.")


@transaction.atomic
def take_back(dm: User, character: Character, *, version: int, thing: Possession) -> str:
    why = judging.for_the_record(dm, character, f"{thing} was taken back")
    character = change(character, version)
    if is_of_the_build(thing) or not character.possessions.filter(pk=thing.pk).delete()[0]:
        raise Refusal(f"{character} has no {thing} that can be taken back.")
    ledger.note(character, why, by=dm, secret=thing.secret)
    return judging.tell_owner(character, f"{dm} took {thing} back from {character}.")
