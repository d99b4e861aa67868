"""These helpers find the quest that a request names, for those who may see it or run it."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.requests import user_of
from quests.models import Quest
from tables.models import Seat
from tables.responses import dm_seat_or_404, seat_or_404


def is_invited(request: HttpRequest, quest: Quest) -> bool:
    return constant_time_compare(request.POST.get("invitation", ""), quest.invitation)


def any_quest(request: HttpRequest, quest_id: int) -> Quest:
    """Fetches a quest that the reader may see.

    One that is not on the board is there only for those who have to do with it.
    """
    quest, user = get_object_or_404(Quest.objects.with_seats_and_dates(), pk=quest_id), request.user
    if quest.is_listed or is_invited(request, quest):
        return quest
    if isinstance(user, User) and (
        user.is_owner
        or quest.table.seats.filter(user=user).exists()
        or quest.applications.filter(player=user).exists()
    ):
        return quest
    raise Http404


def own_quest(request: HttpRequest, quest_id: int) -> Quest:
    quest = any_quest(request, quest_id)
    if quest.dm != user_of(request):
        raise PermissionDenied("Only this quest's DM can do that.")
    return quest


def seated(request: HttpRequest, quest_id: int) -> tuple[Quest, Seat]:
    quest = get_object_or_404(Quest, pk=quest_id)
    return quest, seat_or_404(request, quest.table_id)


def as_dm(request: HttpRequest, quest_id: int) -> tuple[Quest, Seat]:
    quest = get_object_or_404(Quest, pk=quest_id)
    return quest, dm_seat_or_404(request, quest.table_id)
