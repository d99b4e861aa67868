from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.requests import user_of
from characters.models import Character


def any_character(character_id: int, **more: object) -> Character:
    """Sheets are open to everyone who is signed in, as they are on the forum."""
    return get_object_or_404(Character.objects.with_sheets(), pk=character_id, **more)


def own_character(request: HttpRequest, character_id: int, **more: object) -> Character:
    return any_character(character_id, owner=user_of(request), **more)
