"""Buys and sells a character's items (C12)."""

from collections.abc import Sequence

from django.db import transaction

from characters import ledger
from characters.belongings import MAX_POSSESSIONS, owned
from characters.locks import change
from characters.models import Character, Possession
from compendium.models import Entry
from games.zurpg.characters.gear import take_up_all
from games.zurpg.characters.sheets import rules_of
from rules.refusal import Refusal, refuse_if
from rules.rewards import sell_value
from rules.zurpg.content import entries


def sell_value_of(possession: Possession) -> int | None:
    if possession.personal or possession.issued:
        return None
    return sell_value(
        rules_of(possession).price, paid=possession.paid, has_quested=possession.character.has_quested
    )


def why_not_buy(character: Character, entry: Entry) -> str | None:
    rules, held = entry.read(entries.Entry), character.possessions.all()
    if rules.price is None:
        return f"{entry} is not for sale."
    if not rules.is_item and any(possession.entry_id == entry.pk for possession in held):
        return f"{character} already knows {entry}."
    if rules.price > character.rupees:
        return f"{entry} costs {rules.price:,} Rupees, and {character} has {character.rupees:,}."
    return f"A sheet holds at most {MAX_POSSESSIONS} things." if len(held) >= MAX_POSSESSIONS else None


def acquire(character: Character, things: Sequence[Possession], verb: str = "Bought") -> None:
    """Pays the price of each thing, and adds it to the character's possessions."""
    for thing in things:
        thing.paid = rules_of(thing).price or 0
    ledger.record_trades(character, [(-thing.paid, f"{verb} {thing}") for thing in things], by=character.owner)
    take_up_all(character, things)


@transaction.atomic
def buy(character: Character, entry: Entry, *, version: int) -> Possession:
    character = change(character, version)
    refuse_if(why_not_buy(character, entry))
    acquire(character, [bought := Possession(entry=entry, equipped=True)])
    return bought


@transaction.atomic
def sell(character: Character, possession_id: int, *, version: int) -> tuple[Entry, int]:
    character = change(character, version)
    possession = owned(character, possession_id)
    value = sell_value_of(possession)
    if value is None:
        raise Refusal(f"{possession} cannot be sold.")
    possession.delete()
    ledger.record_trades(character, [(value, f"Sold {possession}")], by=character.owner, secret=possession.secret)
    return possession.entry, value
