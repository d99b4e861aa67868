"""These views serve what anyone may read: the board, the chronicle and the calendars."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, When
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import searched_words
from quests import calendars
from quests.models import Difficulty, Job, Poster, Quest
from quests.models.jobs import JobQuerySet
from quests.models.postings import QuestQuerySet
from quests.views.jobs import notices
from quests.views.marks import marks_for
from rules.games import GAMES, game_choices
from storage.search import mentioning

FILTERS = {
    "": "On the board",
    "now": "Start now",
    "seats": "Seats left",
    "wanted": "Wanted",
    "ended": "Ended",
    "settled": "Past prices",
}
LENGTHS = {"one": ("One session", 1, 1), "short": ("2 or 3 sessions", 2, 3), "long": ("4 or more", 4, 99)}
PAGE = 24
POSTERS_BESIDE_JOBS = 6
STANDING_BESIDE_QUESTS = 6  # the rest are under "Start now"


class _OneAfterAnother:
    """Lets a `Paginator` page through several querysets as one list."""

    def __init__(self, *lists: QuerySet[Any]) -> None:
        self.lists = [(each, each.count()) for each in lists]

    def __len__(self) -> int:
        return sum(length for _, length in self.lists)

    def __getitem__(self, wanted: slice) -> list[Any]:
        found: list[Any] = []
        start, stop = wanted.start, wanted.stop
        for rows, length in self.lists:
            if start < length and stop > 0:
                found += rows[max(start, 0) : stop]
            start, stop = start - length, stop - length
        return found


def _terms(asked: QueryDict) -> Q:
    """Matches the quests, or the standing jobs, that have the game and difficulty that were asked for."""
    terms = Q()
    if asked.get("difficulty") in Difficulty.values:
        terms &= Q(difficulty=asked["difficulty"])
    if asked.get("game") in GAMES:
        terms &= Q(game=asked["game"])
    return terms


def _quests(reader: object, show: str, wanted: Q) -> tuple[QuestQuerySet, dict[int, str]]:
    """Returns the DMs' quests and the runs with open seats, the marked ones first, and the DMs' quests' marks."""
    listed = Quest.objects.listed().posted_by_dms().filter(wanted)
    marks = marks_for(reader, listed) if isinstance(reader, User) else {}
    if show == "ended":
        return listed.ended().for_board(), marks
    posted = {"seats": listed.recruiting(), "now": listed.filter(pk__in=marks)}.get(show, listed.on_the_board())
    runs = notices.open_runs(reader).filter(wanted)
    quests = Quest.objects.filter(Q(pk__in=posted.values("pk")) | Q(pk__in=runs.values("pk"))).for_board()
    marked_first = Case(When(pk__in=list(marks), then=0), When(job__isnull=False, then=1), default=2)
    return quests.order_by(marked_first, *quests.query.order_by), marks


def _standing(reader: object, show: str) -> JobQuerySet:
    """Returns the standing jobs of a filter. Those that are withdrawn are there for whoever can put them back."""
    if show in ("", "now"):
        return notices.offered_to(reader)
    jobs = notices.with_clears(Job.objects.filter(day=None, is_erased=False).order_by("-id"), reader)
    if show != "ended" or not (isinstance(reader, User) and reader.is_dm):
        return jobs.none()
    withdrawn = jobs.exclude(pk__in=Job.objects.open())
    return withdrawn if reader.is_owner else withdrawn.filter(author=reader)


@login_not_required
def show_board(request: HttpRequest) -> HttpResponse:
    words, asked = searched_words(request), request.GET
    show = str(asked["show"]) if asked.get("show") in FILTERS else ""
    terms, length = _terms(asked), LENGTHS.get(asked.get("length", ""))
    wanted = mentioning(words, "folded_text") & terms
    quests, marks = _quests(request.user, show, wanted & Q(length__range=length[1:]) if length else wanted)
    standing = _standing(request.user, show).filter(wanted)
    posters = Poster.objects.exclude(ended="") if show in ("ended", "settled") else Poster.objects.pinned()
    if show == "now":
        posters = posters.filter(lair__in=Job.objects.open().filter(terms))
    posters = posters.filter(mentioning(words, "folded_text", "character__folded_name")).with_looks()
    posters = posters.annotate(lair_id=Subquery(Job.objects.open().filter(poster=OuterRef("pk")).values("pk")))
    if length and length[1] > 1 and show in ("", "now"):  # a standing job, or a lair, counts as one session
        standing, posters = standing.none(), posters.none()

    only_posters = show in ("wanted", "settled")
    if only_posters:
        paged: Any = posters
    elif show == "now":
        paged = _OneAfterAnother(quests, standing, posters)
    else:
        paged = _OneAfterAnother(quests, standing) if show == "ended" else quests
    page = Paginator(paged, PAGE).get_page(asked.get("page"))
    shown, more_standing = list(page), 0
    if page.number == 1 and show == "":
        shown += standing[:STANDING_BESIDE_QUESTS]
        more_standing = standing[STANDING_BESIDE_QUESTS:].count()
    if page.number == 1 and show in ("", "ended") and not (terms or length):
        shown += posters[:POSTERS_BESIDE_JOBS]
    context = {
        "page": page,
        "jobs": [(each, marks.get(each.pk, "")) for each in shown if isinstance(each, Quest)],
        "standing": notices.notices_of(each for each in shown if isinstance(each, Job)),
        "more_standing": more_standing,
        "posters": [each for each in shown if isinstance(each, Poster)],
        "only_posters": only_posters,
        "filters": FILTERS,
        "difficulties": Difficulty.choices,
        "games": game_choices(),
        "lengths": LENGTHS,
        "show": show,
        "words": words,
        "is_narrowed": bool(words or show or terms or length),
    }
    return render(request, "quests/board.html", context)


@login_not_required
def show_chronicle(request: HttpRequest) -> HttpResponse:
    quests = Quest.objects.chronicled().with_parties().prefetch_related("sequels").select_related("dm")
    return render(
        request, "quests/chronicle.html", {"page": Paginator(quests, 50).get_page(request.GET.get("page"))}
    )


def _calendar(feed: bytes) -> HttpResponse:
    return HttpResponse(feed, "text/calendar; charset=utf-8")


@login_not_required
def public_calendar(request: HttpRequest) -> HttpResponse:
    return _calendar(
        calendars.feed(Quest.objects.listed().exclude(dm__is_active=False), request.build_absolute_uri)
    )


@never_cache
@login_not_required
def own_calendar(request: HttpRequest, token: str) -> HttpResponse:
    """Serves a user's own calendar. Calendar apps cannot sign in, so the address is the secret."""
    user = get_object_or_404(User, calendar_token=token, is_active=True)
    return _calendar(calendars.feed(Quest.objects.of(user), request.build_absolute_uri, user))
