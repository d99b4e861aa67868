"""These views let a user join a quest, leave it and watch it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import posted_number, user_of
from accounts.submissions import attempt
from characters.models import Character
from quests import party
from quests.models import Job, Quest
from quests.views.access import any_quest, is_invited, own_quest
from quests.views.jobs.setting_out import join_run


def _after_leaving(quest: Quest, user: User) -> Job | Quest | str:
    if quest.job:
        return quest.job
    return quest if quest.is_listed or quest.dm == user else "home"


@require_POST
def join_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = any_quest(request, quest_id)
    if quest.job_id:
        return join_run(request, quest)
    character = get_object_or_404(user_of(request).characters, pk=posted_number(request, "character"))
    invited = is_invited(request, quest)
    with attempt(request) as done:
        return done(quest, party.join(quest, character, invited=invited))
    return redirect("invitation", quest.invitation) if invited else redirect(quest)


@require_POST
def withdraw(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, user = any_quest(request, quest_id), user_of(request)
    with attempt(request) as done:
        party.withdraw(quest, user)
        return done(_after_leaving(quest, user), "You are no longer waiting for a seat.")
    return redirect(_after_leaving(quest, user))


@require_POST
def judge_application(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, verdict = own_quest(request, quest_id), "accept" if "accept" in request.POST else "decline"
    with attempt(request) as done:
        service = party.accept if verdict == "accept" else party.decline
        return done(quest, service(quest, posted_number(request, verdict)))
    return redirect(quest)


@require_POST
def leave_quest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, user = any_quest(request, quest_id), user_of(request)
    character = get_object_or_404(Character, pk=posted_number(request, "character"))
    if user not in (character.owner, quest.dm):
        raise PermissionDenied("Only its player or the quest's DM can take a character out of the party.")
    with attempt(request) as done:
        party.leave(quest, character, by=user)
        was_the_last = quest.job_id and not quest.members.exists()
        told = f"{character} has given the job up." if was_the_last else f"{character} is out of the party."
        return done(_after_leaving(quest, user), told)
    return redirect(_after_leaving(quest, user))


@require_POST
def watch(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, user = any_quest(request, quest_id), user_of(request)
    if "stop" in request.POST:
        by_dm = quest.dm == user
        spectator = get_object_or_404(User, pk=posted_number(request, "stop")) if by_dm else user
        party.stop_watching(quest, spectator, by_dm=by_dm)
        return redirect(_after_leaving(quest, user))
    with attempt(request) as done:
        party.watch(quest, user)
        return done(quest.table)
    return redirect(_after_leaving(quest, user))
