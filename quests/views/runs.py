"""These views take what a party does about its own run of a standing job, and let a DM step in."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import dm_of, posted_number
from accounts.submissions import attempt
from combat.payouts import in_words
from quests.exploring import deeds
from quests.exploring.steps import take_step
from quests.jobs import calling, companions, falling_back, finishing, leading
from quests.locking import locked_quest
from quests.models import Quest
from quests.views.access import seated
from rules.refusal import Refusal
from rules.words import listed
from tables.models import Seat
from tables.responses import answer


def _seated_on_a_run(request: HttpRequest, quest_id: int) -> tuple[Quest, Seat]:
    quest, seat = seated(request, quest_id)
    if not quest.job_id:
        raise Http404
    return quest, seat


def _do(request: HttpRequest, quest: Quest, seat: Seat, deed: str) -> None:
    """Does what one of the party's buttons names. The quest is locked."""
    if deed != "step-out" and not quest.members.filter(player=seat.user).exists():
        raise Refusal("Only a hero of the party can do that.")
    member, companion = posted_number(request, "member"), posted_number(request, "companion")
    seen = request.POST.get("seen", "")
    by_name: dict[str, Callable[[], object]] = {
        "follow": lambda: take_step(quest, seat, lambda expedition: deeds.follow(expedition, member, seen)),
        "lead": lambda: leading.hand_over(quest, seat.user_id, member),
        "seats": lambda: leading.set_seats_open(quest, seat.user_id, request.POST.get("open") == "yes"),
        "play-companion": lambda: companions.set_player(quest, seat, companion, by_hand=True),
        "leave-companion": lambda: companions.set_player(quest, seat, companion, by_hand=False),
        "call": lambda: calling.call(quest),
        "call-off": lambda: calling.call_off(quest),
        "step-out": lambda: calling.step_out(quest, seat.user),
        "fall-back": lambda: falling_back.fall_back(quest, seat),
        "finish": lambda: finishing.finish(quest, seat, posted_number(request, "ending")),
    }
    if deed not in by_name:
        raise Http404
    by_name[deed]()


@require_POST
def do_on_a_run(request: HttpRequest, quest_id: int, deed: str) -> HttpResponse:
    quest, seat = _seated_on_a_run(request, quest_id)
    return answer(request, seat, lambda: _do(request, locked_quest(quest), seat, deed))


@never_cache
def show_party(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = _seated_on_a_run(request, quest_id)
    run, members = quest.run, list(quest.members.select_related("character", "player"))
    found = [in_words(*each) for each in run.purse.items()]
    found += [f"{in_words(*each)} each" for each in run.for_each.items()]
    context = {
        "quest": quest,
        "run": run,
        "members": [(each, finishing.why_not_pay(run.job, each.character)) for each in members],
        "own": next((each for each in members if each.player_id == seat.user_id), None),
        "is_leader": run.leader_id == seat.user_id,
        "companions": list(quest.table.recruits.filter(is_companion=True).select_related("leader__owner")),
        "found": listed(found),
        "at_risk": run.rupees - run.banked,
    }
    return render(request, "quests/run/party.html", context)


@never_cache
def step_in(request: HttpRequest, quest_id: int) -> HttpResponse:
    dm, quest = dm_of(request), get_object_or_404(Quest.objects.exclude(job=None), pk=quest_id)
    if request.method == "POST":
        with attempt(request) as done:
            calling.step_in(quest, dm)
            return done(quest.table)
    if quest.table.seats.filter(user=dm, is_dm=True).exists():
        return redirect(quest.table)
    why_not = calling.why_not_step_in(quest, dm)
    context = {"quest": quest, "why_not": why_not, "party": () if why_not else quest.party()}
    return render(request, "quests/run/step_in.html", context)
