"""This module works out the deeds on a hero's sheet, as far as one reader may know of them.

Anyone who is signed in may read a sheet, and a replay is open to whoever has its link. So:

| Of a battle in | The boss is shown to | The replay is shown to |
|---|---|---|
| Any quest or job | Those at its table who saw it | The same |
| A finished quest from the board | Everyone, unless the party was split or a foe veiled | Nobody else |
| A cleared job, if the party was not split | Those whom it cannot spoil | The same |

A job cannot be spoiled for its author, or for someone who has cleared it. Nor can a dungeon whose day is over.
Anyone else is told only that the job's boss was beaten.
"""

from datetime import datetime
from typing import ClassVar

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct, convert

from accounts.models import User
from characters.models import Character
from combat.models import Combatant
from quests.models import Admission, Clear, Quest, Status, Victory
from quests.renown.recording import Foe
from rules.looks import Look
from tables.models import Seat
from ui.panels import Panel

BEST_FIGHTS = 3
MOST_BOSSES = 24
MOST_LISTED = 8  # of quests, and of jobs


class Trophy(Struct, frozen=True):
    name: str
    look: Look | None  # none for a boss that the reader has yet to meet
    times: int


class Fight(Struct, frozen=True):
    title: str
    quest: str
    link: str
    scenery: str
    looks: list[Look]
    rounds: int


class Errand(Struct, frozen=True):
    """Holds a quest that was finished, or a job that was cleared."""

    title: str
    link: str
    scenery: str
    at: datetime
    times: int = 1


class Deeds(Panel, frozen=True):
    template: ClassVar[str] = "quests/renown/deeds.html"

    hero: str
    is_own: bool
    victories: int
    trophies: list[Trophy]
    fights: list[Fight]
    quests: list[Errand]  # the latest
    all_quests: int
    jobs: list[Errand]
    all_jobs: int

    @property
    def is_blank(self) -> bool:
        return not (self.victories or self.quests or self.jobs)


def _seats(reader: User, table: str) -> QuerySet[Seat]:
    return Seat.objects.filter(user=reader, table=OuterRef(table))


def _saw_it(reader: User) -> Q:
    seats = _seats(reader, "quest__table")
    fought = Combatant.objects.filter(battle=OuterRef("battle"), player=reader)
    heard = Q(battle__audience=None) | Q(Exists(fought)) | Q(Exists(seats.filter(is_dm=True)))
    return Q(Exists(seats)) & heard


def _cannot_spoil(reader: User) -> Q:
    has_cleared = Exists(Clear.objects.filter(job=OuterRef("quest__job"), player=reader))
    is_over = Q(quest__job__day__lt=timezone.now().date(), was_veiled=False)
    return Q(has_cleared) | Q(quest__job__author=reader) | is_over


def _trophies(known: QuerySet[Victory], shrouded: QuerySet[Victory]) -> list[Trophy]:
    def tally(victories: QuerySet[Victory], column: str) -> list[tuple[object, int]]:
        alike = victories.filter(over_a_boss=True).values(column).annotate(times=Count("id"), last=Max("id"))
        return list(alike.order_by("-last").values_list(column, "times")[:MOST_BOSSES])

    by_name: dict[str, Trophy] = {}
    for bosses, times in tally(known, "bosses"):
        for boss in convert(bosses, list[Foe]):
            later = by_name.get(boss.name, Trophy(boss.name, boss.look, 0))
            by_name[boss.name] = Trophy(boss.name, later.look, later.times + times)
    unmet = [Trophy(f"A boss of {title}", None, times) for title, times in tally(shrouded, "quest__title")]
    return [*by_name.values(), *unmet][:MOST_BOSSES]


def _fights(victories: QuerySet[Victory]) -> list[Fight]:
    shown = ("character", "rounds", "foes", "battle__title", "battle__token", "battle__scenery", "quest__title")
    best = victories.select_related("battle", "quest").only(*shown).order_by("-over_a_boss", "-rounds", "-id")
    return [
        Fight(
            each.battle.title,
            each.quest.title,
            each.battle.get_absolute_url(),
            each.battle.scenery,
            [foe.look for foe in convert(each.foes, list[Foe])],
            each.rounds,
        )
        for each in best[:BEST_FIGHTS]
    ]


def _quests(finished: QuerySet[Quest], reader: User) -> list[Errand]:
    latest = finished.annotate(is_seated=Exists(_seats(reader, "table"))).order_by("-ended_at")
    return [
        Errand(each.title, each.get_absolute_url(), each.scenery, each.ended_at or each.posted_at)
        if each.is_listed or each.is_seated or reader.is_owner
        else Errand("A private quest", "", "", each.ended_at or each.posted_at)
        for each in latest.only("title", "scenery", "admission", "ended_at", "posted_at")[:MOST_LISTED]
    ]


def _jobs(clears: QuerySet[Clear]) -> list[Errand]:
    by_job = clears.values("job", "job__title", "job__scenery")
    latest = by_job.annotate(times=Count("id"), at=Max("run__quest__ended_at")).order_by("-at")
    return [
        Errand(
            each["job__title"],
            reverse("job", args=[each["job"]]),
            each["job__scenery"],
            each["at"],
            each["times"],
        )
        for each in latest[:MOST_LISTED]
    ]


def deeds_of(hero: Character, reader: User) -> Deeds:
    won = hero.victories.all()
    is_told = Q(quest__status=Status.FINISHED, battle__audience=None)
    of_a_job = is_told & Q(quest__job__isnull=False)
    of_the_board = is_told & Q(quest__job=None, was_veiled=False) & ~Q(quest__admission=Admission.INVITED)
    may_replay = _saw_it(reader) | (of_a_job & _cannot_spoil(reader))
    known = won.filter(may_replay | of_the_board)
    finished = Quest.objects.filter(members__character=hero, status=Status.FINISHED, job=None)
    return Deeds(
        hero.name,
        is_own=hero.owner_id == reader.pk,
        victories=won.filter(may_replay | of_the_board | of_a_job).count(),
        trophies=_trophies(known, won.filter(of_a_job).exclude(pk__in=known.values("pk"))),
        fights=_fights(won.filter(may_replay)),
        quests=_quests(finished, reader),
        all_quests=finished.count(),
        jobs=_jobs(hero.clears.all()),
        all_jobs=hero.clears.order_by().values("job").distinct().count(),
    )
