"""The board, and a quest's own page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import attempt, dm_of, posted, posted_number, user_of
from characters.models import Character
from quests import party, postings, sessions
from quests.forms import NewQuestForm, QuestForm, SessionForm
from quests.models import Quest
from quests.views.access import any_quest, own_quest

FILTERS = {"": "On the board", "seats": "Seats left", "ended": "Ended"}


@login_not_required
def show_board(request: HttpRequest) -> HttpResponse:
    show, words = request.GET.get("show", ""), request.GET.get("q", "").replace("\0", "").strip()[:100]
    everything = Quest.objects.all()
    quests = {"seats": everything.recruiting, "ended": everything.ended}.get(show, everything.unfinished)()
    if words:
        quests = quests.filter(Q(title__icontains=words) | Q(story__icontains=words))
    page = Paginator(quests.for_board(), 24).get_page(request.GET.get("page"))
    context = {"page": page, "filters": FILTERS, "show": show if show in FILTERS else "", "words": words}
    return render(request, "quests/board.html", context)


def _quest_page(request: HttpRequest, quest: Quest, session_form: SessionForm) -> HttpResponse:
    heroes = quest.party()
    context = {"quest": quest, "party": heroes, "sessions": quest.sessions.all()}
    user = request.user
    if isinstance(user, User):
        is_dm = quest.dm == user
        joined = next((hero for hero in heroes if hero.owner == user), None)
        context |= {
            "is_dm": is_dm,
            "joined": joined,
            "may_join": not joined and (not is_dm or user.is_only_dm),
            "characters": user.characters.filter(game=quest.game, retired=False).select_related("race"),
            "session_form": session_form,
            "departed": quest.departed.all() if is_dm else (),
            "replays": quest.table.battles.finished() if is_dm or joined else (),
            "encounters": quest.encounters.prefetch_related("groups__enemy") if is_dm else (),
        }
    return render(request, "quests/quest.html", context)


@login_not_required
def show_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    return _quest_page(request, any_quest(quest_id), SessionForm())


def post_quest(request: HttpRequest) -> HttpResponse:
    dm, form = dm_of(request), NewQuestForm(posted(request))
    if form.is_valid():
        quest = postings.post(dm, **form.cleaned_data)
        messages.success(request, "Your notice is on the board. Plan its first session here.")
        return redirect(quest)
    return render(request, "quests/posting.html", {"form": form})


def edit_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    form = QuestForm(posted(request), initial={name: getattr(quest, name) for name in QuestForm.base_fields})
    if form.is_valid():
        with attempt(form):
            postings.revise(quest, **form.cleaned_data)
            messages.success(request, "The notice is changed.")
            return redirect(quest)
    return render(request, "quests/posting.html", {"form": form, "quest": quest})


def end_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    if request.method != "POST":
        if quest.has_ended:
            return redirect(quest)
        return render(request, "quests/ending.html", {"quest": quest, "payout": postings.payout(quest)})
    with attempt(request):
        if "abandon" in request.POST:
            postings.abandon(quest)
            messages.success(request, "The quest is abandoned, and its heroes are free.")
        else:
            postings.finish(quest, user_of(request))
            messages.success(request, "The quest is finished, and the party is paid.")
    return redirect(quest)


@require_POST
def join_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = any_quest(quest_id)
    character = get_object_or_404(user_of(request).characters, pk=posted_number(request, "character"))
    with attempt(request):
        party.join(quest, character)
        messages.success(request, f"{character} is in the party.")
    return redirect(quest)


@require_POST
def leave_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, user = any_quest(quest_id), user_of(request)
    character = get_object_or_404(Character, pk=posted_number(request, "character"))
    if user not in (character.owner, quest.dm):
        raise PermissionDenied("Only its player or the quest's DM can take a character out of the party.")
    with attempt(request):
        party.leave(quest, character, by_dm=user != character.owner)
        messages.success(request, f"{character} is out of the party.")
    return redirect(quest)


@require_POST
def schedule_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, form = own_quest(request, quest_id), SessionForm(request.POST)
    if form.is_valid():
        with attempt(form):
            sessions.schedule(quest, form.cleaned_data["starts_at"])
            messages.success(request, "The session is planned. Each player sees it in their own time.")
            return redirect(quest)
    return _quest_page(request, quest, form)


@require_POST
def cancel_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    with attempt(request):
        sessions.cancel(quest, posted_number(request, "session"))
        messages.success(request, "The session is cancelled.")
    return redirect(quest)


@require_POST
def let_back(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    quest.departed.remove(posted_number(request, "player"))
    messages.success(request, "They can join again, with full Hearts and Magic.")
    return redirect(quest)


@require_POST
def take_over(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, user = any_quest(quest_id), user_of(request)
    if not user.is_owner:
        raise PermissionDenied("Only the site's owner can take over a quest.")
    with attempt(request):
        postings.take_over(quest, user)
        messages.success(request, "You are now this quest's DM.")
    return redirect(quest)
