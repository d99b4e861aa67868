"""These views show and post a wanted poster, and let its price be claimed and paid."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import dm_of, posted, posted_number, user_of, whole_number
from accounts.submissions import attempt
from characters.models import Character
from quests import posters
from quests.forms.jobs import LairForm
from quests.forms.postings import HuntForm, PosterForm
from quests.jobs import lairs
from quests.models import Job, Poster
from rules.looks import Look
from ui.look_form import LookForm

MOST_PAID = 12  # hunters who are named on a poster; a lair pays any number


def _may_take_down(user: User, poster: Poster) -> bool:
    return user.is_owner or (user.is_dm and poster.dm == user)


def _poster_page(request: HttpRequest, poster: Poster, **forms: object) -> HttpResponse:
    hunts = poster.hunts.waiting().select_related("hunter__owner")
    paid = poster.hunts.paid().prefetch_related(Prefetch("hunter", Character.objects.with_sheets()))
    context: dict[str, object] = {
        "poster": poster,
        "paid": list(paid.reverse()[:MOST_PAID])[::-1],
        "paid_earlier": max(0, paid.count() - MOST_PAID),
        "lair": Job.objects.open().filter(poster=poster).first(),
    }
    if isinstance(user := request.user, User) and not poster.ended:
        is_quarry = poster.character is not None and poster.character.owner == user
        context |= {
            "hunts": hunts if user.is_dm else hunts.filter(hunter__owner=user),
            "may_take_down": _may_take_down(user, poster),
            "form": None if is_quarry else HuntForm(None, user),
        }
        if lairs.may_choose(user, poster):
            context |= {"lair_form": LairForm(None, user, poster), "chosen_lair": lairs.of(poster)}
    return render(request, "quests/poster.html", context | forms)


@login_not_required
def show_poster(request: HttpRequest, poster_id: int) -> HttpResponse:
    return _poster_page(request, get_object_or_404(Poster, pk=poster_id))


def post_poster(request: HttpRequest) -> HttpResponse:
    dm = dm_of(request)
    form, look_form = PosterForm(posted(request), dm), LookForm(posted(request), request.FILES, "figures")
    if form.is_valid() and look_form.is_valid():
        with attempt(request, form) as done:
            poster = posters.post(dm, look_form.pick, **form.cleaned_data)
            return done(poster, made=f"a poster for {poster}")
    context = {
        "form": form,
        "look_form": look_form,
        "title": "Put a price on someone",
        "verb": "Pin it to the board",
        "back": reverse("board"),
    }
    return render(request, "quests/poster_form.html", context)


def change_poster_look(request: HttpRequest, poster_id: int) -> HttpResponse:
    poster = get_object_or_404(Poster, pk=poster_id)
    if not _may_take_down(user_of(request), poster):
        raise PermissionDenied("Only the DM who set this price, or the site's owner, can change its picture.")
    if poster.character:
        messages.info(request, "A character's poster shows the character.")
        return redirect(poster)
    look = Look(poster.figure, picture=poster.picture)
    form = LookForm(posted(request), request.FILES, "figures", look, posters.look_version(poster))
    if form.is_valid():
        with attempt(request, form) as done:
            posters.change_look(poster, form.cleaned_data["version"], form.pick)
            return done(poster, "Saved.")
    context = {"look_form": form, "title": f"The picture of {poster}", "back": poster.get_absolute_url()}
    return render(request, "quests/poster_form.html", context)


@require_POST
def choose_lair(request: HttpRequest, poster_id: int) -> HttpResponse:
    dm, poster = dm_of(request), get_object_or_404(Poster, pk=poster_id)
    if poster.dm not in (dm, None):
        raise PermissionDenied("Only the DM who set this price can give it a lair.")
    form, unfit = LairForm(request.POST, dm, poster), None
    if form.is_valid():
        source = form.cleaned_data["adventure"]
        if source and (why_not := lairs.why_not_a_lair(dm, source)):
            form.add_error("adventure", why_not)
            unfit = source
        else:
            with attempt(request, form) as done:
                lairs.choose(poster, dm, source, form.cleaned_data["version"])
                return done(poster, f"Hunters can now find {poster} in {source}." if source else "It has no lair.")
    return _poster_page(request, poster, lair_form=form, unfit=unfit)


@require_POST
def claim_price(request: HttpRequest, poster_id: int) -> HttpResponse:
    poster, form = get_object_or_404(Poster, pk=poster_id), HuntForm(request.POST, user_of(request))
    if form.is_valid():
        with attempt(request, form) as done:
            posters.claim(poster, **form.cleaned_data)
            return done(poster, "Your claim is in. It is paid when a DM confirms it.")
    return _poster_page(request, poster, form=form)


@require_POST
def dismiss_claim(request: HttpRequest, poster_id: int) -> HttpResponse:
    poster = get_object_or_404(Poster, pk=poster_id)
    with attempt(request) as done:
        posters.dismiss(poster, posted_number(request, "dismiss"), user_of(request))
        return done(poster, "That claim is gone.")
    return redirect(poster)


@require_POST
def pay_price(request: HttpRequest, poster_id: int) -> HttpResponse:
    dm, poster = dm_of(request), get_object_or_404(Poster, pk=poster_id)
    with attempt(request) as done:
        posters.confirm(poster, dm, [whole_number(each) for each in request.POST.getlist("hunt")])
        return done(poster, "The price is paid.")
    return redirect(poster)


@require_POST
def take_down(request: HttpRequest, poster_id: int) -> HttpResponse:
    poster = get_object_or_404(Poster, pk=poster_id)
    if not _may_take_down(user_of(request), poster):
        raise PermissionDenied("Only the DM who set this price, or the site's owner, can lift it.")
    with attempt(request) as done:
        posters.take_down(poster, user_of(request))
        return done(poster, "The price is lifted.")
    return redirect(poster)
