"""This module pays what the rules propose, once the DM has confirmed or changed it (Q2)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from django import forms

from accounts.models import User
from accounts.requests import first_error, whole_number
from characters import belongings, judging, ledger
from characters.models import Character, Currency
from compendium.models import Entry
from rules.game import Drop, Payout, Share
from rules.refusal import Refusal
from rules.rewards import HEART_CONTAINERS
from rules.words import counted, folded, listed
from ui.versions import refuse_if_stale, version_of

NOBODY = "nobody"
MOST = {Currency.HEART_CONTAINERS.value: HEART_CONTAINERS[-1]}


def in_words(balance: str, amount: int) -> str:
    label = str(Currency(balance).label)
    return counted(amount, label.removesuffix("s"), label)


def entry_for(drop: Drop, dm: User | None, game: str, own: Sequence[Entry]) -> Entry:
    if isinstance(drop.entry, Entry):
        return drop.entry
    namesakes = Entry.objects.items(game, dm).filter(folded_name=folded(drop.name))
    alike = [*(entry for entry in own if entry.folded_name == folded(drop.name)), *namesakes]
    same = (entry for entry in alike if drop.is_only_a_name or entry.content == drop.entry)
    return next(same, None) or Entry.holding(drop.entry)


def _named(drops: Sequence[Drop]) -> dict[str, Drop]:
    """Returns the drops by the names of their form fields.

    A name goes by what the drop is, and not by its place, so that a choice stays with it when the list changes.
    """
    copies: Counter[int] = Counter()
    named = {}
    for drop in drops:
        what = version_of(drop.name, drop.entry.pk if isinstance(drop.entry, Entry) else drop.entry)
        copies[what] += 1
        named[f"drop_{what}_{copies[what]}"] = drop
    return named


class PayoutForm(forms.Form):
    """Lets the DM change a payout. Whatever is left blank is paid as proposed."""

    def __init__(self, data: Any, payout: Payout, heroes: Mapping[str, Character]) -> None:
        super().__init__(data, auto_id="payout-%s")
        self.heroes, self.drops = heroes, _named(payout.drops)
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
        for name, drop in self.drops.items():
            self.fields[name] = forms.ChoiceField(
                label=drop.name, choices=choices, initial=next(in_turn), required=False
            )
        if self.is_bound:  # a drop that is new since the form was drawn shows its proposal
            proposed = {name: self.fields[name].initial for name in self.drops}
            self.data = proposed | {name: value for name, value in data.items() if value != ""}

    @property
    def version(self) -> int:
        return version_of([(share.fighter, share.balances) for share in self.shares], list(self.drops))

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
        return [self[name] for name in self.drops]

    def pay(self, dm: User, why: str, own: Sequence[Entry] = ()) -> dict[Character, str]:
        """Pays the heroes, and returns what each got, in words.

        A drop is one of the `own` items before it is the compendium's. Its caller holds the heroes, and sees that
        this runs once.
        """
        if "proposal" in self.data:
            refuse_if_stale("The payout", seen=whole_number(self.data["proposal"]), now=self.version)
        if not self.is_valid():
            raise Refusal(first_error(self))
        got: dict[Character, list[str]] = {}
        changes: dict[Character, list[ledger.Change]] = {}
        items: dict[Character, list[tuple[Entry, str]]] = {}

        def record(hero: Character, balance: str, amount: int, is_changed: bool) -> None:
            text = (judging.for_the_record if is_changed else judging.marked)(dm, hero, why)
            got.setdefault(hero, [])
            if amount:
                changes.setdefault(hero, []).append(ledger.Change(Currency(balance), amount, text))
                got[hero].append(in_words(balance, amount))

        for share in self.shares:
            for balance, proposed in share.balances.items():
                typed = self.cleaned_data[f"{share.fighter}_{balance}"]
                amount = proposed if typed is None else typed
                record(self.heroes[share.fighter], balance, amount, is_changed=amount > proposed)
        for name, drop in self.drops.items():
            if not (hero := self.heroes.get(self.cleaned_data[name])):
                continue
            if drop.balance:
                record(hero, drop.balance, drop.amount, is_changed=False)
            else:
                entry = entry_for(drop, dm, hero.game, own)
                items.setdefault(hero, []).append((entry, judging.marked(dm, hero, f"{why}: got {entry}")))
                got.setdefault(hero, []).append(entry.name)
        for hero, paid in changes.items():
            ledger.record_all(hero, paid, by=dm)
        belongings.share_out(items, by=dm)
        return {hero: listed(words) for hero, words in got.items() if words}
