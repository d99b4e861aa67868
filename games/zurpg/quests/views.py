"""Lets a player roll a check at the table, or pass on it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.requests import posted_number
from games.zurpg.quests import checks
from quests.views.access import seated
from tables.responses import answer


@require_POST
def roll_check(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    service, name = (checks.forgo, "forgo") if "forgo" in request.POST else (checks.roll, "roll")
    return answer(request, seat, lambda: service(quest, seat, posted_number(request, name)))
