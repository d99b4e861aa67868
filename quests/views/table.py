"""These views take what is done at the table between battles."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import first_error, posted, posted_number
from combat.forms import StartForm
from combat.per_game import GAME_BATTLES
from quests.camp import doings, loot, recruits, rooms, script
from quests.camp.company import scene_of
from quests.camp.tools import shared
from quests.models import Quest
from quests.per_game import GAME_QUESTS
from quests.views.access import as_dm, seated
from rules.refusal import Refusal
from tables.models import Seat
from tables.responses import answer
from ui.game_templates import template_for


@require_POST
def call_rest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: rooms.rest(quest))


def _start_form(request: HttpRequest, quest: Quest, seat: Seat) -> StartForm:
    party = list(scene_of(quest).people.only("name"))
    return GAME_BATTLES[quest.game].start_form(request.POST, quest.game, seat.user, party)


@require_POST
def start_battle(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    form = _start_form(request, quest, seat)

    def fight() -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        script.fight(quest, seat, form.title(), form.foes(), form.setting())

    return answer(request, seat, fight)


@require_POST
def use_prepared(request: HttpRequest, quest_id: int, prepared_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    prepared = get_object_or_404(quest.prepared, pk=prepared_id)
    if "skip" in request.POST:
        return answer(request, seat, lambda: script.skip(prepared))
    form = _start_form(request, quest, seat)

    def use() -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        script.use(prepared, seat, form.setting(prepared.opening))

    return answer(request, seat, use)


@never_cache
def use_tool(request: HttpRequest, quest_id: int, tool: str) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    tools = {each.name: each for each in (*shared.TOOLS, *GAME_QUESTS[quest.game].tools)}
    if tool not in tools:
        raise Http404
    form = tools[tool](posted(request), quest, seat)
    if not form.is_bound:
        return render(request, "quests/table/tool.html", {"quest": quest, "tool": form})

    def perform() -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        form.perform()

    return answer(request, seat, perform)


@never_cache
def use_something(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    if request.method == "POST":
        return answer(request, seat, lambda: doings.use(quest, seat, request.POST.get("using", "")))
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
def take_loot(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    return answer(request, seat, lambda: loot.take(quest, seat, posted_number(request, "loot")))


@require_POST
def remove_loot(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: loot.remove(quest, posted_number(request, "loot")))


@require_POST
def pick_way(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    return answer(request, seat, lambda: rooms.pick_way(quest, seat.user, request.POST.get("way", "")))


@require_POST
def settle_ways(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: rooms.settle_ways(quest, go="go" in request.POST))


@require_POST
def turn_to(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: rooms.turn_to(quest, posted_number(request, "room")))


@require_POST
def dismiss_recruit(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: recruits.dismiss(quest, posted_number(request, "recruit")))
