"""These views set a hero out on a job, or seat them in a party that is on it.

The hero may be a ready-made one, who is adopted in the same tap. A visitor's choice waits in their session while
they sign up.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import signup_invitations
from accounts.models import User
from accounts.requests import user_of, whole_number
from accounts.submissions import attempt
from characters.models import Character
from characters.views.builder import JOB, adopt
from compendium.models import Entry
from quests import party
from quests.jobs import finishing, lairs, starting
from quests.models import Job, Member, Quest, Status
from quests.per_game import GAME_QUESTS
from quests.views.jobs.notices import open_runs
from rules.refusal import Refusal

WISH = "setting out"  # in a visitor's session: what their form said
_FIELDS = ("character", "hero", "build", "company", "companions", "quest", "invitation")
MOST_READY_MADE = 16
MOST_PARTIES = 6


class Candidate(NamedTuple):
    hero: Character
    why_not_go: str | None
    why_not_pay: str | None = None
    warnings: tuple[str, ...] = ()


def why_closed(job: Job) -> str | None:
    if job.day and job.day != timezone.now().date():
        return "This dungeon's day is over."
    if Job.objects.open().contains(job):
        return None
    if job.poster and job.poster.ended:
        return f"The hunt is over: the price on {job.poster} has been {job.poster.get_ended_display().lower()}."
    return "This job has been taken off the board."


def _candidates(user: User, job: Job, run: Quest | None) -> list[Candidate]:
    """Returns the user's heroes who are not on this job already, those whom it would pay first."""
    poster, terms = run.run.poster if run else job.poster, run or Quest(game=job.game)
    gathering = Member.objects.filter(player=user, quest__status=Status.POSTED).select_related("quest")
    awaited_by = {member.character_id: member.quest for member in gathering}

    def candidate(hero: Character) -> Candidate:
        if hero.on_quest:
            return Candidate(hero, f"{hero} must first finish {hero.quest_title}, or leave it.")
        if why_not := GAME_QUESTS[job.game].why_not_admit(terms, hero):
            return Candidate(hero, why_not)
        why_not_pay, warnings = finishing.why_not_pay(job, hero), []
        if poster and not why_not_pay and (no_price := lairs.why_no_price(poster, hero)):
            warnings.append(no_price)
        if other := awaited_by.get(hero.pk):
            warnings.append(f"If {other} sets out meanwhile, it goes without {hero}.")
        return Candidate(hero, None, why_not_pay, tuple(warnings))

    heroes = user.characters.filter(game=job.game, retired=False)
    if run is None:
        heroes = heroes.exclude(quest__job=job)
    found = map(candidate, heroes.with_sheets())
    return sorted(found, key=lambda each: (bool(each.why_not_go), bool(each.why_not_pay)))


def heroes_context(request: HttpRequest, job: Job, run: Quest | None = None) -> dict[str, object]:
    """Returns what `quests/jobs/heroes.html` needs: whom the reader could bring to a job, or to one run of it."""
    ready_made, candidates, user = Entry.objects.heroes(job.game).order_by("id"), [], request.user
    why_not_pay = None
    if run:
        ready_made = ready_made.exclude(name__in=run.members.values("character__name"))
    if isinstance(user, User):
        candidates = _candidates(user, job, run)
        why_not_pay = finishing.why_not_pay(job, Character(pk=0, owner=user, game=job.game))
        ready_made = ready_made.exclude(name__in=user.characters.values("name"))
    if has_a_free_hero := any(not each.why_not_go for each in candidates):
        request.session.pop(JOB, None)
    return {
        "candidates": candidates,
        "has_a_free_hero": has_a_free_hero,
        "ready_made": ready_made[:MOST_READY_MADE],
        "why_not_pay_a_new_hero": why_not_pay,
        "needs_an_invitation": not isinstance(user, User) and not signup_invitations.may_sign_up(request),
    }


