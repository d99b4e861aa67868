"""These views take what is done to an adventure's doors and things at the table."""

from collections.abc import Callable
from functools import partial

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import first_error, posted_number
from quests.exploring import deeds, moving, overruling, undoing
from quests.exploring.expedition import Expedition, known_rooms
from quests.views.access import as_dm, seated
from quests.views.table import as_a_step, start_form
from rules.adventures.play import NOT_THERE
from rules.refusal import Refusal
from tables.responses import answer
from ui import pictures

# What the DM can do to a door, a thing, a token or a room, by the name of its button.
_OVERRULINGS: dict[str, Callable[[Expedition, str], None]] = {
    "play": overruling.play,
    "force": overruling.force,
    "reveal": overruling.reveal,
    "set_aside": overruling.set_aside,
    "give": partial(overruling.change_token, count=1),
    "take": partial(overruling.change_token, count=-1),
    "walk": overruling.walk,
}


@require_POST
def attempt_deed(request: HttpRequest, quest_id: int) -> HttpResponse:
    """Takes a player's `deed`, which is its act and its id with a colon between.

    With none, it takes theirs back.
    """
    act, _, id = request.POST.get("deed", "").partition(":")
    words = " ".join(request.POST.get("words", "").replace("\0", "").split()) if act == "answer" else ""

    def work(expedition: Expedition) -> None:
        if not act:
            deeds.withdraw(expedition)
            return
        try:
            deed = msgspec.convert({"act": act, "id": id, "words": words}, deeds.Deed)
        except msgspec.ValidationError:
            raise Refusal(NOT_THERE) from None
        deeds.attempt(expedition, deed, posted_number(request, "room"))

    return as_a_step(request, *seated(request, quest_id), work)


@require_POST
def judge_proposal(request: HttpRequest, quest_id: int) -> HttpResponse:
    member_id, seen, yes = posted_number(request, "member"), request.POST.get("seen", ""), "yes" in request.POST
    return as_a_step(
        request, *as_dm(request, quest_id), lambda expedition: deeds.judge(expedition, member_id, seen, yes=yes)
    )


@require_POST
def overrule(request: HttpRequest, quest_id: int) -> HttpResponse:
    def work(expedition: Expedition) -> None:
        if not (name := next((name for name in _OVERRULINGS if name in request.POST), "")):
            raise Refusal(NOT_THERE)
        moving.refuse_if_moved_on(expedition.scene, posted_number(request, "room"))
        _OVERRULINGS[name](expedition, request.POST.get(name, ""))

    return as_a_step(request, *as_dm(request, quest_id), work)


@never_cache
def open_battle(request: HttpRequest, quest_id: int, thing_id: str) -> HttpResponse:
    """Starts a thing's battle in a way of the DM's choosing: veiled, say, or with someone sneaking up."""
    quest, seat = as_dm(request, quest_id)
    form = start_form(request, quest, seat)
    if not form.is_bound:
        return render(request, "quests/table/starting.html", {"quest": quest, "form": form, "thing_id": thing_id})

    def work(expedition: Expedition) -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        overruling.play(expedition, thing_id, form.setting)

    return as_a_step(request, quest, seat, work)


@require_POST
def show_handout(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: overruling.show_in_battle(quest, seat, request.POST.get("thing", "")))


@require_POST
def let_it_answer(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: overruling.let_it_answer(quest, request.POST.get("on") == "yes"))


@require_POST
def undo_step(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: undoing.undo(quest, seat, posted_number(request, "step")))


def show_room_picture(request: HttpRequest, quest_id: int, room_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    room, member = get_object_or_404(quest.rooms, pk=room_id), quest.members.filter(player=seat.user).first()
    if room.key not in known_rooms(quest, None if seat.is_dm else member) or not (seat.is_dm or quest.has_begun):
        raise Http404
    return pictures.response(room.content.picture)
