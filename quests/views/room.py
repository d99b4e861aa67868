"""These views show what a room's screen fetches when it is wanted: a large map, the tokens, and a shop."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.requests import posted_number
from quests.camp.projection import CampProjection
from quests.exploring import shops
from quests.views.access import as_dm, seated
from quests.views.table import as_a_step


@never_cache
def show_map(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    shown = CampProjection(quest, quest.table.in_play).map(seat)
    return HttpResponse(shown.as_html() if shown else "")


@never_cache
def show_tokens(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, _ = as_dm(request, quest_id)
    camp = CampProjection(quest, quest.table.in_play)
    context = {"quest": quest, "tokens": camp.tokens(for_dm=True), "counted": camp.play.keys}
    return render(request, "quests/room/tokens.html", context)


@never_cache
def visit_shop(request: HttpRequest, quest_id: int, thing_id: str) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    if request.method == "POST":
        entry_id = posted_number(request, "entry")
        price = request.POST.get(f"price_{entry_id}", "")
        return as_a_step(request, quest, seat, lambda expedition: shops.buy(expedition, thing_id, entry_id, price))
    if not (at := shops.visit(quest, seat, thing_id)):
        return render(request, "quests/room/shop.html")
    if at.wares is None:
        return redirect(at.shop.address(at.hero))
    wares = [(entry, at.shop.why_not_buy(at.hero, entry)) for entry in at.wares]
    return render(request, "quests/room/shop.html", {"hero": at.hero, "wares": wares})
