"""This module checks, stores and serves uploaded pictures.

Each is drawn again as a WebP when its form is checked, and nothing else of it is kept.
"""

import logging
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import connection, transaction
from django.http import Http404, HttpResponse
from django.utils.safestring import SafeString
from filelock import FileLock, Timeout

from rules.refusal import Refusal
from ui.crops import LEAST_ZOOM, MOST_ZOOM, Crop
from ui.panels import draw

logger = logging.getLogger(__name__)

PUBLIC_FOLDER = "figures"  # of the uploads: the pictures of entries and posters
MAX_BYTES = 30_000_000
MOST_WAITING = 16  # half of a process's threads; the rest are for everyone else's pages
LONGEST_WAIT = LONGEST_REDRAWING = 45  # seconds
BUSY = "The site is busy with other pictures. Choose this one again in a minute."
_TOO_HARD = "That picture is damaged, or too much work to read at its size. Save it smaller, or as a plain JPEG."
_waiting = Semaphore(MOST_WAITING)


@contextmanager
def _turn() -> Iterator[None]:
    """Waits its turn, so that this machine redraws one picture at a time, however many workers it has."""
    if not _waiting.acquire(blocking=False):
        raise Refusal(BUSY)
    try:
        if not connection.in_atomic_block:
            connection.close()  # or a few uploads would hold all of PostgreSQL's pool while they wait
        with FileLock(settings.DATA_FOLDER / "pictures.lock", timeout=LONGEST_WAIT):
            yield
    except Timeout:
        raise Refusal(BUSY) from None
    finally:
        _waiting.release()


def _run_redrawing(folder: str, crop: Crop | None) -> None:
    command = [sys.executable, "-m", "ui.redrawing", folder, *map(str, crop or ())]
    try:
        subprocess.run(
            command, cwd=Path(__file__).parent.parent, capture_output=True, check=True, timeout=LONGEST_REDRAWING
        )
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_HARD) from None
    except subprocess.CalledProcessError as error:
        last_words = " ".join(error.stderr.decode(errors="replace").split())[-200:]
        logger.warning("Could not redraw a picture (exit status %s): %s", error.returncode, last_words)
        raise Refusal(_TOO_HARD) from None


def redrawn(upload: UploadedFile, crop: Crop | None = None) -> UploadedFile:
    """Returns an upload drawn again as a WebP. It takes a second or more, so it belongs before a transaction."""
    if (upload.size or 0) > MAX_BYTES:
        raise Refusal(f"A picture is at most {MAX_BYTES // 10**6} MB.")
    with _turn(), TemporaryDirectory(prefix="zurpg-picture-") as folder:
        upload.seek(0)
        with Path(folder, "upload").open("wb") as copy:
            shutil.copyfileobj(upload, copy)
        _run_redrawing(folder, crop)
        if (refusal := Path(folder, "refusal")).exists():
            raise Refusal(refusal.read_text())
        return SimpleUploadedFile("picture.webp", Path(folder, "redrawn").read_bytes(), "image/webp")


class PictureField(forms.FileField):
    """Takes a picture and redraws it, so that its cleaned value is ready for `store_whole`."""

    widget = forms.FileInput

    def __init__(self, *, more_help: str = "", **options: Any) -> None:
        help_text = f"A PNG, JPEG, HEIC, GIF or WebP of up to {MAX_BYTES // 10**6} MB. {more_help}".strip()
        super().__init__(help_text=help_text, **options)
        self.widget.attrs["accept"] = "image/*,.heic,.heif"

    def to_python(self, data: Any) -> UploadedFile | None:
        return self._redrawn(data, None)

    def _redrawn(self, data: Any, crop: Crop | None) -> UploadedFile | None:
        if not super().to_python(data):
            return None
        try:
            return redrawn(data, crop)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from None


_SLIDERS = {
    "zoom": ("Zoom", LEAST_ZOOM, MOST_ZOOM),
    "across": ("Left to right", 0, 100),
    "down": ("Top to bottom", 0, 100),
}


class _Sent(NamedTuple):
    upload: UploadedFile
    sliders: dict[str, str]


class CropInput(forms.FileInput):
    """Shows a file's input with the sliders of its crop, and a preview."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> _Sent | None:
        upload = super().value_from_datadict(data, files, name)
        sliders = {part: data.get(f"{name}_{part}", usual) for part, usual in Crop()._asdict().items()}
        return None if upload is None else _Sent(upload, sliders)

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        sliders = [
            (label, f"{name}_{part}", least, most, getattr(Crop(), part))
            for part, (label, least, most) in _SLIDERS.items()
        ]
        file_input = super().render(name, None, attrs, renderer)
        return draw("pictures/crop.html", {"file_input": file_input, "sliders": sliders})


class SquarePictureField(PictureField):
    """Takes a picture and its crop. Its cleaned value is the square that was chosen."""

    widget = CropInput

    def to_python(self, data: Any) -> UploadedFile | None:
        if data is None:
            return None
        numbers = {}
        for part, (label, least, most) in _SLIDERS.items():
            try:
                numbers[part] = forms.IntegerField(min_value=least, max_value=most).clean(data.sliders[part])
            except forms.ValidationError:
                raise forms.ValidationError(f"“{label}” is a whole number from {least} to {most}.") from None
        return self._redrawn(data.upload, Crop(**numbers))


def store_whole(picture: UploadedFile, folder: str) -> str:
    """Keeps a `redrawn` picture, and returns its name in the uploads. A rollback removes it again."""
    return default_storage.save(f"{folder}/{secrets.token_hex(12)}.webp", picture)


def discard(name: str) -> None:
    """Deletes a stored picture, if there is one, once the transaction has been committed."""
    if name:
        transaction.on_commit(partial(default_storage.delete, name))


def response(name: str) -> HttpResponse:
    """Serves a stored picture. It is cached for good, so a new picture needs a new address."""
    if not name or not default_storage.exists(name):
        raise Http404
    with default_storage.open(name) as file:
        return HttpResponse(file.read(), "image/webp", headers={"Cache-Control": "private, max-age=31536000"})
