"""A stretch of the log as one seat saw it, for reading, searching and keeping."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from html import unescape

from django.utils import timezone

from tables.models import Seat
from tables.projection import Projection, Stretch

_WORKINGS = re.compile(r"</summary>.*?</details>", re.DOTALL)
_BREAK = re.compile(r"</?p\b|<summary|<br>|<small")
_TAG = re.compile(r"<[^>]*>")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@dataclass
class Said:
    number: int
    at: datetime
    html: str

    @cached_property
    def text(self) -> list[str]:
        """Taken from the HTML, so that it cannot say more than the page did. Folded dice and sums are left out."""
        broken = _BREAK.sub(lambda tag: "\0" + tag[0], _WORKINGS.sub("", self.html))
        rows = (_CONTROL.sub(" ", unescape(row)) for row in _TAG.sub("", broken).split("\0"))
        return [" ".join(row.split()) for row in rows if row.strip()]

    def mentions(self, words: str) -> bool:
        text = _folded(" ".join(self.text))
        return all(word in text for word in _folded(words).split())


def transcript(seat: Seat, first: int, last: int | None) -> list[Said]:
    which = Stretch(first - 1, last or seat.table.last_number)
    return [Said(line.number, line.at, html) for line, html in Projection(seat.table).read(seat, which)]


def as_text(title: str, lines: list[Said]) -> str:
    """Only the site starts a row at the margin, so nobody can type a row in another's name."""
    rows = [f"[{timezone.localtime(said.at):%H:%M}] " + "\n        ".join(said.text) for said in lines]
    return "\n".join([title, "", *rows, ""])
