"""This module gives a table as plain text, as one seat saw it, for reading, searching and keeping."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from django.utils import timezone
from django.utils.formats import date_format

from rules.words import folded
from tables.lines import ShownLine
from tables.models import Seat
from tables.projection import Projection, Stretch

PAGE = 200  # lines
LATEST = 20  # lines that go with the table as it stands
SEARCHED_AT_ONCE = 1000  # lines; a battle's must be told to be searched
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _tidy_rows(text: str) -> list[str]:
    rows = (" ".join(_CONTROL.sub(" ", row).split()) for row in text.split("\n"))
    return [row for row in rows if row]


def rows_of(line: ShownLine) -> list[str]:
    """Returns a line as rows of plain text. The dice and sums that a passage unfolds into are left out."""
    if line.is_silent:
        return []
    return _tidy_rows(f"{line.privacy}\n{line.content.as_text()}")


def _mentions(line: ShownLine, words: str) -> bool:
    text = folded(" ".join(rows_of(line)))
    return all(word in text for word in folded(words).split())


class Transcript:
    """Gives the lines of a stretch of the log that one seat may see.

    Only those that are asked for are read. A `Paginator` can slice it.
    """

    def __init__(self, seat: Seat, first: int, last: int | None) -> None:
        lines = seat.table.lines.filter(number__range=(first, last or seat.table.last_number))
        private = lines.filter(audience__isnull=False).only("table", "audience")
        self.seat = seat
        self._numbers = lines.exclude(pk__in=[line.pk for line in private if not line.is_for(seat)]).values_list(
            "number", flat=True
        )

    def __len__(self) -> int:
        return self._numbers.count()

    def __getitem__(self, which: slice) -> list[ShownLine]:
        return self._read(list(self._numbers[which]))

    def __iter__(self) -> Iterator[ShownLine]:
        return self._after(0)

    def _read(self, numbers: list[int]) -> list[ShownLine]:
        return (
            Projection(self.seat.table).lines(self.seat, Stretch(numbers[0] - 1, numbers[-1])) if numbers else []
        )

    def _after(self, number: int) -> Iterator[ShownLine]:
        while numbers := list(self._numbers.filter(number__gt=number)[:PAGE]):
            yield from self._read(numbers)
            number = numbers[-1]

    def search(self, words: str, after: int) -> tuple[list[ShownLine], int | None]:
        """Returns the next lines that mention the words, and the number to go on after if it stopped short."""
        found = []
        for count, line in enumerate(self._after(after), 1):
            if _mentions(line, words):
                found.append(line)
            if len(found) == PAGE or count == SEARCHED_AT_ONCE:
                return found, line.number if self._numbers.filter(number__gt=line.number).exists() else None
        return found, None


def as_text(title: str, lines: Iterable[ShownLine]) -> str:
    """Returns the lines as the text of a file.

    Only the site starts a row at the margin, so nobody can type a row in another's name.
    """
    rows = [title]
    told = (line for line in lines if not line.is_silent)
    for day, of_the_day in groupby(told, lambda line: timezone.localdate(line.at)):
        rows += ["", date_format(day, "l j F Y")]
        for line in of_the_day:
            rows.append(f"[{timezone.localtime(line.at):%H:%M}] " + "\n        ".join(rows_of(line)))
    return "\n".join([*rows, ""])


def table_as_text(seat: Seat) -> str:
    """Returns the latest lines, and then the fighters or the room, and what the seat may do."""
    projection, last = Projection(seat.table), seat.table.last_number
    text = as_text(projection.provider.title, projection.lines(seat, Stretch(max(0, last - LATEST), last)))
    for panels in projection.provider.scene(seat, with_more=True).values():
        for panel in panels:
            if rows := _tidy_rows(panel.as_text()):
                text += "\n" + "\n  ".join(rows) + "\n"
    return text
