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


def is_outdated(job: Job) -> bool:
    return bool(job.source and job.source.version != job.adventure.source_version)


@transaction.atomic
def put_up(source: Adventure, **notice: Any) -> Job:
    """Makes or renews an adventure's job, from the adventure as it is now. Its caller has checked it.

    An adventure has one job for good, so taking it down and putting it up again pays nobody twice.
    """
    job = Job.objects.filter(source=source).first() or Job(source=source, game=source.game, **notice_from(source))
    old = job.adventure if job.pk and is_outdated(job) else None
    if old or not job.pk:
        job.adventure = writing.copy(source, None, is_a_quests=True)
    for name, value in notice.items():
        setattr(job, name, value)
    job.save()
    if old:
        library.delete(old)  # parties that are under way have their own copies
    return job


def publish(dm: User, source: Adventure, **notice: Any) -> Job:
    """Publishes a DM's adventure, or its new version. `notice` has columns of `Job`."""
    if not dm.is_dm or source.owner != dm or source.is_a_quests:
        raise Refusal("Only the DM who has an adventure in their own library can publish it as a job.")
    refuse_if(why_it_needs_a_dm(source.content))
    with transaction.atomic():
        if Adventure.objects.select_for_update().filter(pk=source.pk, version=source.version).first() is None:
            raise Refusal("The adventure has just been edited. Publish it again, to have the new version checked.")
        return put_up(source, author=dm, is_withdrawn=False, **notice)


def may_withdraw(user: User, job: Job) -> bool:
    return user.is_owner or user.pk == job.author_id


def set_withdrawn(job: Job, by: User, is_withdrawn: bool) -> None:
    """Takes a job off the board, or puts it back. Parties that are under way play on, and are paid."""
    if not may_withdraw(by, job) or not (is_withdrawn or by.is_dm):
        raise Refusal("Only the DM who published a job, or the site's owner, can do that.")
    Job.objects.filter(pk=job.pk).update(is_withdrawn=is_withdrawn)
