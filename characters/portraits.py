from functools import partial

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from PIL import ImageOps

from characters import pictures
from characters.locks import locked
from characters.models import Character

SIDE = 384


def set_portrait(character: Character, upload: UploadedFile | None) -> None:
    square = partial(ImageOps.fit, size=(SIDE, SIDE), centering=(0.5, 0.3))
    name = pictures.store(upload, "portraits", SIDE, square) if upload else ""
    with transaction.atomic():
        (character,) = locked([character.pk])
        Character.objects.filter(pk=character.pk).update(portrait=name)
        if character.portrait:
            transaction.on_commit(partial(default_storage.delete, character.portrait))
