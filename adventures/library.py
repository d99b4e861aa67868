"""This module keeps a DM's library: it starts, copies, shares and deletes adventures, and finds their people."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import ForeignObjectRel

from accounts.models import User
from adventures import writing
from adventures.models import Adventure, Standing
from adventures.pictures import let_go
from combat.models import Battle
from compendium.models import Entry
from rules.adventures import model
from rules.refusal import Refusal
from rules.words import folded
from ui import pictures

FIRST_ROOM = "The way in"
LONGEST_TITLE = 120


class Recurring(NamedTuple):
    """Holds one of a DM's people as they were last written, and the adventures that they appear in."""

    key: str
    person: model.Person
    adventures: list[Adventure]  # the latest first, without their data


def people_of(dm: User) -> list[Recurring]:
    """Returns the people of a DM's own adventures and quests, by name. Those of one name are one person."""
    found: dict[str, Recurring] = {}
    peopled = dm.adventures.exclude(people={}).order_by("-changed_at", "-id")
    for adventure in peopled.only("title", "game", "people", "is_a_quests", "source", "owner"):
        for key, person in msgspec.convert(adventure.people, dict[str, model.Person]).items():
            appearances = found.setdefault(folded(person.name), Recurring(key, person, [])).adventures
            if adventure not in appearances:
                appearances.append(adventure)
    for recurring in found.values():  # a quest's copy is no appearance of its own beside its source
        ids = {each.pk for each in recurring.adventures}
        recurring.adventures[:] = [a for a in recurring.adventures if not (a.is_a_quests and a.source_id in ids)]
    return [found[name] for name in sorted(found)]


def start(dm: User, game: str, title: str) -> Adventure:
    return writing.create(dm, model.blank(game, title, FIRST_ROOM))


def unused_title(dm: User, title: str) -> str:
    taken = set(dm.adventures.in_the_library().values_list("title", flat=True))
    unused, number = title, 1
    while unused in taken:
        number += 1
        unused = f"{title[: LONGEST_TITLE - len(f' ({number})')]} ({number})"
    return unused


def add_copy(adventure: Adventure, dm: User, title: str = "", **changes: Any) -> Adventure:
    """Puts a private copy in the DM's library, under a title that tells it from their others."""
    return writing.copy(adventure, dm, title=unused_title(dm, title or adventure.title), **changes)


def set_standing(adventure: Adventure, standing: str, by: User) -> None:
    if adventure.is_a_quests:
        raise Refusal("A quest's copy is its DM's alone. Save it as a new adventure, and share that.")
    if standing not in Standing.values:
        raise Refusal("Choose who may see it.")
    if standing != Standing.PRIVATE and not (by.is_dm and by == adventure.owner):
        raise Refusal("Only the DM who wrote an adventure can share it.")
    Adventure.objects.filter(pk=adventure.pk).update(standing=standing)


def _is_held(entry: Entry) -> bool:
    relations = [
        each for each in Entry._meta.get_fields(include_hidden=True) if isinstance(each, ForeignObjectRel)
    ]
    return any(each.field.model._base_manager.filter(**{each.field.name: entry}).exists() for each in relations)


def drop_loose_entries(ids: Iterable[int]) -> None:
    """Deletes those of the entries that were only adventures' own, and that nothing holds any more."""
    for entry in Entry.objects.filter(pk__in=ids, key="", author=None, published=False):
        if _is_held(entry):
            continue
        entry.delete()
        pictures.discard(entry.picture)
        ground = entry.data.get("picture", "")  # of a map, which its copies and their battles share
        showing = (Entry.objects.filter(data__contains=ground), Battle.objects.filter(state__contains=ground))
        if ground and not any(rows.exists() for rows in showing):
            pictures.discard(ground)


@transaction.atomic
def delete(adventure: Adventure) -> None:
    """Deletes an adventure that no quest plays. Its copies stay, with all that they use."""
    names = list(adventure.pictures.values_list("name", flat=True))
    entries = list(adventure.entry_keys.values_list("entry", flat=True))
    Adventure.objects.filter(pk=adventure.pk).delete()
    drop_loose_entries(entries)
    let_go(names)
