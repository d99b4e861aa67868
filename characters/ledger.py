"""This module makes every change to a character's balances, and writes a ledger line for each."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from accounts.models import User
from characters.models import Character, Currency, LedgerLine
from rules.refusal import Refusal

MOST = 2_000_000_000  # what an integer column holds on every database


def _move(character: Character, currency: Currency, amount: int) -> bool:
    balance = currency.value
    fits = Character.objects.filter(pk=character.pk, **{f"{balance}__range": (-amount, MOST - max(amount, 0))})
    return bool(fits.update(**{balance: F(balance) + amount}))


def _refusal(character: Character, currency: Currency, amount: int) -> Refusal:
    has = f"{character} has {getattr(character, currency.value):,}"
    return Refusal(
        f"That takes {-amount:,} {currency.label}, and {has}." if amount < 0 else f"{has}: no more fit."
    )


def record(character: Character, currency: Currency, amount: int, *, by: User | None, why: str) -> None:
    if not amount:
        return
    with transaction.atomic(savepoint=False):
        if moved := _move(character, currency, amount):
            LedgerLine.objects.create(character=character, currency=currency, amount=amount, by=by, why=why)
    character.refresh_from_db(fields=[currency.value])
    if not moved:
        raise _refusal(character, currency, amount)


def record_trades(
    character: Character, trades: Sequence[tuple[int, str]], *, by: User | None, secret: bool = False
) -> None:
    """Records things that came or went, each as its Rupees and why, even at 0. It needs a transaction."""
    if total := sum(rupees for rupees, _ in trades):
        moved = _move(character, Currency.RUPEES, total)
        character.refresh_from_db(fields=["rupees"])
        if not moved:
            raise _refusal(character, Currency.RUPEES, total)
    LedgerLine.objects.bulk_create(
        LedgerLine(character=character, currency=Currency.RUPEES, amount=rupees, by=by, why=why, secret=secret)
        for rupees, why in trades
    )


def note(character: Character, *whys: str, by: User | None, secret: bool = False) -> None:
    """Records things that come or go without Rupees."""
    record_trades(character, [(0, why) for why in whys], by=by, secret=secret)
