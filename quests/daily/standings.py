"""This module ranks the parties that have cleared a day's dungeon."""

from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from characters.models import Character
from quests.models import Clear, Run

MOST_LISTED = 20


class Placing(NamedTuple):
    place: int
    run: Run
    heroes: list[Character]
    had_a_dm: bool
    is_own: bool


class Standings(NamedTuple):
    placings: list[Placing]  # the best, and the reader's own wherever it is
    parties: int


def standings(day: date, reader_id: int | None) -> Standings:
    """Counts only an account's first clear, which is the one that was paid.

    Ruling: a party that a DM stepped in for comes after the rest, since a DM can give it anything.
    """
    clears = (
        Clear.objects.filter(Q(player__is_active=True) | Q(player__is_deleted=True), job__day=day, was_paid=True)
        .annotate(had_a_dm=Exists(Run.dms.through.objects.filter(run=OuterRef("run"))))
        .select_related("run", "character__owner", "character__race")
        .defer("character__imported_from")
    )
    heroes: dict[Run, list[Character]] = {}
    marks = {}
    for clear in clears:
        heroes.setdefault(run := clear.run, []).append(clear.character)
        marks[run] = (clear.had_a_dm, len(run.falls), -run.rupees, run.rounds)
    placings, places = [], dict[object, int]()
    for number, run in enumerate(sorted(marks, key=marks.__getitem__), 1):
        place = places.setdefault(marks[run], number)  # equals share one
        is_own = any(hero.owner_id == reader_id for hero in heroes[run])
        if number <= MOST_LISTED or is_own:
            placings.append(Placing(place, run, heroes[run], marks[run][0], is_own))
    return Standings(placings, len(marks))
