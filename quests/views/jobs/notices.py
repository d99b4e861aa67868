"""This module finds the standing jobs, and the parties with seats open, that the board and Home offer a reader."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, Value
from django.utils import timezone

from accounts.models import User
from compendium.models import Entry
from quests.models import Clear, Job, Quest
from quests.models.jobs import JobQuerySet
from quests.models.postings import QuestQuerySet
from rules.looks import Look

MOST_FIGURES = 4


class JobNotice(NamedTuple):
    job: Job
    looks: list[Look]
    is_cleared: bool  # by one of the reader's heroes


def with_clears(jobs: JobQuerySet, reader: object) -> JobQuerySet:
    """Notes which jobs the reader's heroes have cleared, and puts those last. The reader may be a visitor."""
    if not isinstance(reader, User):
        return jobs.annotate(is_cleared=Value(False))
    cleared = Exists(Clear.objects.filter(job=OuterRef("pk"), player=reader))
    return jobs.annotate(is_cleared=cleared).order_by("is_cleared", *jobs.query.order_by)


def offered_to(reader: object) -> JobQuerySet:
    return with_clears(Job.objects.on_the_board(), reader)


def notices_of(jobs: Iterable[Any]) -> list[JobNotice]:
    """Stands ready-made heroes on the notices of jobs that were fetched `with_clears`, since foes are secret."""
    if not (jobs := list(jobs)):
        return []
    heroes = list(Entry.objects.filter(kind="hero", published=True, retired=False).exclude(key="").order_by("id"))

    def looks(job: Job) -> list[Look]:
        cast = [each for each in heroes if each.game == job.game]
        size = min(job.party_size, MOST_FIGURES, len(cast))
        return [cast[(job.pk * 3 + place) % len(cast)].look for place in range(size)]

    return [JobNotice(job, looks(job), job.is_cleared) for job in jobs]


def open_runs(reader: object) -> QuestQuerySet:
    """Returns the runs in which the reader could take a seat. One that has stalled is no longer offered."""
    jobs = Job.objects.open().filter(Q(day=None) | Q(day=timezone.now().date()))
    runs = Quest.objects.listed().filter(job__in=jobs).lively().recruiting()
    if isinstance(reader, User):
        runs = runs.exclude(members__player=reader).exclude(departed=reader).exclude(run__dms=reader)
    # Fetched apart, since PostgreSQL takes seconds over this when it is inside the board's own query.
    return Quest.objects.filter(pk__in=list(runs.values_list("pk", flat=True)))
