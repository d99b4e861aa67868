"""This module saves and orders the DM's notes, places, handouts, checks, chests and encounters."""

from collections.abc import Mapping
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Max

from compendium.models import Entry
from quests.models import Kind, Prepared, Quest
from rules.refusal import Refusal
from tables import log
from ui import pictures
from ui.versions import use_up_version

MOST = 500


def _let_go(prepared: Prepared) -> None:
    """Deletes a prepared step's picture after the commit, unless it has been shown: the log needs that one."""
    shown = prepared.quest.table.lines.filter(kind="page", data__contains=prepared.picture)
    if prepared.picture and not shown.exists():
        pictures.discard(prepared.picture)


def _update_room(place: Prepared, fields: dict[str, Any]) -> None:
    """Carries a change to the place's room, if the party has been there.

    A room's picture is served from the line of the arrival, so a new one has to wait for the next arrival.
    """
    changes = {name: fields[name] for name in ("title", "text", "scenery") if name in fields}
    if fields.get("picture") == "":
        changes["picture"] = ""
    place.quest.rooms.filter(prepared=place).update(**changes)


def _write(prepared: Prepared, version: int, fields: dict[str, Any], parts: Mapping[Entry, int]) -> Prepared:
    quest = prepared.quest
    table = log.locked_table(quest.table_id)
    if prepared.pk is None:
        if quest.prepared.count() >= MOST:
            raise Refusal(f"A quest holds at most {MOST} prepared things. Delete some that you have used.")
        prepared.order = (quest.prepared.aggregate(last=Max("order"))["last"] or 0) + 1
        prepared.save()
        version = prepared.version
    use_up_version(prepared, version, prepared, **fields)
    if "picture" in fields:
        _let_go(prepared)
    if prepared.kind == Kind.PLACE:
        _update_room(prepared, fields)
    prepared.parts.all().delete()
    for entry, count in parts.items():
        prepared.parts.create(entry=entry, count=count)
    log.invalidate_panels(table)
    return prepared


@transaction.atomic
def save(
    prepared: Prepared,
    version: int,
    fields: dict[str, Any],
    parts: Mapping[Entry, int],
    upload: UploadedFile | None = None,
) -> Prepared:
    """Saves a prepared step, which may be new. `version` is the one that its form saw."""
    if upload:
        fields = fields | {"picture": pictures.store_whole(upload, "handouts")}
    return _write(prepared, version, fields, parts)


@transaction.atomic
def delete(prepared: Prepared) -> None:
    log.invalidate_panels(log.locked_table(prepared.quest.table_id))
    _let_go(prepared)
    prepared.delete()


@transaction.atomic
def shift(quest: Quest, prepared_id: int, by: int) -> None:
    log.invalidate_panels(log.locked_table(quest.table_id))
    steps = list(quest.prepared.only("quest", "order"))
    for place, step in enumerate(steps):
        if step.pk == prepared_id and 0 <= place + by < len(steps):
            other = steps[place + by]
            step.order, other.order = other.order, step.order
            Prepared.objects.bulk_update([step, other], ["order"])
