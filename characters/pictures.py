"""Uploaded pictures. Each is drawn again as a WebP, so nothing else of the file is kept."""

import secrets
from collections.abc import Callable
from io import BytesIO
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from PIL import Image, ImageOps

from rules.refusal import Refusal

MAX_BYTES = 8_000_000
MAX_PIXELS = 40_000_000
LARGE = 1600


class PictureField(forms.FileField):
    def __init__(self, *, more_help: str = "", **options: Any) -> None:
        help_text = f"A PNG, JPEG, GIF or WebP of up to {MAX_BYTES // 10**6} MB. {more_help}".strip()
        super().__init__(help_text=help_text, widget=forms.FileInput({"accept": "image/*"}), **options)


def store(upload: UploadedFile, folder: str, side: int, fit: Callable[[Image.Image], Image.Image]) -> str:
    """Returns its name in the uploads. `fit` brings it down to about `side` pixels."""
    if (upload.size or 0) > MAX_BYTES:
        raise Refusal(f"A picture is at most {MAX_BYTES // 10**6} MB.")
    too_large = Refusal(f"A picture is at most {MAX_PIXELS // 10**6} million pixels.")
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "GIF", "WEBP"]) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            picture.draft("RGB", (side * 2, side * 2))
            fitted = fit(ImageOps.exif_transpose(picture).convert("RGBA"))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That file is not a PNG, JPEG, GIF or WebP picture, or it is damaged.") from None
    fitted.save(out := BytesIO(), "WEBP", quality=85)
    return default_storage.save(f"{folder}/{secrets.token_hex(12)}.webp", ContentFile(out.getvalue()))


def store_whole(upload: UploadedFile, folder: str) -> str:
    def shrunk(picture: Image.Image) -> Image.Image:
        picture.thumbnail((LARGE, LARGE))
        return picture

    return store(upload, folder, LARGE, shrunk)


def response(name: str) -> HttpResponse:
    """Cached for good, so a new picture needs a new address."""
    if not name or not default_storage.exists(name):
        raise Http404
    with default_storage.open(name) as file:
        return HttpResponse(file.read(), "image/webp", headers={"Cache-Control": "private, max-age=31536000"})
