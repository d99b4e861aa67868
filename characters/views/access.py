from django.db.models import Prefetch
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.requests import user_of
from characters.models import Character, Possession


def any_character(character_id: int, **more: object) -> Character:
    """Sheets are open to everyone who is signed in, as they are on the forum."""
    return get_object_or_404(Character.objects.with_sheets(), pk=character_id, **more)


def seen_character(request: HttpRequest, character_id: int, **more: object) -> Character:
    """For showing: its `possessions.all()` leaves out what is secret from this reader."""
    character = any_character(character_id, **more)
    if character.shows_secrets_to(user_of(request)):
        return character
    possessions = Prefetch("possessions", Possession.objects.filter(secret=False).select_related("entry"))
    return (
        Character.objects.with_sheets().prefetch_related(None).prefetch_related(possessions).get(pk=character_id)
    )


def own_character(request: HttpRequest, character_id: int, **more: object) -> Character:
    return any_character(character_id, owner=user_of(request), **more)
