"""What the DM does at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from accounts.requests import first_error, posted_number
from combat.forms import StartForm
from quests import party, sessions
from quests.models import Quest
from quests.views.access import own_quest
from rules.refusal import Refusal
from tables.answers import answer, dm_seat_or_404
from tables.models import Seat


def _at_table(request: HttpRequest, quest_id: int) -> tuple[Quest, Seat]:
    quest = own_quest(request, quest_id)
    return quest, dm_seat_or_404(request, quest.table_id)


@require_POST
def open_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = _at_table(request, quest_id)
    return answer(request, seat, lambda: sessions.open_next(quest), back=quest.get_absolute_url())


@require_POST
def close_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = _at_table(request, quest_id)
    return answer(request, seat, lambda: sessions.close(quest))


@require_POST
def call_rest(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = _at_table(request, quest_id)
    return answer(request, seat, lambda: party.rest(quest))


@require_POST
def start_battle(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = _at_table(request, quest_id)
    form = StartForm(request.POST, quest.game, seat.user, quest.party())
    encounter = None
    if "encounter" in request.POST:
        encounter = get_object_or_404(quest.encounters, pk=posted_number(request, "encounter"))

    def fight() -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        if encounter:
            party.fight_prepared(encounter, seat, form.setting())
        else:
            party.fight(quest, seat, form.title(), form.foes(), form.setting())

    return answer(request, seat, fight)
