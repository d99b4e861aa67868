"""This module erases the standing jobs that a DM published, and what a DM wrote in runs that they stepped into.

A party that is under way plays on, so its copy of the adventure is erased only when its run ends.
"""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from msgspec import structs

from accounts.models import User
from adventures import writing
from adventures.models import Picture
from adventures.pictures import let_go
from quests.endings import ended
from quests.models import AskedCheck, CampStep, Job, Quest, Run
from tables.models import Line
from zurpg_site.people.erasing_adventures import erase_copy
from zurpg_site.people.erasing_quests import erase_notices, erase_quests, erase_reasons
from zurpg_site.people.rewriting import GONE, erased, redraw, rewrite


def _erase_runs(quests: QuerySet[Quest]) -> None:
    erase_quests(quests)
    rewrite(Run.objects.filter(quest__in=quests), ["ending"], erased(["ending"]))


@receiver(ended)
def _erase_a_run_that_played_on(quest: Quest, **_: Any) -> None:
    if Job.objects.filter(pk=quest.job_id or 0, is_erased=True).exists():
        _erase_runs(Quest.objects.filter(pk=quest.pk))


def erase_jobs(author: User) -> None:
    """Takes their jobs off the board for good. The rows stay, since heroes' deeds name them."""
    jobs, runs = author.jobs.all(), Quest.objects.filter(job__author=author)
    jobs.update(is_erased=True)
    erase_notices(jobs)
    for job in jobs.select_related("adventure"):
        erase_copy(job.adventure, job.title)
    held = Picture.objects.filter(adventure__in=jobs.values("adventure"))
    names = set(held.values_list("name", flat=True))
    held.delete()
    let_go(names)
    erase_notices(runs)
    _erase_runs(runs.ended())


def _erase_added_rooms(quest: Quest) -> None:
    own, published = quest.adventure, quest.run.job.adventure.content.rooms
    content, texts = own.content, set()
    for key, room in own.content.rooms.items():
        if key not in published and room.text:
            content = content.with_room(key, structs.replace(room, text=GONE))
            texts.add(room.text)
    if texts:
        writing.revise(own, own.version, content)
        erase = erased(["text"], texts)
        rewrite(CampStep.objects.filter(quest=quest), ["changes"], erase)
        redraw(rewrite(Line.objects.filter(table=quest.table_id, kind="page"), ["data"], erase))


def erase_stepping_in(dm: User) -> None:
    """Erases the rooms that they described and the reasons that they gave for checks. The rest is the author's."""
    runs = Quest.objects.filter(run__dms=dm)
    erase_reasons(runs, AskedCheck.objects.filter(member__quest__in=runs, thing=""))
    for quest in runs.select_related("adventure"):
        _erase_added_rooms(quest)
