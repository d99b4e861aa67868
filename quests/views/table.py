"""These views take what is done at the table between battles, apart from the adventure's doors and things."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import first_error, posted, posted_number
from combat.forms import StartForm
from combat.per_game import GAME_BATTLES
from quests.camp import checks, doings, loot, recruits
from quests.camp.company import scene_of
from quests.camp.tools import shared
from quests.exploring import deeds, moving, splitting, things
from quests.exploring.expedition import Expedition
from quests.exploring.steps import take_step
from quests.locking import locked_quest
from quests.models import Quest
from quests.per_game import GAME_QUESTS
from quests.views.access import as_dm, seated
from rules.games import GAMES
from rules.refusal import Refusal
from tables.models import Seat
from tables.responses import answer
from ui.game_templates import template_for


def as_a_step(
    request: HttpRequest, quest: Quest, seat: Seat, work: Callable[[Expedition], object]
) -> HttpResponse:
    return answer(request, seat, lambda: take_step(quest, seat, work))


def start_form(request: HttpRequest, quest: Quest, seat: Seat) -> StartForm:
    party = list(scene_of(quest).people.only("name"))
    return GAME_BATTLES[quest.game].start_form(posted(request), quest.game, seat.user, party)


@require_POST
def call_rest(request: HttpRequest, quest_id: int) -> HttpResponse:
    return as_a_step(
        request, *as_dm(request, quest_id), lambda expedition: moving.rest(expedition, expedition.scene)
    )


@never_cache
def start_battle(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    form = start_form(request, quest, seat)
    if not form.is_bound:
        return render(request, "quests/table/starting.html", {"quest": quest, "form": form})

    def fight() -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        things.fight(seat, scene_of(locked_quest(quest)), form.title(), form.foes(), form.setting())

    return answer(request, seat, fight)


@never_cache
def use_tool(request: HttpRequest, quest_id: int, tool: str) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    tools = {each.name: each for each in (*shared.TOOLS, *GAME_QUESTS[quest.game].tools)}
    if tool not in tools or (tool == shared.Ask.name and not GAMES[quest.game].camp.checks.kinds):
        raise Http404
    form = tools[tool](posted(request), quest, seat)
    if not form.is_bound:
        return render(request, "quests/table/tool.html", {"quest": quest, "tool": form})

    def perform(expedition: Expedition) -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        form.perform(expedition)

    return as_a_step(request, quest, seat, perform)


@never_cache
def use_something(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    if request.method == "POST":
        using = request.POST.get("using", "")
        return as_a_step(request, quest, seat, lambda expedition: doings.use(expedition.quest, seat, using))
    who = request.GET.get("who", "")
    if not (company := doings.company_of(quest, seat, who)):
        raise Http404
    context = {
        "quest": quest,
        "name": next(each.sheet.name for each in company.travellers if each.id == who),
        "usables": company.rules.usable_by(company.travellers, who),
    }
    return render(request, template_for(quest.game, "quests/table/usables.html"), context)


@require_POST
def roll_check(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    service, name = (deeds.pass_on_check, "forgo") if "forgo" in request.POST else (things.roll_check, "roll")

    def work(expedition: Expedition) -> None:
        service(expedition, checks.waiting_check(quest, seat, posted_number(request, name)))

    return as_a_step(request, quest, seat, work)


@require_POST
def take_loot(request: HttpRequest, quest_id: int) -> HttpResponse:
    (quest, seat), loot_id = seated(request, quest_id), posted_number(request, "loot")
    return as_a_step(request, quest, seat, lambda expedition: loot.take(expedition.quest, seat, loot_id))


@require_POST
def remove_loot(request: HttpRequest, quest_id: int) -> HttpResponse:
    loot_id = posted_number(request, "loot")
    return as_a_step(request, *as_dm(request, quest_id), lambda expedition: loot.remove(expedition.quest, loot_id))


@require_POST
def pick_way(request: HttpRequest, quest_id: int) -> HttpResponse:
    (quest, seat), way = seated(request, quest_id), request.POST.get("way", "")
    return as_a_step(request, quest, seat, lambda expedition: splitting.pick_way(expedition, seat.user, way))


@require_POST
def settle_ways(request: HttpRequest, quest_id: int) -> HttpResponse:
    go = "go" in request.POST
    return as_a_step(
        request, *as_dm(request, quest_id), lambda expedition: splitting.settle_ways(expedition, go=go)
    )


@require_POST
def turn_to(request: HttpRequest, quest_id: int) -> HttpResponse:
    room_id = posted_number(request, "room")
    return as_a_step(request, *as_dm(request, quest_id), lambda expedition: moving.turn_to(expedition, room_id))


@require_POST
def dismiss_recruit(request: HttpRequest, quest_id: int) -> HttpResponse:
    recruit_id = posted_number(request, "recruit")
    return as_a_step(
        request, *as_dm(request, quest_id), lambda expedition: recruits.dismiss(expedition.quest, recruit_id)
    )
