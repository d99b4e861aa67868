"""A payout that the rules propose, and the DM confirms or changes (Q2)."""

from collections.abc import Mapping
from hashlib import sha256
from itertools import cycle
from typing import Any

from django import forms

from accounts.models import User
from accounts.requests import first_error
from characters import belongings, judging, ledger
from characters.models import Character, Currency, Entry
from rules.game import Drop, Payout, Share
from rules.refusal import Refusal
from rules.rewards import HEART_CONTAINERS
from rules.words import counted, listed

NOBODY = "nobody"
MOST = {Currency.HEART_CONTAINERS.value: HEART_CONTAINERS[-1]}


def in_words(balance: str, amount: int) -> str:
    label = str(Currency(balance).label)
    return counted(amount, label.removesuffix("s"), label)


def _entry_for(drop: Drop, dm: User, game: str) -> Entry:
    if isinstance(drop.entry, Entry):
        return drop.entry
    return Entry.objects.items(game, dm).filter(name=drop.name).first() or Entry.holding(drop.entry)


class PayoutForm(forms.Form):
    """Whatever is left blank is paid as proposed."""

    def __init__(self, data: Any, payout: Payout, heroes: Mapping[str, Character]) -> None:
        super().__init__(data, auto_id="payout-%s")
        self.heroes, self.drops = heroes, payout.drops
        self.shares = [share for share in payout.shares if share.fighter in heroes]
        for share in self.shares:
            for balance, amount in share.balances.items():
                self.fields[f"{share.fighter}_{balance}"] = forms.IntegerField(
                    label=Currency(balance).label,
                    min_value=0,
                    max_value=MOST.get(balance, 1_000_000),
                    required=False,
                    widget=forms.NumberInput(attrs={"placeholder": amount}),
                )
        choices = [*((share.fighter, share.name) for share in self.shares), (NOBODY, "Nobody")]
        in_turn = cycle([share.fighter for share in self.shares if not share.why_not] or [NOBODY])
        for place, drop in enumerate(self.drops):
            self.fields[f"drop_{place}"] = forms.ChoiceField(
                label=drop.name, choices=choices, initial=next(in_turn), required=False
            )

    @property
    def fingerprint(self) -> str:
        proposal = ([(share.fighter, share.balances) for share in self.shares], [drop.name for drop in self.drops])
        return sha256(repr(proposal).encode()).hexdigest()[:16]

    @property
    def is_stale(self) -> bool:
        return bool(self.data.get("proposal", self.fingerprint) != self.fingerprint)

    @property
    def rows(self) -> list[tuple[Share, str, list[forms.BoundField]]]:
        return [
            (
                share,
                listed(in_words(*each) for each in share.balances.items() if each[1]),
                [self[f"{share.fighter}_{balance}"] for balance in share.balances],
            )
            for share in self.shares
        ]

    @property
    def drop_fields(self) -> list[forms.BoundField]:
        return [self[f"drop_{place}"] for place in range(len(self.drops))]

    def pay(self, dm: User, why: str) -> dict[Character, str]:
        """Returns what each hero got, in words. Its caller holds the heroes, and sees that this runs once."""
        if self.is_stale:
            raise Refusal("The payout has changed since you looked, so nothing was paid. Check it again.")
        if not self.is_valid():
            raise Refusal(first_error(self))
        got: dict[Character, list[str]] = {}

        def record(hero: Character, balance: str, amount: int, is_changed: bool) -> None:
            text = (judging.for_the_record if is_changed else judging.marked)(dm, hero, why)
            ledger.record(hero, Currency(balance), amount, by=dm, why=text)
            got.setdefault(hero, []).extend([in_words(balance, amount)] if amount else [])

        for share in self.shares:
            for balance, proposed in share.balances.items():
                typed = self.cleaned_data[f"{share.fighter}_{balance}"]
                amount = proposed if typed is None else typed
                record(self.heroes[share.fighter], balance, amount, is_changed=amount > proposed)
        for drop, field in zip(self.drops, self.drop_fields, strict=True):
            if not (hero := self.heroes.get(self.cleaned_data[field.name] or field.initial)):
                continue
            if drop.balance:
                record(hero, drop.balance, drop.amount, is_changed=False)
            else:
                entry = _entry_for(drop, dm, hero.game)
                belongings.receive(hero, entry, by=dm, why=judging.marked(dm, hero, f"{why}: got {entry}"))
                got.setdefault(hero, []).append(entry.name)
        return {hero: listed(things) for hero, things in got.items() if things}
