"""Gives an item or Rupees to a fellow quester."""

from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet

from characters import judging, ledger
from characters.belongings import owned, refuse_if_full
from characters.locks import change, locked, pin_condition
from characters.models import Character, Currency, Possession
from games.zurpg.characters.sheets import rules_of
from rules.refusal import Refusal, refuse_if
from rules.words import counted, listed
from rules.zurpg.language.terms import ITEM_KINDS


def fellow_questers(character: Character) -> QuerySet[Character]:
    """Returns those to whom it may give: other players' characters on the same quest (C12).

    Ruling: not on a standing job, where no DM would see one fresh hero after another hand over its purse.
    """
    on_it = Character.objects.filter(quest=character.quest_id, quest__job=None).exclude(quest=None)
    return on_it.exclude(owner=character.owner_id)


@transaction.atomic
def give(giver: Character, *, version: int, to: Character, item: Possession | None, rupees: int | None) -> str:
    locked([giver.pk, to.pk])  # both at once, in one order, so that two gifts cannot wait for each other
    giver, (to,) = change(giver, version), locked([to.pk])
    if not fellow_questers(giver).contains(to):
        raise Refusal(
            "Gifts pass only between different players' characters on the same quest, and not on a standing job."
        )
    if to.in_battle:
        raise Refusal(f"{to} is in a battle, and cannot trade until the DM has closed it.")
    given = [counted(rupees, "Rupee")] if rupees else []
    ledger.record(giver, Currency.RUPEES, -(rupees or 0), by=giver.owner, why=f"Given to {to}")
    ledger.record(to, Currency.RUPEES, rupees or 0, by=giver.owner, why=f"From {giver}")
    if item:
        item = owned(giver, item.pk)
        if item.personal or item.issued or not rules_of(item).is_item:
            raise Refusal(f"{item} cannot be given away.")
        pin_condition(to)
        refuse_if_full(to, len(to.possessions.all()), 1)
        Possession.objects.filter(pk=item.pk).update(character=to, equipped=False, secret=False)
        ledger.note(giver, f"Gave {item} to {to}", by=giver.owner)
        ledger.note(to, f"Got {item} from {giver}", by=giver.owner)
        given.append(str(item))
    refuse_if(None if given else "Choose an item, some Rupees, or both.")
    return judging.tell_owner(to, f"{giver} gave {to} {listed(given)}.")


class _Gift(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} (the other players will learn of it)" if obj.secret else str(obj)


class GiftForm(forms.Form):
    to = forms.ModelChoiceField(Character.objects.none(), empty_label=None)
    item = _Gift(Possession.objects.none(), required=False, empty_label="No item")
    rupees = forms.IntegerField(min_value=0, max_value=10**9, required=False)

    def __init__(self, data: Any, giver: Character) -> None:
        super().__init__(data, auto_id="gift-%s")
        fields: Any = self.fields
        self.has_company = (company := fellow_questers(giver)).exists()
        fields["to"].queryset = company
        fields["item"].queryset = giver.possessions.filter(
            personal=False, issued=False, stolen_by="", entry__kind__in=ITEM_KINDS
        ).select_related("entry")
