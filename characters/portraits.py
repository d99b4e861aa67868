"""This module sets and removes a character's portrait."""

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from characters.locks import announce, locked_one
from characters.models import Character
from ui import pictures


@transaction.atomic
def set_portrait(character: Character, picture: UploadedFile | None) -> None:
    """Replaces or removes the portrait. `picture` must have been redrawn, as by a `PictureField`."""
    character = locked_one(character.pk)
    name = pictures.store_whole(picture, "portraits") if picture else ""
    Character.objects.filter(pk=character.pk).update(portrait=name)
    announce([character])
    pictures.discard(character.portrait)
