"""These views join quests to the library: they post one from an adventure, renew its copy, and save that."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.requests import dm_of, posted_number, user_of
from accounts.submissions import attempt
from adventures.views.access import readable_adventure
from quests import own_copies, postings
from quests.views.access import own_quest


@require_POST
def post_from_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    adventure, dm = readable_adventure(request, adventure_id), dm_of(request)
    with attempt(request) as done:
        quest = postings.post_from(dm, adventure)
        return done(quest, "Your notice is on the board. Plan its first session here, or edit it.", made=quest)
    return redirect(adventure)


@require_POST
def take_new_version(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    with attempt(request) as done:
        kept = own_copies.take_new_version(quest, user_of(request), posted_number(request, "version"))
        also = f" The copy that you had edited is in your library, as {kept}." if kept else ""
        return done(quest, f"The quest now plays the new version.{also}")
    return redirect(quest)


@require_POST
def save_as_adventure(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    with attempt(request) as done:
        made = own_copies.save_as_new(quest, user_of(request))
        return done(made, "It is saved in your library. The quest goes on with its own copy.", made=made)
    return redirect(quest)
