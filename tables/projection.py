"""This module works out what each seat may see of a table, as typed data.

A page, a push and a transcript are all drawn from it.
"""

from functools import cached_property
from typing import ClassVar, NamedTuple

from django.db.models import Q, prefetch_related_objects
from msgspec import Struct

from tables.lines import ShownLine, StoredLines, privacy_of
from tables.models import SPOKEN, STEP, TYPED, Line, Seat, Table
from tables.protocols import LineReader, PanelProvider, provider_for
from ui.panels import Panel


class Person(Struct, frozen=True):
    user_id: int
    name: str
    is_dm: bool
    watching: bool


class People(Panel, frozen=True):
    template: ClassVar[str] = "tables/people.html"

    people: list[Person]


class Stretch(NamedTuple):
    """Names the lines numbered above `after`, up to `upto`."""

    after: int
    upto: int
    with_revised: bool = False  # and the earlier ones that have come to read differently since `after`


def _deleter(line: Line) -> int | None:
    if line.kind not in TYPED:
        return None
    return line.author_id if line.author_id and line.kind in SPOKEN else 0


class _Found:
    """Holds a stretch of the log, read once for everyone who asks for it."""

    def __init__(self, table: Table, provider: PanelProvider, stretch: Stretch) -> None:
        wanted = Q(table=table, number__gt=stretch.after, number__lte=stretch.upto)
        if stretch.with_revised:
            wanted |= Q(table=table, revised_at__gt=stretch.after)
        # Sorted here, or the database would read through a long log in its order.
        found = sorted(Line.objects.filter(wanted).select_related("step").order_by(), key=lambda line: line.number)
        self._lines = [line for line in found if line.number <= stretch.upto]
        self._readers: list[LineReader] = [StoredLines([line for line in self._lines if line.kind != STEP])]
        if steps := [line for line in self._lines if line.kind == STEP]:
            self._readers.append(provider.step_reader(steps))
        self._shown: dict[bool, list[ShownLine]] = {}

    def _read(self, for_dm: bool) -> list[ShownLine]:
        contents = {number: each for reader in self._readers for number, each in reader.contents(for_dm).items()}
        return [
            ShownLine(line.number, line.at, contents[line.number], privacy_of(line), _deleter(line))
            for line in self._lines
        ]

    def seen_by(self, seat: Seat) -> list[ShownLine]:
        if seat.is_dm not in self._shown:
            self._shown[seat.is_dm] = self._read(seat.is_dm)
        return [
            shown for line, shown in zip(self._lines, self._shown[seat.is_dm], strict=True) if line.is_for(seat)
        ]


class Projection:
    """Works out what each seat sees of a table at one moment.

    However many seats ask, each thing is read from the database once.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self._found: dict[Stretch, _Found] = {}

    @cached_property
    def provider(self) -> PanelProvider:
        return provider_for(self.table)

    @cached_property
    def _people(self) -> People:
        seats = sorted(self.table.seated.values(), key=lambda seat: (not seat.is_dm, seat.watching))
        prefetch_related_objects(seats, "character")
        return People([Person(seat.user_id, seat.voice, seat.is_dm, seat.watching) for seat in seats])

    def lines(self, seat: Seat, stretch: Stretch) -> list[ShownLine]:
        if stretch not in self._found:
            self._found[stretch] = _Found(self.table, self.provider, stretch)
        return self._found[stretch].seen_by(seat)

    def frame(self, seat: Seat) -> dict[str, list[Panel]]:
        return {**self.provider.frame(seat), "people": [self._people]}
