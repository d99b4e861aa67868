"""Carries a DM's edit of a Trait or an item to whatever holds a copy of it, or of its name."""

from typing import Any

import msgspec
from django.db.models import F, QuerySet
from msgspec import structs

from characters import locks
from characters.approvals import proposals
from characters.models import Possession, Status, Version
from compendium.models import Entry
from games.skirmish.characters.sheets import asked_for
from rules.skirmish import SKIRMISH
from rules.skirmish.content.entries import Enemy, Item, Trait, Weakness


def _mentioning(kind: str, text: str) -> QuerySet[Entry]:
    found = Entry.objects.filter(game=SKIRMISH, kind=kind, key="")
    return found.filter(data__contains=msgspec.json.encode(text).decode()).order_by("id").select_for_update()


def _store(entry: Entry, content: Enemy | Weakness) -> None:
    """Saves changed content as a new version, so that an open editor does not put the old copy back unseen."""
    if content != entry.content:
        Entry.objects.filter(pk=entry.pk).update(version=F("version") + 1, **Entry.columns_for(content))


def _with_trait(enemy: Enemy, before: Trait, after: Trait) -> Enemy:
    traits = tuple(
        structs.replace(each, trait=after, with_drawback=each.with_drawback and bool(after.drawback))
        if each.trait == before
        else each
        for each in enemy.traits
    )
    weaknesses = tuple(
        Weakness(after.name, after.key) if isinstance(each, Weakness) and each.trait == after.key else each
        for each in enemy.weaknesses
    )
    return structs.replace(enemy, traits=traits, weaknesses=weaknesses)


def _renew_requests(changed: list[Entry], edited: Entry) -> None:
    """Renews the waiting requests for edited entries.

    The desk shows a request as it now stands, and refuses an approval of the old wording.
    """
    waiting = Possession.objects.filter(entry__in=changed, pending=True).select_related("entry")
    locks.hold(each.character_id for each in waiting)
    for held in waiting:
        asked = Version.objects.filter(
            proposal__character=held.character_id, proposal__slot=held.pk, status=Status.WAITING
        ).first()
        if asked and asked.data != held.entry.data:
            why = "This was changed in the compendium while it waited."
            proposals.add_version(asked.proposal, asked_for(held), author=edited.author, message=why)


def follow_edit(entry: Entry, before: Any, after: Any) -> None:
    """Updates the copies of an edited Trait or item, inside the edit's transaction.

    A copy that its enemy's author has changed is left alone.
    """
    if isinstance(after, Item):
        twins = Entry.objects.known_to(entry.author).filter(game=SKIRMISH, name=before.name).exclude(pk=entry.pk)
        if any(each.content == before for each in twins):
            return  # this was a copy, and enemies carry the original
        carriers = _mentioning("enemy", before.name)
        for each in carriers if entry.published else carriers.filter(author=entry.author):
            enemy = each.read(Enemy)
            items = tuple(after if item == before else item for item in enemy.items)
            _store(each, structs.replace(enemy, items=items))
    elif isinstance(after, Trait):
        for each in _mentioning("enemy", after.key):
            _store(each, _with_trait(each.read(Enemy), before, after))
        weaknesses = [e for e in _mentioning("weakness", after.key) if e.read(Weakness).trait == after.key]
        for each in weaknesses:
            _store(each, Weakness(after.name, after.key))
        _renew_requests([entry, *weaknesses], entry)