def start_context(request: HttpRequest, job: Job) -> dict[str, object]:
    """Returns what `quests/jobs/start.html` needs."""
    user, closed = request.user, why_closed(job)
    own = Member.objects.filter(player=user.pk or 0, quest__in=job.quests.unfinished())
    return {
        "job": job,
        "why_closed": closed,
        "under_way": own.select_related("character", "quest__table"),
        "parties": open_runs(user).filter(job=job).for_board()[:MOST_PARTIES],
        **({} if closed else heroes_context(request, job)),
    }


def _hero(request: HttpRequest, game: str, wish: Mapping[str, str]) -> Character:
    own = user_of(request).characters
    if "character" in wish:
        return get_object_or_404(own, pk=whole_number(wish["character"]))
    if not (entry := Entry.objects.heroes(game).filter(pk=whole_number(wish.get("hero", ""))).first()):
        raise Refusal("That hero is no longer on offer. Choose another.")
    return own.filter(game=game, name=entry.name).first() or adopt(request, entry)  # another tab may have


def _is_invited(run: Quest, wish: Mapping[str, str]) -> bool:
    return constant_time_compare(wish.get("invitation", ""), run.invitation)


def _page_of(job: Job, run: Quest | None, wish: Mapping[str, str]) -> str:
    if run and _is_invited(run, wish):
        return reverse("invitation", args=[run.invitation])
    return (run or job).get_absolute_url()


def _wish_in(request: HttpRequest) -> dict[str, str]:
    return {name: request.POST[name][:40] for name in _FIELDS if name in request.POST}


def _set_out(request: HttpRequest, job: Job, run: Quest | None, wish: Mapping[str, str]) -> HttpResponse:
    back = _page_of(job, run, wish)
    if "build" in wish:
        request.session[JOB] = {"title": job.title, "game": job.game, "link": back, "noun": "job"}
        return redirect(reverse("create_character", query={"game": job.game}))
    with attempt(request) as done:
        hero, company = _hero(request, job.game, wish), wish.get("company")
        if run:
            party.join(run, hero, invited=_is_invited(run, wish))
        else:
            run = starting.start(
                job, hero, with_companions="companions" in wish, with_seats_open=company == "open"
            )
        request.session.pop(JOB, None)
        return done(run if company == "friends" else run.table)
    return redirect(back)


@require_POST
def start_job(request: HttpRequest, job_id: int) -> HttpResponse:
    return _set_out(request, get_object_or_404(Job, pk=job_id), None, _wish_in(request))


def join_run(request: HttpRequest, run: Quest) -> HttpResponse:
    return _set_out(request, run.run.job, run, _wish_in(request))


@never_cache
@login_not_required
def sign_up_for_job(request: HttpRequest, job_id: int) -> HttpResponse:
    """Takes a visitor's form, and does what it said once they come back with an account."""
    job, user = get_object_or_404(Job, pk=job_id), request.user
    if request.method == "POST":
        request.session[WISH] = {**_wish_in(request), "job": str(job.pk)}
        if isinstance(user, User):  # in another tab, since the page was drawn
            return redirect(request.path)
        if signup_invitations.may_sign_up(request):
            messages.info(request, f"Choose a name and a password, and {job} begins.")
        return redirect(reverse("sign_up", query={"next": request.path}))
    if not isinstance(user, User) or (wish := request.session.pop(WISH, {})).get("job") != str(job.pk):
        return redirect(job)
    run = job.quests.filter(pk=whole_number(wish.get("quest", ""))).first()
    if "quest" in wish and not (run and (run.is_listed or _is_invited(run, wish))):
        messages.error(request, "That party no longer has a seat open. You can set out on the job yourself.")
        return redirect(job)
    if user.characters.filter(game=job.game, retired=False).exists():  # they had an account, and signed in
        return redirect(_page_of(job, run, wish))
    return _set_out(request, job, run, wish)
