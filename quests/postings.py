"""Posting a quest, changing it, and ending it."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User, notify
from characters import ledger, locks
from characters.models import Character, Currency
from quests import sessions
from quests.locking import locked_quest, refuse_in_battle
from quests.models import Quest, Status
from rules.refusal import Refusal
from rules.rewards import shares
from rules.words import counted
from tables import log
from tables.models import Table


@transaction.atomic
def post(dm: User | None, *, key: str, **posting: Any) -> Quest:
    if posted := Quest.objects.filter(key=key).first():
        return posted
    table = Table.objects.create()
    if dm:
        table.seats.create(user=dm, is_dm=True)
    return Quest.objects.create(dm=dm, table=table, key=key, **posting)


@transaction.atomic
def revise(quest: Quest, **posting: Any) -> None:
    quest = locked_quest(quest)
    joined = quest.members.count()
    if posting["party_size"] < joined:
        raise Refusal(f"{joined} players have already joined, so the party cannot be smaller than that.")
    Quest.objects.filter(pk=quest.pk).update(**posting)
    quest.refresh_from_db()
    if quest.status == Status.RUNNING:
        locks.begin_quest(quest.party(), quest.title, quest.get_absolute_url())
    log.note(quest.table, "The DM has changed the quest's notice.")


def payout(quest: Quest) -> list[tuple[Character, int]]:
    """Q2: each hero's share of the purse."""
    party = quest.party()
    return list(zip(party, shares(quest.rupees, len(party)), strict=True))


@transaction.atomic
def finish(quest: Quest, dm: User) -> None:
    quest = locked_quest(quest)
    if quest.status != Status.RUNNING:
        raise Refusal("This quest has not had a session yet, so there is nothing to finish.")
    _end(quest, Status.FINISHED, "The quest is finished!")
    containers = counted(quest.heart_containers, "Heart Container")
    for character, rupees in payout(quest):
        why = ledger.marked(dm, character, f"Finished {quest}")
        ledger.record(character, Currency.RUPEES, rupees, by=dm, why=why)
        ledger.record(character, Currency.HEART_CONTAINERS, quest.heart_containers, by=dm, why=why)
        earned = f"{character} earns {counted(rupees, 'Rupee')} and {containers}."
        log.note(quest.table, earned)
        notify([character.owner], f"{quest} is finished. {earned}", character.get_absolute_url())


@transaction.atomic
def abandon(quest: Quest) -> None:
    quest = locked_quest(quest)
    _end(quest, Status.ABANDONED, "The quest is abandoned.")
    notify((hero.owner for hero in quest.party()), f"{quest} has been abandoned.", quest.get_absolute_url())


def _end(quest: Quest, status: Status, heading: str) -> None:
    refuse_in_battle(quest)
    sessions.close(quest)
    quest.sessions.planned().delete()
    Quest.objects.filter(pk=quest.pk).update(status=status, ended_at=timezone.now())
    Table.objects.filter(pk=quest.table_id).update(closed=True)
    locks.end_quest(quest.party(), quest.get_absolute_url())
    log.note(quest.table, heading, heading=True)


@transaction.atomic
def take_over(quest: Quest, owner: User) -> None:
    """Or a DM who has vanished would hold the party's characters for ever."""
    quest = locked_quest(quest)
    if quest.dm != owner:
        notify(filter(None, [quest.dm]), f"{owner} has taken over {quest}.", quest.get_absolute_url())
        quest.pass_to(owner)
        log.note(quest.table, f"{owner} is now the DM.")
