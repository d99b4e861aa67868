"""These views show the arena, and take what a practice's people do outside its battles."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import asked_game, posted, posted_number, user_of
from accounts.submissions import attempt
from combat.models import Practice
from combat.practice import arena
from combat.practice.forms import HeroForm, PracticeForm
from rules.games import GAMES, game_choices
from tables.responses import answer, seat_or_404
from ui.game_templates import template_for


def lesson_templates() -> list[str]:
    return [template_for(game, "combat/practice/lesson.html") for game in GAMES]


@login_not_required
def show_arena(request: HttpRequest) -> HttpResponse:
    games = {"games": game_choices(), "lessons": lesson_templates()}
    if not isinstance(user := request.user, User):
        return render(request, "combat/practice/arena.html", games)
    game = asked_game(request)
    form = PracticeForm(posted(request), user, game)
    if form.is_valid():
        with attempt(request, form) as done:
            practice = arena.set_up(
                user,
                game=game,
                title=form.title(),
                sheet=form.sheet(),
                foes=[foe.sheet for foe in form.foes()],
                others=form.others(),
                map=form.cleaned_data.get("map"),
                scenery=form.cleaned_data["scenery"],
            )
            return done(practice.table)
    return render(
        request,
        "combat/practice/arena.html",
        {**games, "form": form, "recent": Practice.objects.filter(sparrers__user=user)[:5]},
    )


def _asked_to(request: HttpRequest, practice_id: int) -> Practice:
    return get_object_or_404(Practice, pk=practice_id, sparrers__user=user_of(request))


def answer_challenge(request: HttpRequest, practice_id: int) -> HttpResponse:
    practice, user = _asked_to(request, practice_id), user_of(request)
    form = HeroForm(posted(request), user, practice.game)
    if "decline" in request.POST:
        with attempt(request) as done:
            arena.answer(practice, user, None)
            return done("arena")
        return redirect("arena")
    if "leave" in request.GET:  # a page of its own, because a form at the table cannot lead away from it
        return render(request, "combat/practice/leave.html", {"practice": practice})
    if form.is_valid():
        with attempt(request, form) as done:
            arena.answer(practice, user, form.sheet())
            return done(practice.table)
    if practice.table.seats.filter(user=user).exists():
        return redirect(practice.table)
    return render(request, "combat/practice/challenge.html", {"practice": practice, "form": form})


@require_POST
def start_practice(request: HttpRequest, practice_id: int) -> HttpResponse:
    practice = _asked_to(request, practice_id)
    seat = seat_or_404(request, practice.table_id)
    return answer(request, seat, lambda: arena.start(practice, seat.user, posted_number(request, "after")))


@require_POST
def invite(request: HttpRequest, practice_id: int) -> HttpResponse:
    practice = _asked_to(request, practice_id)
    seat, name = seat_or_404(request, practice.table_id), request.POST.get("name", "").replace("\0", "").strip()
    return answer(request, seat, lambda: arena.invite(practice, seat.user, name[:200], "rival" in request.POST))
