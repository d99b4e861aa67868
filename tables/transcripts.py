"""A stretch of the log as one seat saw it, for reading, searching and keeping."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from html import unescape

from django.utils import timezone

from rules.words import folded
from tables.models import Seat
from tables.projection import Projection, Stretch

PAGE = 200  # lines
SEARCHED_AT_ONCE = 1000  # lines; each must be drawn to be searched
_WORKINGS = re.compile(r"</summary>.*?</details>", re.DOTALL)
_BREAK = re.compile(r"</?p\b|<summary|<br>|<small")
_TAG = re.compile(r"<[^>]*>")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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
        text = folded(" ".join(self.text))
        return all(word in text for word in folded(words).split())


class Transcript:
    """Only the lines that are asked for are drawn. A `Paginator` can slice it."""

    def __init__(self, seat: Seat, first: int, last: int | None) -> None:
        lines = seat.table.lines.filter(number__range=(first, last or seat.table.last_number))
        private = lines.filter(audience__isnull=False).only("table", "audience")
        self.seat = seat
        self._numbers = lines.exclude(pk__in=[line.pk for line in private if not line.is_for(seat)]).values_list(
            "number", flat=True
        )

    def __len__(self) -> int:
        return self._numbers.count()

    def __getitem__(self, which: slice) -> list[Said]:
        return self._drawn(list(self._numbers[which]))

    def __iter__(self) -> Iterator[Said]:
        return self._after(0)

    def _drawn(self, numbers: list[int]) -> list[Said]:
        read = Projection(self.seat.table).read(self.seat, Stretch(numbers[0] - 1, numbers[-1])) if numbers else []
        return [Said(line.number, line.at, html) for line, html in read]

    def _after(self, number: int) -> Iterator[Said]:
        while numbers := list(self._numbers.filter(number__gt=number)[:PAGE]):
            yield from self._drawn(numbers)
            number = numbers[-1]

    def search(self, words: str, after: int) -> tuple[list[Said], int | None]:
        """The next lines that mention the words, and the number to go on after if the search stopped short."""
        found = []
        for count, said in enumerate(self._after(after), 1):
            if said.mentions(words):
                found.append(said)
            if len(found) == PAGE or count == SEARCHED_AT_ONCE:
                return found, said.number if self._numbers.filter(number__gt=said.number).exists() else None
        return found, None


def as_text(title: str, lines: Iterable[Said]) -> str:
    """Only the site starts a row at the margin, so nobody can type a row in another's name."""
    rows = [f"[{timezone.localtime(said.at):%H:%M}] " + "\n        ".join(said.text) for said in lines]
    return "\n".join([title, "", *rows, ""])
