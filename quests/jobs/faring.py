"""This module counts how parties have fared on a job, room by room, for its author."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Q

from quests.models import Job, Room, Run, Status

GONE = "Rooms of an earlier version"


class Trouble(NamedTuple):
    room: str
    falls: int
    given_up: int
    stalled: int


class Fared(NamedTuple):
    runs: int
    cleared: int
    given_up: int
    stalled: int
    rooms: list[Trouble]  # the worst first

    @property
    def under_way(self) -> int:
        return self.runs - self.cleared - self.given_up - self.stalled


def how_parties_fared(job: Job) -> Fared:
    """Takes the same few queries, however many parties there have been."""
    rooms = job.adventure.content.rooms

    def known(key: str) -> str:
        return key if key in rooms else ""

    wipes = Run.objects.filter(quest__job=job).values_list("falls", flat=True)
    falls = Counter(known(key) for keys in wipes.iterator() for key in keys)
    scenes = Room.objects.filter(quest__job=job, is_scene=True)

    def by_room(which: Q) -> Counter[str]:
        counts: Counter[str] = Counter()
        for key, number in scenes.filter(which).order_by().values_list("key").annotate(Count("id")):
            counts[known(key)] += number
        return counts

    given_up = by_room(Q(quest__status=Status.ABANDONED))
    stalled = by_room(Q(quest__in=job.quests.stalled()))
    totals = job.quests.aggregate(runs=Count("id"), cleared=Count("id", filter=Q(status=Status.FINISHED)))
    troubles = [
        Trouble(rooms[key].name if key else GONE, falls[key], given_up[key], stalled[key])
        for key, _ in (falls + given_up + stalled).most_common()
    ]
    return Fared(totals["runs"], totals["cleared"], given_up.total(), stalled.total(), troubles)
