"""This module makes every change to a character's balances, and writes a ledger line for each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from accounts.models import User
from characters.models import Character, Currency, LedgerLine
from rules.refusal import Refusal

MOST = 2_000_000_000  # what an integer column holds on every database


class Change(NamedTuple):
    currency: Currency
    amount: int
    why: str


def _refusal(character: Character, totals: Mapping[Currency, int]) -> Refusal:
    for currency, amount in totals.items():
        balance = getattr(character, currency.value)
        if balance + amount < 0:
            return Refusal(f"That takes {-amount:,} {currency.label}, and {character} has {balance:,}.")
        if balance + amount > MOST:
            return Refusal(f"{character} has {balance:,}: no more fit.")
    return Refusal(f"{character}'s balance has just changed. Try again.")


def record_all(character: Character, changes: Sequence[Change], *, by: User | None, secret: bool = False) -> None:
    """Makes all the changes or none, and writes a line for each, even for one of 0."""
    totals: Counter[Currency] = Counter()
    for change in changes:
        if change.amount:
            totals[change.currency] += change.amount
    fitting = {f"{each.value}__range": (-amount, MOST - max(amount, 0)) for each, amount in totals.items()}
    moved = {each.value: F(each.value) + amount for each, amount in totals.items()}
    with transaction.atomic(savepoint=False):
        fits = not totals or Character.objects.filter(pk=character.pk, **fitting).update(**moved)
        if fits:
            LedgerLine.objects.bulk_create(
                LedgerLine(character=character, by=by, secret=secret, **change._asdict()) for change in changes
            )
    if totals:
        character.refresh_from_db(fields=list(moved))
    if not fits:
        raise _refusal(character, totals)


def record(character: Character, currency: Currency, amount: int, *, by: User | None, why: str) -> None:
    if amount:
        record_all(character, [Change(currency, amount, why)], by=by)


def record_trades(
    character: Character, trades: Sequence[tuple[int, str]], *, by: User | None, secret: bool = False
) -> None:
    """Records things that came or went, each as its Rupees and why."""
    record_all(character, [Change(Currency.RUPEES, rupees, why) for rupees, why in trades], by=by, secret=secret)


def note(character: Character, *whys: str, by: User | None, secret: bool = False) -> None:
    """Records things that come or go without Rupees."""
    record_trades(character, [(0, why) for why in whys], by=by, secret=secret)
