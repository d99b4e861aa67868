"""These views serve what anyone may read: the board, the chronicle and the calendars."""

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import searched_words
from quests import calendars
from quests.models import Difficulty, Poster, Quest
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


@login_not_required
def show_board(request: HttpRequest) -> HttpResponse:
    words, asked = searched_words(request), request.GET
    show = asked["show"] if asked.get("show") in FILTERS else ""
    listed = Quest.objects.listed().filter(mentioning(words, "folded_text"))
    quests = {"seats": listed.recruiting, "ended": listed.ended}.get(str(show), listed.on_the_board)()
    marks = marks_for(request.user, listed) if isinstance(request.user, User) else {}
    if show == "now":
        quests = quests.filter(pk__in=marks)
    terms: dict[str, object] = {}
    if asked.get("difficulty") in Difficulty.values:
        terms["difficulty"] = asked["difficulty"]
    if asked.get("game") in GAMES:
        terms["game"] = asked["game"]
    if length := LENGTHS.get(asked.get("length", "")):
        terms["length__range"] = length[1:]
    posters = Poster.objects.exclude(ended="") if show in ("ended", "settled") else Poster.objects.pinned()
    posters = posters.filter(mentioning(words, "folded_text", "character__folded_name")).with_looks()
    only_posters = show in ("wanted", "settled")
    jobs = quests.filter(**terms).for_board()
    marked_first = Case(When(pk__in=list(marks), then=0), default=1)
    notices = posters if only_posters else jobs.order_by(marked_first, *jobs.query.order_by)
    page = Paginator(notices, PAGE).get_page(asked.get("page"))
    has_both = show in ("", "ended") and not terms and page.number == 1
    beside = posters[:POSTERS_BESIDE_JOBS] if has_both else ()
    context = {
        "page": page,
        "jobs": () if only_posters else [(quest, marks.get(quest.pk, "")) for quest in page],
        "posters": page if only_posters else beside,
        "only_posters": only_posters,
        "filters": FILTERS,
        "difficulties": Difficulty.choices,
        "games": game_choices(),
        "lengths": LENGTHS,
        "show": show,
        "words": words,
        "is_narrowed": bool(words or show or terms),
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
