"""This module puts an adventure on the board as a standing job, and takes it off again."""

from typing import Any

from django.db import transaction

from accounts.models import User
from adventures import library, writing
from adventures.models import Adventure
from quests.models import Job
from quests.own_copies import notice_from
from rules.adventures.checking.unattended import why_it_needs_a_dm
from rules.refusal import Refusal, refuse_if
from ui.versions import refuse_if_stale, version_of

NOTICE = ("title", "story", "client", "place", "scenery", "difficulty", "party_size")


def is_outdated(job: Job) -> bool:
    return bool(job.source and job.source.version != job.adventure.source_version)


@transaction.atomic
def put_up(source: Adventure, **notice: Any) -> Job:
    """Makes or renews an adventure's job, from the adventure as it is now. Its caller has checked it.

    An adventure has one job for good, so taking it down and putting it up again pays nobody twice.
    """
    job = Job.objects.select_for_update().filter(source=source).first()
    job = job or Job(source=source, game=source.game, **notice_from(source))
    old = job.adventure if job.pk and is_outdated(job) else None
    if old or not job.pk:
        job.adventure = writing.copy(source, None, is_a_quests=True)
    for name, value in notice.items():
        setattr(job, name, value)
    job.save()
    if old:
        library.delete(old)  # parties that are under way have their own copies
    return job


def why_not_publish(dm: User, source: Adventure) -> str | None:
    """Says why an adventure cannot be a job as it is now. It runs the checker, so ask before a transaction."""
    if not dm.is_dm or source.owner != dm or source.is_a_quests:
        return "Only the DM who has an adventure in their own library can publish it as a job."
    return why_it_needs_a_dm(source.content)


@transaction.atomic
def put_up_checked(dm: User, source: Adventure, **notice: Any) -> Job:
    """Makes or renews the job of an adventure that has just passed `why_not_publish`."""
    if Adventure.objects.select_for_update().filter(pk=source.pk, version=source.version).first() is None:
        raise Refusal("The adventure has just been edited. Publish it again, to have the new version checked.")
    return put_up(source, author=dm, **notice)


def publish(dm: User, source: Adventure, **notice: Any) -> Job:
    """Checks and publishes a DM's adventure, or its new version. `notice` has columns of `Job`."""
    refuse_if(why_not_publish(dm, source))
    return put_up_checked(dm, source, is_withdrawn=False, **notice)


def notice_of(job: Job) -> dict[str, Any]:
    return {name: getattr(job, name) for name in (*NOTICE, "reward")}


def _locked(job: Job) -> Job:
    return Job.objects.select_for_update().get(pk=job.pk)


def may_edit(user: User, job: Job) -> bool:
    return user.is_dm and user.pk == job.author_id


@transaction.atomic
def revise(job: Job, version: int, **notice: Any) -> None:
    job = _locked(job)
    refuse_if_stale("The notice", seen=version, now=version_of(notice_of(job)))
    for name, value in notice.items():
        setattr(job, name, value)
    job.save()


def may_withdraw(user: User, job: Job) -> bool:
    return user.is_owner or user.pk == job.author_id


def why_it_stays_off(job: Job) -> str | None:
    if job.is_erased:
        return "Its author has deleted it with their account."
    return "The site's owner has withdrawn this job, and only they can put it back." if job.is_barred else None


@transaction.atomic
def set_withdrawn(job: Job, by: User, is_withdrawn: bool) -> None:
    """Takes a job off the board, or puts it back. Parties that are under way play on, and are paid.

    Its author and the site's owner each undo only their own withdrawal.
    """
    job = _locked(job)
    if not may_withdraw(by, job) or not (is_withdrawn or by.is_dm):
        raise Refusal("Only the DM who published a job, or the site's owner, can do that.")
    if by.pk == job.author_id:
        job.is_withdrawn = is_withdrawn
    if by.is_owner:
        job.is_barred = is_withdrawn and by.pk != job.author_id
    if not is_withdrawn:
        refuse_if(why_it_stays_off(job))
        if job.poster and job.poster.ended:
            job.poster = None  # so it comes back with a notice of its own
    job.save(update_fields=["is_withdrawn", "is_barred", "poster"])
