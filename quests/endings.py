"""This module finishes or abandons a quest."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.notices.sending import notify
from characters import locks
from combat import closing
from combat.entrants import fighter_id
from combat.payouts import PayoutForm
from quests import party, sessions
from quests.locking import locked_quest, refuse_in_battle
from quests.models import Loot, Quest, Status
from quests.per_game import GAME_QUESTS
from rules.game import Drop, Payout, Share
from rules.refusal import Refusal
from tables import log
from tables.models import Table
from ui.versions import refuse_if_stale, version_of

ended = Signal()  # with the `quest`, in the transaction that has ended it


def payout_form(quest: Quest, changes: Any = None) -> PayoutForm:
    """Returns the form that pays for a finished quest.

    Each hero has a reward, and the DM assigns the prizes and what still lies at the party's feet (Q2).
    """
    heroes = {fighter_id(hero.pk): hero for hero in quest.party()}
    rewards = GAME_QUESTS[quest.game].rewards(quest, len(heroes))
    parts = [Share(id, hero.name, reward) for (id, hero), reward in zip(heroes.items(), rewards, strict=True)]
    lying = Loot.objects.filter(room__in=quest.members.values("room")).select_related("entry")
    things = [*quest.prizes.all(), *(loot.entry for loot in lying)]
    return PayoutForm(changes, Payout(parts, [Drop(entry.name, entry=entry) for entry in things]), heroes)


def end(quest: Quest, status: Status, heading: str, outcome: str = "") -> None:
    """Closes a locked quest's table for good, and frees its heroes."""
    log.note(quest.table, heading, heading=True, recap=heading)
    sessions.close(quest)
    quest.sessions.planned().update(cancelled="The quest has ended.")
    quest.sessions.update(recap_shared=True)
    waiting = [application.player for application in quest.applications.select_related("player")]
    notify(waiting, f"{quest} has ended without a seat for you.", reverse("board"))
    quest.applications.all().delete()
    quest.table.recruits.all().delete()
    Quest.objects.filter(pk=quest.pk).update(status=status, ended_at=timezone.now(), outcome=outcome)
    Table.objects.filter(pk=quest.table_id).update(closed=True)
    locks.end_quest(heroes := quest.party(), quest.pk)
    party.seat_the_freed(heroes)
    ended.send(Quest, quest=quest)


@transaction.atomic
def finish(quest: Quest, dm: User, changes: Any = None, outcome: str = "") -> None:
    quest = locked_quest(quest)
    if quest.status != Status.RUNNING:
        raise Refusal("This quest has not had a session yet, so there is nothing to finish.")
    refuse_in_battle(quest)
    locks.hold(quest.members.values_list("character", flat=True))
    paid = payout_form(quest, changes or {}).pay(dm, f"Finished {quest.public_title}")
    for hero in quest.party():
        earned = f"{hero} earns {paid.get(hero, 'nothing')}."
        log.note(quest.table, earned)
        notify([hero.owner], f"{quest} is finished. {earned}", hero.get_absolute_url())
    end(quest, Status.FINISHED, "The quest is finished!", outcome)


@transaction.atomic
def abandon(quest: Quest, dm: User, outcome: str = "") -> None:
    quest = locked_quest(quest)
    closing.break_off(quest.table, dm)
    end(quest, Status.ABANDONED, "The quest is abandoned.", outcome)
    notify(quest.players(), f"{quest} has been abandoned.", quest.get_absolute_url())


@transaction.atomic
def record_outcome(quest: Quest, version: int, outcome: str) -> None:
    log.locked_table(quest.table_id)
    quest.refresh_from_db(fields=["outcome"])
    refuse_if_stale("The outcome", seen=version, now=version_of(quest.outcome))
    Quest.objects.ended().filter(pk=quest.pk).update(outcome=outcome)
