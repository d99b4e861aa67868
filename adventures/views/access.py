"""These helpers find the adventure that a request names, for those who may read all of it or change it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.requests import user_of
from adventures.models import Adventure


def readable_adventure(request: HttpRequest, adventure_id: int) -> Adventure:
    return get_object_or_404(Adventure.objects.readable_by(user_of(request)), pk=adventure_id)


def own_adventure(request: HttpRequest, adventure_id: int) -> Adventure:
    adventure = readable_adventure(request, adventure_id)
    if adventure.owner != user_of(request):
        raise PermissionDenied("Only its author can change this adventure. Make a copy of your own.")
    return adventure
