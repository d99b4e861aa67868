"""What the DM does at the table."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from accounts.requests import first_error, posted_number
from combat.forms import FoesForm
from quests import party, sessions
from quests.models import Quest
from quests.views.access import own_quest
from rules.refusal import Refusal
from rules.words import listed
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
    if "encounter" in request.POST:
        encounter = get_object_or_404(quest.encounters, pk=posted_number(request, "encounter"))
        return answer(request, seat, lambda: party.fight_prepared(encounter, seat))

    def fight_chosen() -> None:
        form = FoesForm(request.POST, quest.game)
        if not form.is_valid():
            raise Refusal(first_error(form))
        counts = Counter(foe.name for foe in form.foes())
        title = listed(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())
        party.fight(quest, seat, Truncator(title).chars(120), form.foes())

    return answer(request, seat, fight_chosen)
