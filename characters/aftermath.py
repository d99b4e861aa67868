"""This module writes on a sheet what a closed battle, or something done between battles, has left."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import User
from characters import ledger
from characters.models import Character, Currency, Possession
from compendium.models import Entry
from rules.game import Aftermath


def possessions(character: Character, holdings: Iterable[str]) -> QuerySet[Possession]:
    """Returns the possessions that have these holding ids.

    An innate ability is a holding too, but no possession.
    """
    return character.possessions.filter(pk__in=[id for id in holdings if id.isdecimal()])


def write_aftermath(character: Character, left: Aftermath, *, by: User, why: str) -> list[str]:
    """Saves a hero's condition, gains and losses on the sheet, and returns what is worth telling the table."""
    Character.objects.filter(pk=character.pk).update(condition=left.condition)
    if left.used_up:
        possessions(character, left.used_up).delete()
    if left.revealed:
        possessions(character, left.revealed).update(revealed=True, secret=False)
    news = []
    for currency, amount in left.balances.items():
        ledger.record(character, Currency(currency), amount, by=by, why=why)
    for theft in left.stolen:
        taken = possessions(character, [theft.holding])
        news += [f"{theft.thief} keeps {character}'s {possession.public_name}" for possession in taken]
        taken.update(stolen_by=theft.thief, equipped=False)
    if left.recovered:
        returned = possessions(character, left.recovered)
        news += [f"{possession.public_name} is back in {character}'s bag" for possession in returned]
        returned.update(stolen_by="")
    for item in left.gained:
        entry = Entry.holding(item)
        character.possessions.create(entry=entry)
        news.append(f"{entry} to {character}")
    return news
