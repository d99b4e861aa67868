"""This module checks, stores and serves uploaded pictures.

Each is drawn again as a WebP when its form is checked, and nothing else of it is kept.
"""

import logging
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import connection
from django.http import Http404, HttpResponse
from filelock import FileLock, Timeout

from rules.refusal import Refusal

logger = logging.getLogger(__name__)

MAX_BYTES = 30_000_000
MOST_WAITING = 16  # half of a process's threads; the rest are for everyone else's pages
LONGEST_WAIT = LONGEST_REDRAWING = 45  # seconds
_BUSY = "The site is busy with other pictures. Choose this one again in a minute."
_TOO_HARD = "That picture is damaged, or too much work to read at its size. Save it smaller, or as a plain JPEG."
_waiting = Semaphore(MOST_WAITING)


@contextmanager
def _turn() -> Iterator[None]:
    """Waits its turn, so that this machine redraws one picture at a time, however many workers it has."""
    if not _waiting.acquire(blocking=False):
        raise Refusal(_BUSY)
    try:
        if not connection.in_atomic_block:
            connection.close()  # or a few uploads would hold all of PostgreSQL's pool while they wait
        with FileLock(settings.DATA_FOLDER / "pictures.lock", timeout=LONGEST_WAIT):
            yield
    except Timeout:
        raise Refusal(_BUSY) from None
    finally:
        _waiting.release()


def _run_redrawing(folder: str, shape: str) -> None:
    command = [sys.executable, "-m", "ui.redrawing", folder, shape]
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


def redrawn(upload: UploadedFile, *, is_portrait: bool = False) -> UploadedFile:
    """Returns an upload drawn again as a WebP. It takes a second or more, so it belongs before a transaction."""
    if (upload.size or 0) > MAX_BYTES:
        raise Refusal(f"A picture is at most {MAX_BYTES // 10**6} MB.")
    with _turn(), TemporaryDirectory(prefix="zurpg-picture-") as folder:
        upload.seek(0)
        with Path(folder, "upload").open("wb") as copy:
            shutil.copyfileobj(upload, copy)
        _run_redrawing(folder, "portrait" if is_portrait else "whole")
        if (refusal := Path(folder, "refusal")).exists():
            raise Refusal(refusal.read_text())
        return SimpleUploadedFile("picture.webp", Path(folder, "redrawn").read_bytes(), "image/webp")


class PictureField(forms.FileField):
    """Takes a picture and redraws it, so that its cleaned value is ready for `store_whole` or `set_portrait`."""

    def __init__(self, *, is_portrait: bool = False, more_help: str = "", **options: Any) -> None:
        self.is_portrait = is_portrait
        help_text = f"A PNG, JPEG, HEIC, GIF or WebP of up to {MAX_BYTES // 10**6} MB. {more_help}".strip()
        super().__init__(help_text=help_text, widget=forms.FileInput({"accept": "image/*,.heic,.heif"}), **options)

    def to_python(self, data: Any) -> UploadedFile | None:
        if not super().to_python(data):
            return None
        try:
            return redrawn(data, is_portrait=self.is_portrait)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from None


def store_whole(picture: UploadedFile, folder: str) -> str:
    """Keeps a `redrawn` picture, and returns its name in the uploads. A rollback removes it again."""
    return default_storage.save(f"{folder}/{secrets.token_hex(12)}.webp", picture)


def response(name: str) -> HttpResponse:
    """Serves a stored picture. It is cached for good, so a new picture needs a new address."""
    if not name or not default_storage.exists(name):
        raise Http404
    with default_storage.open(name) as file:
        return HttpResponse(file.read(), "image/webp", headers={"Cache-Control": "private, max-age=31536000"})
