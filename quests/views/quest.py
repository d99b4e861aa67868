"""These views show a quest's own page, and let its DM post, edit and end it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import signup_invitations
from accounts.models import User
from accounts.requests import asked_game, dm_of, posted, posted_number, user_of
from accounts.submissions import attempt
from characters.models import Character
from characters.views.builder import JOB
from quests import endings, own_copies, party, postings
from quests.exploring.expedition import play_of
from quests.forms.postings import OutcomeForm, PassForm, QuestForm
from quests.forms.sessions import SessionForm
from quests.models import Answer, Job, Quest, Status
from quests.per_game import GAME_QUESTS
from quests.views.access import any_quest, own_quest
from quests.views.jobs.page import run_page
from rules.games import game_choices
from tables.models import hears
from ui.versions import version_of

INVITATION = "invitation"


def _unready(quest: Quest, heroes: list[Character], user: User) -> list[str]:
    """Lists what would keep the first session from opening, for the DM and for the hero's own player."""
    if quest.status != Status.POSTED:
        return []
    concerned = [each for each in heroes if user in (quest.dm, each.owner)]
    return [why for each in concerned if (why := GAME_QUESTS[quest.game].why_not_admit(quest, each))]


def _in_other_parties(quest: Quest, user: User) -> set[int]:
    """Returns the ids of the heroes who are in another quest's party.

    It looks at the user's own, and for the DM also at this quest's heroes and applicants.
    """
    concerned = Q(player=user)
    if quest.dm == user:
        concerned |= Q(character__in=quest.members.values("character"))
        concerned |= Q(character__in=quest.applications.values("character"))
    return set(party.members_of_other_parties(quest).filter(concerned).values_list("character", flat=True))


def _its_adventure(quest: Quest, dm: User) -> dict[str, object]:
    source = own_copies.source_of(quest, dm)
    return {
        "source": source,
        "is_outdated": own_copies.is_outdated(quest, source),
        "is_edited": own_copies.is_edited(quest),
        "room_count": len(quest.adventure.data["rooms"]),
    }


def _for_user(quest: Quest, heroes: list[Character], user: User, is_invited: bool) -> dict[str, object]:
    is_dm, seat = quest.dm == user, quest.table.seats.filter(user=user).first()
    applications = list(quest.applications.select_related("player", "character"))
    own = next((each for each in applications if each.player == user), None)
    waiting = [each for each in applications if each.accepted]
    must_ask = not quest.admits_unasked(user, is_invited)
    may_ask = not own or not (own.accepted or must_ask)  # an invitation answers an earlier request
    return {
        "is_dm": is_dm,
        "unready": _unready(quest, heroes, user),
        "in_other_parties": () if quest.has_ended else _in_other_parties(quest, user),
        "seat": seat,
        "may_join": may_ask and not (seat and seat.character_id) and (not is_dm or user.is_only_dm),
        "must_ask": must_ask,
        "characters": user.characters.filter(game=quest.game, retired=False),
        "application": own,
        "place_in_line": waiting.index(own) + 1 if own in waiting else None,
        "applications": applications if is_dm else (),
        "spectators": quest.table.seats.filter(watching=True).select_related("user") if is_dm else (),
        "session_form": SessionForm(),
        "invitation_version": version_of(quest.invitation) if is_dm else None,
        "pass_form": PassForm(None, user) if is_dm else None,
        "replays": [each for each in quest.table.battles.finished() if hears(seat, each.audience)] if seat else (),
    }


def quest_page(request: HttpRequest, quest: Quest, *, is_invited: bool = False, **forms: object) -> HttpResponse:
    if quest.job_id:
        return run_page(request, quest, is_invited=is_invited)
    sessions = quest.sessions.filter(opened_at=None).prefetch_related("replies__player")
    coming, heroes = list(sessions.coming()), quest.party()
    context = {
        "quest": quest,
        "party": heroes,
        "looks": [hero.look for hero in heroes],
        "is_invited": is_invited,
        "coming": [(s, next((r.answer for r in s.replies.all() if r.player == request.user), "")) for s in coming],
        "cancelled": () if quest.has_ended else sessions.exclude(cancelled="").reverse()[:3],
        "played": quest.sessions.played(),
        "answers": Answer.choices,
    }
    if isinstance(request.user, User):
        context |= _for_user(quest, heroes, request.user, is_invited)
        if context["is_dm"]:
            context |= _its_adventure(quest, request.user)
        if context["may_join"] and not context["characters"] and not quest.has_ended:
            link = reverse("invitation", args=[quest.invitation]) if is_invited else quest.get_absolute_url()
            request.session[JOB] = {"title": quest.title, "game": quest.game, "link": link}
        else:
            request.session.pop(JOB, None)
    return render(request, "quests/quest.html", context | forms)


