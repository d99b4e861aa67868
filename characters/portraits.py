"""Portraits. Whatever is uploaded is drawn again as a small WebP, so nothing else of the file is kept."""

import secrets
from functools import partial
from io import BytesIO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from PIL import Image, ImageOps

from characters.locks import locked
from characters.models import Character
from rules.refusal import Refusal

MAX_BYTES = 8_000_000
MAX_PIXELS = 40_000_000
SIDE = 384


def _redrawn(upload: UploadedFile) -> bytes:
    if (upload.size or 0) > MAX_BYTES:
        raise Refusal(f"A portrait is at most {MAX_BYTES // 10**6} MB.")
    too_large = Refusal(f"A portrait is at most {MAX_PIXELS // 10**6} million pixels.")
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "GIF", "WEBP"]) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            picture.draft("RGB", (SIDE * 2, SIDE * 2))
            square = ImageOps.fit(
                ImageOps.exif_transpose(picture).convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.3)
            )
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That file is not a PNG, JPEG, GIF or WebP picture, or it is damaged.") from None
    square.save(out := BytesIO(), "WEBP", quality=85)
    return out.getvalue()


def set_portrait(character: Character, upload: UploadedFile | None) -> None:
    name = (
        default_storage.save(f"portraits/{secrets.token_hex(12)}.webp", ContentFile(_redrawn(upload)))
        if upload
        else ""
    )
    with transaction.atomic():
        (character,) = locked([character.pk])
        Character.objects.filter(pk=character.pk).update(portrait=name)
        if character.portrait:
            transaction.on_commit(partial(default_storage.delete, character.portrait))
