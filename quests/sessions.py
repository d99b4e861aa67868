"""Scheduling, opening and closing sessions."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.template.defaultfilters import date
from django.utils import timezone

from accounts.models import notify
from characters import locks
from quests.locking import locked_quest
from quests.models import Quest, Session, Status
from rules.refusal import Refusal
from tables import log
from tables.models import Table

# Opening the table this near a planned session is that session. Any further off, the plan stands.
NEAR = timedelta(hours=12)


def _tell_party(quest: Quest, text: str, moment: datetime) -> None:
    for member in quest.members.select_related("player"):
        local = date(moment.astimezone(member.player.zone), "l j F, H:i T")
        notify([member.player], f"{quest}: {text} {local}.", quest.get_absolute_url())


@transaction.atomic
def schedule(quest: Quest, starts_at: datetime) -> None:
    quest = locked_quest(quest)
    if quest.sessions.get_or_create(starts_at=starts_at, opened_at=None)[1]:
        _tell_party(quest, "a session is planned for", starts_at)


@transaction.atomic
def cancel(quest: Quest, session_id: int) -> None:
    quest = locked_quest(quest)
    for session in quest.sessions.planned().filter(pk=session_id):
        session.delete()
        _tell_party(quest, "the DM has cancelled the session on", session.starts_at)


@transaction.atomic
def open_next(quest: Quest) -> None:
    quest, now = locked_quest(quest), timezone.now()
    if quest.table.in_play:
        return
    party = quest.party()
    if not party:
        raise Refusal("Nobody has joined yet. A session needs at least one hero.")
    locks.begin_quest(party, quest.title, quest.get_absolute_url())
    Quest.objects.filter(pk=quest.pk).update(status=Status.RUNNING)
    Table.objects.filter(pk=quest.table_id).update(in_play=True)
    quest.table.battles.open().restart_clocks()
    planned = quest.sessions.planned().filter(starts_at__range=(now - NEAR, now + NEAR)).first()
    session = planned or Session(quest=quest, starts_at=now)
    session.number = (quest.sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    session.opened_at = now
    session.first_line = log.note(quest.table, f"{session} begins", heading=True).number
    session.save()


@transaction.atomic
def close(quest: Quest) -> None:
    """A battle in progress stays as it is, for the next session."""
    quest = locked_quest(quest)
    for session in quest.sessions.open():
        Table.objects.filter(pk=quest.table_id).update(in_play=False)
        session.closed_at = timezone.now()
        session.last_line = log.note(quest.table, f"{session} ends", heading=True).number
        session.save()
