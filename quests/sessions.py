"""This module plans, cancels, opens and closes sessions, and takes the players' replies."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.notices.sending import notify
from combat.outages import watch
from quests import party, recaps
from quests.exploring import steps
from quests.locking import locked_quest
from quests.models import Answer, Quest, Session, Status
from quests.models.sessions import LATENESS
from quests.times import local, weekly
from rules.refusal import Refusal
from tables import log
from tables.models import Table

# Opening the table this near a planned session is that session. Any further off, the plan stands.
NEAR = timedelta(hours=3)
MOST_PLANNED = 104


@transaction.atomic
def schedule(quest: Quest, starts_at: datetime, zone: ZoneInfo, weeks: int = 1) -> None:
    quest, added = locked_quest(quest), []
    series: dict[str, object] = {}
    for moment in weekly(starts_at, zone, weeks):
        session, is_new = quest.sessions.planned().get_or_create(quest=quest, starts_at=moment, defaults=series)
        series = {"repeats_in": zone.key, "week_before": moment}
        if is_new:
            added.append(session)
    if quest.sessions.coming().count() > MOST_PLANNED:
        raise Refusal(f"A quest has at most {MOST_PLANNED} sessions planned.")
    for player in quest.players() if added else ():
        first = local(added[0].starts_at, player)
        plan = (
            f"{len(added)} weekly sessions are planned from {first}."
            if added[1:]
            else f"a session is planned for {first}."
        )
        moves = (f" {local(s.starts_at, player)}. {move}" for s in added if (move := s.move_in(player.zone)))
        notify([player], f"{quest}: {plan}{''.join(moves)} Can you come?", quest.get_absolute_url())
    log.invalidate_panels(quest.table)


@transaction.atomic
def reply(quest: Quest, session_id: int, player: User, answer: Answer) -> None:
    quest = locked_quest(quest)
    if not (session := quest.sessions.coming().filter(pk=session_id).first()):
        raise Refusal("That session has begun, or has been cancelled.")
    had_declined = session.replies.filter(player=player, answer=Answer.NO).exists()
    session.replies.update_or_create(player=player, defaults={"answer": answer})
    if answer == Answer.NO and not had_declined and quest.dm:
        text = f"{quest}: {player} cannot come on {local(session.starts_at, quest.dm)}."
        notify([quest.dm], text, quest.get_absolute_url())


def _cancel(quest: Quest, session: Session, why: str, told: list[User]) -> None:
    Session.objects.filter(pk=session.pk).update(cancelled=why)
    for user in dict.fromkeys(told):
        text = f"{quest}: the session on {local(session.starts_at, user)} is cancelled. {why}"
        notify([user], text, quest.get_absolute_url())


@transaction.atomic
def cancel(quest: Quest, session_id: int) -> None:
    quest = locked_quest(quest)
    for session in quest.sessions.planned().filter(pk=session_id):
        _cancel(quest, session, "The DM called it off.", quest.players())
        log.invalidate_panels(quest.table)


def _lapsing() -> QuerySet[Session]:
    """Returns the sessions whose DM counts as late.

    Nobody can come while the site is down, so a session that can still open gets its 30 minutes afresh.
    """
    overdue, now = Session.objects.overdue(), timezone.now()
    if watch.is_behind or (watch.back_at and now - watch.back_at < LATENESS):
        return overdue.filter(starts_at__lt=now - NEAR)
    return overdue


@transaction.atomic
def _lapse(quest: Quest) -> None:
    table = log.locked_table(quest.table_id)
    for session in _lapsing().filter(quest=quest):
        around = (session.starts_at - LATENESS, session.starts_at + LATENESS)
        if quest.dm and table.lines.filter(author=quest.dm, at__range=around).exists():
            Session.objects.filter(pk=session.pk).update(dm_came=True)
        else:
            why = "The DM had not come 30 minutes after the start."
            _cancel(quest, session, why, [*quest.players(), *filter(None, [quest.dm])])
            log.note(table, f"A session is cancelled. {why}")


def lapse_overdue() -> None:
    """Deals with sessions whose DM is late (Q3). It is safe at any time, and one query if nothing is due."""
    first = Session.objects.awaited().first()
    if first and first.starts_at <= timezone.now() - LATENESS:
        for quest in {session.quest for session in _lapsing().select_related("quest")}:
            _lapse(quest)


@transaction.atomic
def open_next(quest: Quest) -> None:
    quest, now = locked_quest(quest), timezone.now()
    if quest.table.in_play:
        return
    party.muster(quest)
    _lapse(quest)
    Quest.objects.filter(pk=quest.pk).update(status=Status.RUNNING)
    Table.objects.filter(pk=quest.table_id).update(in_play=True)
    quest.table.battles.open().restart_clocks()
    near = quest.sessions.planned().filter(starts_at__range=(now - NEAR, now + NEAR))
    session = min(near, key=lambda each: abs(each.starts_at - now), default=Session(quest=quest, starts_at=now))
    before = quest.sessions.played().last()
    session.number = (quest.sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    session.opened_at = now
    begins = "The job begins" if quest.job_id else f"{session} begins"
    session.first_line = log.note(quest.table, begins, heading=True).number
    session.save()
    if before:
        recaps.read_out(before)
    party.set_out(quest)
    steps.open_session(quest, is_first=quest.status == Status.POSTED)
    if not quest.job_id:
        others = (player for player in quest.players() if player != quest.dm)
        notify(others, f"{quest}: {session} has begun.", quest.table.get_absolute_url())


@transaction.atomic
def close(quest: Quest) -> None:
    """Closes the open session and drafts its recap. A battle in progress stays as it is, for the next session."""
    quest = locked_quest(quest)
    for session in quest.sessions.open():
        Table.objects.filter(pk=quest.table_id).update(in_play=False)
        session.closed_at = timezone.now()
        link = ("Transcript", session.get_absolute_url())
        ends = "The end" if quest.job_id else f"{session} ends"
        session.last_line = log.note(quest.table, ends, heading=True, link=link).number
        session.recap = recaps.draft(session)
        session.save()
