from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.requests import user_of
from quests.models import Quest


def any_quest(quest_id: int) -> Quest:
    return get_object_or_404(Quest.objects.for_board(), pk=quest_id)


def own_quest(request: HttpRequest, quest_id: int) -> Quest:
    quest = any_quest(quest_id)
    if quest.dm != user_of(request):
        raise PermissionDenied("Only this quest's DM can do that.")
    return quest
