"""This module writes sessions as iCalendar feeds.

Each is its own event in UTC, so no calendar app has to know a zone's rules.
"""

import re
from collections.abc import Callable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from icalendar import Alarm, Calendar, Event, Timezone

from accounts.models import User
from quests.models import Answer, Quest, Reply, Session
from quests.models.postings import SESSION_LENGTH

KEPT = timedelta(days=30)
ALARMS = (timedelta(days=1), timedelta(minutes=30))
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def _event(session: Session, link: str, reader: User | None, rings: bool) -> Event:
    quest, event = session.quest, Event()
    title = _CONTROL.sub(" ", quest.title)
    notes = [session.cancelled, session.move_in(reader.zone) if reader else "", link]
    event.add("uid", str(session.uid))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", session.starts_at)
    event.add("dtend", session.starts_at + SESSION_LENGTH)
    event.add("summary", f"Cancelled: {title}" if session.cancelled else title)
    event.add("description", "\n".join(filter(None, notes)))
    event.add("url", link)
    event.add("status", "CANCELLED" if session.cancelled else "CONFIRMED")
    event.add("sequence", 1 if session.cancelled else 0)
    for before in ALARMS if rings and not session.cancelled else ():
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", title)
        alarm.add("trigger", -before)
        event.add_component(alarm)
    return event


def feed(quests: QuerySet[Quest], absolute: Callable[[str], str], reader: User | None = None) -> bytes:
    """Returns the quests' sessions as a calendar.

    With a `reader` it has alarms, except for what they have said no to. A job's run has no dates.
    """
    calendar = Calendar()
    calendar.add("prodid", "-//ZURPG//Sessions//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "My ZURPG sessions" if reader else "ZURPG sessions")
    declined = Reply.objects.filter(player=reader, answer=Answer.NO) if reader else Reply.objects.none()
    silent = set(declined.values_list("session", flat=True))
    sessions = Session.objects.filter(quest__in=quests, quest__job=None, starts_at__gt=timezone.now() - KEPT)
    for session in sessions.select_related("quest"):
        link = absolute(session.quest.get_absolute_url())
        calendar.add_component(_event(session, link, reader, bool(reader) and session.pk not in silent))
    if not calendar.subcomponents:  # RFC 5545 asks for at least one, and a time zone shows as nothing
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())