@login_not_required
def show_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    try:
        quest = any_quest(request, quest_id)
    except Http404:  # a sheet links to the run that its hero is on, and the job is no secret
        return redirect(get_object_or_404(Job, quests=quest_id))
    return quest_page(request, quest)


@never_cache
@login_not_required
def show_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (quest := Quest.objects.with_seats_and_dates().filter(invitation=token).first()):
        request.session.pop(JOB, None)
        return render(request, "quests/uninvited.html", status=404)
    request.session[INVITATION] = token  # so that the home page leads back here, once they have a character
    signup_invitations.remember_invitation(request, token)
    return quest_page(request, quest, is_invited=True)


@require_POST
def renew_invitation(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    with attempt(request) as done:
        postings.renew_invitation(quest, posted_number(request, "version"))
        return done(quest, "The invitation has a new link. The old one no longer works.")
    return redirect(quest)


def post_quest(request: HttpRequest) -> HttpResponse:
    game = asked_game(request)
    form = QuestForm(posted(request), dm := dm_of(request), game=game)
    if form.is_valid():
        with attempt(request, form) as done:
            quest = postings.post(dm, game=game, **form.cleaned_data)
            where = "on the board" if quest.is_listed else "ready for its invitations"
            return done(quest, f"Your notice is {where}. Plan its first session here.", made=quest)
    return render(request, "quests/posting.html", {"form": form, "games": game_choices()})


def edit_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    form = QuestForm(posted(request), user_of(request), quest)
    if form.is_valid():
        with attempt(request, form) as done:
            postings.refuse_if_changed(quest, form.cleaned_data.pop("version"))
            postings.revise(quest, **form.cleaned_data)
            return done(quest, "The notice is changed.")
    return render(request, "quests/posting.html", {"form": form, "quest": quest})


def end_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, dm = own_quest(request, quest_id), user_of(request)
    if quest.has_ended:
        messages.info(request, f"This quest has already been {quest.status}.")
        return redirect(quest)
    on_offer = play_of(quest).endings()
    form = OutcomeForm(posted(request), initial={"outcome": on_offer[-1].ends if on_offer else ""})
    payout = endings.payout_form(quest, posted(request))
    if form.is_valid():
        with attempt(request, form) as done:
            if "abandon" in request.POST:
                endings.abandon(quest, dm, form.cleaned_data["outcome"])
                return done(quest, "The quest is abandoned, and its heroes are free.")
            endings.finish(quest, dm, request.POST, form.cleaned_data["outcome"])
            return done(quest, "The quest is finished, and the party is paid.")
    return render(request, "quests/ending.html", {"quest": quest, "payout": payout, "form": form})


def edit_outcome(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    if not quest.has_ended:
        return redirect("end_quest", quest.pk)
    form = OutcomeForm(posted(request), initial={"outcome": quest.outcome, "version": version_of(quest.outcome)})
    if form.is_valid():
        with attempt(request, form) as done:
            endings.record_outcome(quest, **form.cleaned_data)
            return done(quest, "The outcome is saved.")
    context = {"form": form, "title": f"The outcome of {quest}", "back": quest.get_absolute_url()}
    return render(request, "quests/form.html", context)


@require_POST
def pass_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, dm = own_quest(request, quest_id), user_of(request)
    if (form := PassForm(request.POST, dm)).is_valid():
        with attempt(request, form) as done:
            postings.pass_on(quest, dm, form.cleaned_data["to"])
            return done("home", f"{form.cleaned_data['to']} is now the DM of {quest}.")
    return quest_page(request, quest, pass_form=form)


@require_POST
def take_over(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, user = any_quest(request, quest_id), user_of(request)
    if not user.is_owner:
        raise PermissionDenied("Only the site's owner can take over a quest.")
    with attempt(request) as done:
        postings.take_over(quest, user)
        return done(quest, "You are now this quest's DM.")
    return redirect(quest)
