"""These views serve what a page asks of a battle: moves, the DM's tools, a fighter's sheet and the replay."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec import structs

from accounts.requests import first_error, posted, posted_number, whole_number
from combat import battles, closing, control, outages, rewinding, ticking
from combat.lines import gist, told
from combat.models import Battle
from combat.panels import ShownBattle, Stage
from combat.per_game import GAME_BATTLES
from combat.projection import BattleProjection
from rules.game import Viewer
from rules.refusal import Refusal
from tables.models import Seat, hears
from tables.responses import answer, dm_seat_or_404, seat_or_404
from ui.game_templates import template_for

REWIND_ROWS = 30


def _version(request: HttpRequest) -> int:
    return posted_number(request, "version")


def _battle_or_404(seat: Seat, battle_id: int) -> Battle:
    """Fetches a battle that the seat may see. One group of a split party does not see another's."""
    battle = get_object_or_404(seat.table.battles, pk=battle_id)
    if not hears(seat, battle.audience):
        raise Http404
    return battle


@require_POST
def play(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat, text = seat_or_404(request, table_id), request.POST.get("command", "")
    together = "together" in request.POST
    with outages.watch.for_failures():
        return answer(request, seat, lambda: battles.play(seat, battle_id, _version(request), text, together))


@require_POST
def tick(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    was_cut_off, skips = "cut_off" in request.GET, "skip" in request.GET
    with outages.watch.for_failures():
        return answer(request, seat, lambda: ticking.tick(seat, battle_id, was_cut_off=was_cut_off, skips=skips))


@require_POST
def take_back(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    return answer(request, seat, lambda: rewinding.take_back(seat, battle_id, _version(request)))


@require_POST
def reclaim(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    return answer(request, seat, lambda: control.reclaim(seat, battle_id))


@require_POST
def autopilot(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat, on = seat_or_404(request, table_id), "on" in request.POST
    fighter = request.POST.get("on" if on else "off", "")
    return answer(request, seat, lambda: control.set_autopilot(seat, battle_id, fighter, on))


@require_POST
def cancel_orders(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat, fighters = dm_seat_or_404(request, table_id), request.POST.get("fighters", "").split()
    return answer(request, seat, lambda: control.cancel_orders(seat, battle_id, fighters))


@require_POST
def pause(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat = dm_seat_or_404(request, table_id)
    return answer(request, seat, lambda: battles.set_paused(seat, battle_id, request.POST.get("paused") == "yes"))


@require_POST
def close(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat = dm_seat_or_404(request, table_id)
    return answer(request, seat, lambda: closing.close(seat, battle_id, _version(request), request.POST))


@require_POST
def set_share(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat, absent = dm_seat_or_404(request, table_id), "absent" in request.POST
    fighter = request.POST.get("absent" if absent else "sharing", "").replace("\0", "")
    return answer(request, seat, lambda: closing.set_absent(seat, battle_id, fighter, absent))


@never_cache
def rewind(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat = dm_seat_or_404(request, table_id)
    if request.method == "POST":
        number = posted_number(request, "step")
        return answer(request, seat, lambda: rewinding.rewind(seat, battle_id, _version(request), number))
    battle = get_object_or_404(seat.table.battles, pk=battle_id)
    # By number and not by page, so that new steps do not shift the list while it is open.
    steps = battle.steps.played().defer("dice", "commands").reverse()
    upto = min(whole_number(request.GET.get("upto", "")), battle.version)
    shown = list((steps.filter(number__lte=upto) if upto else steps)[:REWIND_ROWS])
    later = steps.filter(number__gt=shown[0].number).reverse().values_list("number", flat=True)[:REWIND_ROWS]
    context = {
        "battle": battle,
        "steps": [(step, gist(step)) for step in shown],
        "earlier": shown[-1].number - 1,
        "later": max(later, default=0),
    }
    return render(request, "combat/rewind.html", context)


@never_cache
def show_ahead(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    """Shows a waiting player what they could do on their turn. No push carries it, so it costs a move nothing."""
    seat = seat_or_404(request, table_id)
    battle = _battle_or_404(seat, battle_id)
    ahead = BattleProjection(battle, seat.table.in_play).ahead(seat)
    return HttpResponse(ahead.as_html() if ahead else "")


@never_cache
def show_fighter(request: HttpRequest, table_id: int, battle_id: int, fighter_id: str) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    battle = _battle_or_404(seat, battle_id)
    state, viewer = battle.load(), battle.viewer(seat)
    sheet = battle.rules.inspect(state, fighter_id, viewer)
    if sheet is None:
        raise Http404
    overrules = seat.is_dm and bool(battle.waiting_for)
    all_tools = GAME_BATTLES[battle.game].all_tools()
    tools = [tool for tool in all_tools.values() if overrules and tool.about_a_fighter and tool.for_dm]
    view = battle.rules.view(state, viewer) if tools else None
    context = {
        "battle": battle,
        "sheet": sheet,
        "overrules": overrules,
        "may_automate": battle.waiting_for
        and (seat.is_dm or getattr(battle.played.get(fighter_id), "player_id", None) == seat.user_id),
        "is_automatic": battle.is_automatic(fighter_id),
        "tools": [tool(None, seat, battle, view, sheet.fighter) for tool in tools],
    }
    return render(request, template_for(battle.game, "combat/fighter.html"), context)


@never_cache
def use_tool(request: HttpRequest, table_id: int, battle_id: int, name: str) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    battle = _battle_or_404(seat, battle_id)
    if battle.closed_at or not (kind := GAME_BATTLES[battle.game].all_tools().get(name)):
        raise Http404
    viewer = battle.viewer(seat)
    view = battle.rules.view(battle.load(), viewer)
    fighter = next((each for each in view.order if each.id == request.GET.get("fighter")), None)
    if kind.about_a_fighter and not fighter:
        raise Http404
    if (kind.for_dm and not seat.is_dm) or (fighter and not viewer.may_play(fighter.id)):
        raise PermissionDenied("Only this table's DM can do that.")
    tool = kind(posted(request), seat, battle, view, fighter)
    if not tool.is_bound:
        return render(request, "combat/tool_page.html", {"battle": battle, "tool": tool})

    def perform() -> None:
        if not tool.is_valid():
            raise Refusal(first_error(tool))
        tool.perform(_version(request))

    return answer(request, seat, perform)


@never_cache
@login_not_required
def replay(request: HttpRequest, token: str) -> HttpResponse:
    """Shows one step of a finished battle to anyone who has the link.

    It shows no chat, and nothing veiled except to the table's DM.
    """
    battle = get_object_or_404(Battle.objects.finished().defer(None), token=token)
    is_dm = battle.table.seats.filter(user=request.user.pk or 0, is_dm=True).exists()
    numbers = list(battle.steps.standing().values_list("number", flat=True))
    place = min(max(1, whole_number(request.GET.get("step", ""))), len(numbers))
    step = battle.steps.get(number=numbers[place - 1])
    view = battle.rules.view(step.loaded, Viewer(dm=is_dm))
    context = {
        "battle": battle,
        "stage": Stage(ShownBattle.of(battle), step.number, view, replay=True),
        "told": structs.replace(told(step, is_dm), is_unfolded=True),
        "place": place,
        "last": len(numbers),
    }
    return render(request, "combat/replay.html", context)
