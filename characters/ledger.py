"""Rupees, Heart Containers and awarded points move only through here."""

from django.db import transaction
from django.db.models import F

from accounts.models import User
from characters.models import Character, Currency, LedgerLine
from common.compiled import insert
from rules.refusal import Refusal

MOST = 2_000_000_000  # what an integer column holds on every database


def record(character: Character, currency: Currency, amount: int, *, by: User | None, why: str) -> None:
    if not amount:
        return
    balance = currency.value
    fits = Character.objects.filter(pk=character.pk, **{f"{balance}__range": (-amount, MOST - max(amount, 0))})
    with transaction.atomic(savepoint=False):
        if moved := fits.update(**{balance: F(balance) + amount}):
            insert(LedgerLine(character=character, currency=currency, amount=amount, by=by, why=why))
    character.refresh_from_db(fields=[balance])
    if not moved:
        has = f"{character} has {getattr(character, balance):,}"
        raise Refusal(
            f"That takes {-amount:,} {currency.label}, and {has}." if amount < 0 else f"{has}: no more fit."
        )
