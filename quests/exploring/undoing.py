"""This module undoes steps between battles (V16).

A step may move heroes, pay them, hurt them and use up their things. So it is recorded as the rows that it changed,
each with its columns before and after, and an undo writes them back unless something else has changed them since.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from characters import ledger, locks
from characters.models import Character, Currency, Possession
from combat.models import Recruit, Thief
from compendium.models import Entry
from quests.locking import between_battles
from quests.models import AskedCheck, Loot, Member, Quest, Room, Run
from rules.game import Json
from rules.refusal import Refusal
from tables import log, message_deletion
from tables.models import Seat

MOST_STEPS = 20


class Change(NamedTuple):
    rows: str  # a key of `_watched`
    id: int
    before: Json | None  # none for a row that the step made
    after: Json | None  # or deleted


def _watched(quest: Quest) -> dict[str, tuple[QuerySet[Any], list[str]]]:
    """Returns the rows that a step may change, and which columns; with none named, all. Parents come first."""
    heroes = quest.members.values("character")
    return {
        "quest": (Quest.objects.filter(pk=quest.pk), ["id", "progress"]),
        "run": (
            Run.objects.filter(quest=quest) if quest.job_id else Run.objects.none(),
            ["id", "purse", "for_each", "banked", "falls"],
        ),
        "rooms": (Room.objects.filter(quest=quest), []),
        "members": (Member.objects.filter(quest=quest), ["id", "room_id", "unseen"]),
        "loot": (Loot.objects.filter(room__quest=quest), []),
        "checks": (AskedCheck.objects.filter(member__quest=quest), []),
        "recruits": (Recruit.objects.filter(table=quest.table_id), []),
        "heroes": (Character.objects.filter(pk__in=heroes), ["id", "condition", *Currency.values]),
        "possessions": (Possession.objects.filter(character__in=heroes), []),
        "thieves": (Thief.objects.filter(possession__character__in=heroes), []),
    }


def _snapshot(quest: Quest) -> dict[tuple[str, int], Json]:
    return {
        (name, row["id"]): row
        for name, (rows, columns) in _watched(quest).items()
        for row in rows.order_by().values(*columns)
    }


def _changes(before: dict[tuple[str, int], Json], after: dict[tuple[str, int], Json]) -> Iterator[Change]:
    for place in {**before, **after}:
        old, new = before.get(place), after.get(place)
        if old and new:
            differing = [column for column in old if old[column] != new[column]]
            if differing:
                yield Change(*place, *({column: row[column] for column in differing} for row in (old, new)))
        else:
            yield Change(*place, old, new)


@contextmanager
def recorded(quest: Quest) -> Iterator[None]:
    """Records what its block changes as a step. The quest is locked."""
    locks.hold(quest.members.values_list("character", flat=True))  # or a purchase meanwhile would count
    before, first_line = _snapshot(quest), quest.table.last_number + 1
    yield
    if changes := list(_changes(before, _snapshot(quest))):
        quest.table.refresh_from_db(fields=["last_number"])
        quest.steps.create(changes=changes, first_line=first_line, last_line=quest.table.last_number)
        if oldest := list(quest.steps.reverse().values_list("pk", flat=True)[MOST_STEPS:]):
            quest.steps.filter(pk__in=oldest).delete()


def _refund(change: Change, seat: Seat) -> Change:
    """Takes a hero's balances back through the ledger, and returns the rest of the change."""
    if change.rows != "heroes" or not (change.before and change.after):
        return change
    hero = Character.objects.get(pk=change.id)
    for currency in Currency:
        if currency in change.before:
            amount = change.before.pop(currency) - change.after.pop(currency)
            ledger.record(hero, currency, amount, by=seat.user, why="Between battles: undone")
    return change


def _write_back(quest: Quest, changes: list[Change]) -> None:
    watched, now = _watched(quest), _snapshot(quest)
    for rows, id, _, after in changes:
        row = now.get((rows, id))
        is_as_left = row is None if after is None else row is not None and row | after == row
        if not is_as_left:
            raise Refusal("That step can no longer be undone: a hero's sheet or the room has changed since.")
    returning = [before for _, _, before, after in changes if before and not after]
    entries = {row[column] for row in returning for column in ("entry_id", "prize_id") if row.get(column)}
    if Entry.objects.filter(pk__in=entries).count() < len(entries):
        raise Refusal("That step can no longer be undone: something that it took away has been deleted.")
    for rows, id, _, after in changes:
        if rows == "rooms" and after and after.get("is_scene"):
            quest.rooms.filter(pk=id).update(is_scene=False)  # first, since there is never a second scene
    for rows, id, before, after in changes:
        if before and after:
            watched[rows][0].filter(pk=id).update(**before)
        elif before:
            watched[rows][0].model.objects.create(**before)
    for rows, id, before, _ in reversed(changes):
        if before is None:
            watched[rows][0].filter(pk=id).delete()


@transaction.atomic
def undo(quest: Quest, seat: Seat, step_id: int) -> None:
    """Undoes the last step, which the DM's page names, so that two taps do not undo two."""
    quest = between_battles(quest)
    step = quest.steps.last()
    if not step or step.pk != step_id:
        raise Refusal("That is no longer the last step, so nothing was undone.")
    locks.hold(quest.members.values_list("character", flat=True))
    order = list(_watched(quest))
    changes = sorted(
        (_refund(Change(*each), seat) for each in step.changes), key=lambda each: order.index(each.rows)
    )
    _write_back(quest, changes)
    if quest.rooms.filter(members__isnull=False).exclude(key__in=quest.adventure.content.rooms).exists():
        raise Refusal("That step led from a room that has since been deleted.")
    quest.members.update(proposal=None)
    step.delete()
    message_deletion.take_back(quest.table, step.first_line, step.last_line)
    log.note(quest.table, "The DM undoes the last step.")
