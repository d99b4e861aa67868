"""These helpers fetch a character for a view, as far as the reader may have it."""

from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.requests import user_of
from characters.models import Character, Possession


def any_character(character_id: int, **more: object) -> Character:
    """Fetches anyone's character: sheets are open to everyone who is signed in, as they are on the forum."""
    return get_object_or_404(Character.objects.with_sheets(), pk=character_id, **more)


def seen_character(request: HttpRequest, character_id: int, **more: object) -> Character:
    """Fetches a character for showing: its `possessions.all()` leaves out what is secret from this reader."""
    character = get_object_or_404(Character.objects.with_sheets().prefetch_related(None), pk=character_id, **more)
    seen = Possession.objects.select_related("entry")
    if not character.shows_secrets_to(user_of(request)):
        seen = seen.filter(secret=False)
    prefetch_related_objects([character], Prefetch("possessions", seen))
    return character


def own_character(request: HttpRequest, character_id: int, **more: object) -> Character:
    return any_character(character_id, owner=user_of(request), **more)
