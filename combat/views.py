from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from accounts.requests import posted_number
from combat import battles
from tables.answers import answer, dm_seat_or_404, seat_or_404


@require_POST
def play(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat, version = seat_or_404(request, table_id), posted_number(request, "version")
    text = request.POST.get("command", "")
    return answer(request, seat, lambda: battles.play(seat, battle_id, version=version, text=text))


@require_POST
def close(request: HttpRequest, table_id: int, battle_id: int) -> HttpResponse:
    seat, version = dm_seat_or_404(request, table_id), posted_number(request, "version")
    return answer(request, seat, lambda: battles.close(seat, battle_id, version=version))


def show_fighter(request: HttpRequest, table_id: int, battle_id: int, fighter_id: str) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    battle = get_object_or_404(seat.table.battles, pk=battle_id)
    sheet = battle.rules.inspect(battle.load(), fighter_id, battle.viewer(seat))
    if sheet is None:
        raise Http404
    return render(request, f"combat/{battle.game}/fighter.html", {"battle": battle, "sheet": sheet})
