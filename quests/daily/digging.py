"""This module has today's dungeon made when it is first needed: once, however many ask, in whichever processes."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from adventures import generating, library
from quests.daily import days
from quests.models import Digging, Job
from rules.adventures import model
from rules.refusal import Refusal

LEASE = timedelta(seconds=generating.LONGEST_WAIT + 15)
REST = timedelta(seconds=20)  # after a try that found the site too busy


def _claim(day: date, until: datetime) -> bool:
    if Digging.objects.get_or_create(day=day, defaults={"lapses_at": until})[1]:
        return True
    return bool(Digging.objects.filter(day=day, lapses_at__lte=timezone.now()).update(lapses_at=until))


def _clear_away(before: date) -> None:
    """Deletes the earlier days' dungeons that nobody set out on."""
    Digging.objects.filter(day__lt=before).delete()
    for job in Job.objects.filter(day__lt=before, quests=None).select_related("adventure"):
        job.delete()
        library.delete(job.adventure)


@transaction.atomic
def store(day: date, dungeon: model.Adventure) -> None:
    list(Digging.objects.select_for_update().filter(day=day))  # one whose lease has lapsed may still finish
    if Job.objects.filter(day=day).exists():
        return
    job = days.notice_for(day)
    job.adventure, job.is_barred = generating.store(None, dungeon, is_a_quests=True), not days.is_on()
    job.save()
    _clear_away(day - timedelta(days=1))  # someone may be setting out on yesterday's, at the stroke of midnight


def dig() -> None:
    """Makes today's dungeon, which takes some seconds, so it belongs outside any transaction.

    It returns at once if the dungeon is made, or if another request is making it.
    """
    day = days.today()
    if not days.is_on() or Job.objects.filter(day=day).exists() or not _claim(day, timezone.now() + LEASE):
        return
    try:
        dungeon = generating.generated(days.order_for(day))
    except Refusal:
        Digging.objects.filter(day=day).update(lapses_at=timezone.now() + REST)
        return
    store(day, dungeon)
