"""These are the pages that draw on several apps."""

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.forms import SignUpForm
from accounts.models import Notice, User
from accounts.owner import make_owner, opens_the_site
from accounts.requests import posted
from accounts.submissions import attempt
from characters.models import Character, waiting_at_desk_of
from combat.models import Battle, Practice
from combat.practice.views import lesson_templates
from quests.models import Application, Poster, Quest, Session
from quests.sample import load_sample
from quests.views.jobs import notices
from quests.views.marks import marks_for
from quests.views.quest import INVITATION
from rules.games import default_game
from rules.looks import Look
from ui.game_templates import template_for

ROW = 3  # notices
# Who stands on the front page.
PARTY = (
    Look("zora", weapon="staff"),
    Look("kokiri", weapon="bow"),
    Look("goron", weapon="hammer"),
    Look("hylian", weapon="sword", has_shield=True),
)


def _welcome(request: HttpRequest) -> HttpResponse:
    context = {
        "standing": notices.notices_of(notices.offered_to(None)[:ROW]),
        "quests": Quest.objects.listed().posted_by_dms().recruiting().for_board()[:ROW],
        "party": PARTY,
    }
    return render(request, template_for(default_game(), "site/welcome.html"), context)


def _calling_for(dm: User) -> QuerySet[Quest]:
    """Returns the latest runs that call for a DM, of those in which this one has had no hero."""
    calling = Quest.objects.unfinished().filter(run__called_at__isnull=False).select_related("run")
    return calling.exclude(members__player=dm).exclude(departed=dm).order_by("-run__called_at")[:5]


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return _welcome(request)
    seated = Quest.objects.unfinished().of(user)
    quests, runs = seated.posted_by_dms(), seated.exclude(job=None)
    others = Quest.objects.listed().exclude(pk__in=quests)
    marks = marks_for(user, others)
    starting = [(quest, marks[quest.pk]) for quest in others.filter(pk__in=marks).for_board()[:ROW]]
    starting += [(run, "") for run in notices.open_runs(user).for_board()[:1]]
    standing = notices.offered_to(user).exclude(pk__in=runs.values("job"))
    context = {
        "starting": starting,
        "standing": notices.notices_of(standing[: max(1, ROW - len(starting))]),
        "runs": user.seats.filter(table__quest__in=runs).select_related("table__quest", "character"),
        "calling": _calling_for(user) if user.is_dm else (),
        "quests": quests.for_board(),
        "live": quests.filter(table__in_play=True).select_related("table"),
        "my_turn": set(Battle.objects.waiting_for(user).values_list("table_id", flat=True)),
        "practices": Practice.objects.waiting_for(user).select_related("table")[:3],
        "challenges": Practice.objects.unanswered_by(user).select_related("host")[:5],
        "next_session": Session.objects.coming().filter(quest__in=quests).select_related("quest").first(),
        "to_approve": waiting_at_desk_of(user) if user.is_dm else 0,
        "applications": quests.filter(dm=user, applications__accepted=False).distinct(),
        "invited_to": Quest.objects.on_the_board()
        .filter(invitation=request.session.get(INVITATION, ""))
        .exclude(pk__in=seated)
        .exclude(departed=user)
        .exclude(pk__in=Application.objects.filter(player=user, accepted=True).values("quest")),
        "claimed": Poster.objects.claimed_before(user).select_related("character")[:5] if user.is_dm else (),
        "without_a_dm": Quest.objects.without_a_dm() if user.is_owner else (),
        "notices": Notice.objects.filter(user=user, read=False)[:10],
        "lessons": lesson_templates(),
        "characters": Character.objects.filter(owner=user, retired=False).with_sheets(),
    }
    return render(request, template_for(default_game(), "site/home.html"), context)


class OwnerForm(SignUpForm):
    sample = forms.BooleanField(
        label="Add the sample world",
        help_text="A three-session starter quest with its map and its battles, and a few notices, for you to run.",
        required=False,
        initial=True,
    )


@login_not_required
def create_owner(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_the_site(token):
        return render(request, "site/link_used.html", status=404)
    form = OwnerForm(posted(request))
    if form.is_valid():
        owner = form.unsaved_user()
        with attempt(request, form) as done:
            make_owner(owner)
            if form.cleaned_data["sample"]:
                load_sample()
            Quest.objects.hand_unclaimed_to(owner)
            login(request, owner)
            return done("home", "The site is yours. Send your friends its address, and they can sign up.")
    return render(request, "site/create_owner.html", {"form": form})
