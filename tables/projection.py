"""The one way out: a page, a push, a catch-up and a transcript all get what they show from here."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from threading import Event
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec import Struct, json

from common.compiled import Compiled
from tables.models import SPOKEN, TYPED, Line, Seat, Table
from tables.protocols import Stage, renderer_of, stage_of

PAGE = 100  # lines in one delivery
_between = Compiled(
    lambda table, after, upto: Line.objects.filter(table=table, number__gt=after, number__lte=upto)
)
# By their own index alone, or a long log would be read through.
_revised = Compiled(
    lambda table, since: Line.objects.filter(table=table, revised_at__gt=since).order_by("revised_at")
)


class Update(Struct, omit_defaults=True):
    """The lines numbered above `after`, up to `upto`. The panels are at least as new as `upto`."""

    after: int
    upto: int
    lines: list[tuple[int, str]]
    panels: dict[str, str] | None = None
    revised: list[tuple[int, str]] = []  # earlier lines that now read differently
    more: bool = False
    present: list[int] | None = None  # the users who have the table open; only a socket says


class Move(NamedTuple):
    """A battle's line that this process has just written, with all that its writer had in hand."""

    line: Line
    stage_before: int  # the table's stage number
    sent: Event


class Sequel(NamedTuple):
    """What a table's next move is drawn from."""

    stage_number: int
    stage: Callable[[Line], Stage]
    people: str


def encode(value: object) -> str:
    # The hook turns Django's SafeString into the plain str that msgspec takes.
    return json.encode(value, enc_hook=str.__str__).decode()


def render_lines(lines: Sequence[Line], for_dm: bool) -> list[tuple[int, str]]:
    html: dict[int, str] = {}
    for kind, alike in groupby(sorted(lines, key=lambda line: line.kind), key=lambda line: line.kind):
        html |= renderer_of(kind)(list(alike), for_dm)
    # Whose it is to delete, besides the DM's.
    whose = {line.number: (line.author_id or 0) * (line.kind in SPOKEN) for line in lines if line.kind in TYPED}
    marks = {number: f' data-by="{user:d}"' for number, user in whose.items()}
    return [(n, SafeString(f'<li id="line-{n:d}"{marks.get(n, "")}>{html[n]}</li>')) for n in sorted(html)]


class Stretch(NamedTuple):
    """The lines numbered above `after`, up to `upto`."""

    after: int
    upto: int
    revised_after: int | None = None  # only those that have come to read differently since this line

    def of(self, table: Table) -> list[Line]:
        if self.revised_after is None:
            return _between(table.pk, self.after, self.upto)
        return [line for line in _revised(table.pk, self.revised_after) if self.after < line.number <= self.upto]


class Projection:
    """A table at one moment, rendered once for the DM and once for everyone else."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._found: dict[Stretch, list[Line]] = {}
        self._html: dict[bool, dict[int, str]] = {False: {}, True: {}}

    @cached_property
    def stage(self) -> Stage:
        return stage_of(self.table)

    def sequel(self) -> Sequel | None:
        stage = self.stage.sequel()
        return Sequel(self.table.stage_number, stage, self._people) if stage else None

    @classmethod
    def after(cls, sequel: Sequel, move: Move) -> "Projection | None":
        """The table one move later, drawn with no query. The move must be all that has changed the panels."""
        if move.stage_before != sequel.stage_number:
            return None
        later, number = cls(move.line.table), move.line.number
        later.stage, later._people = sequel.stage(move.line), sequel.people
        later._found = {Stretch(number - 1, number): [move.line], Stretch(0, number - 1, number - 1): []}
        return later

    @cached_property
    def _people(self) -> str:
        seats = self.table.seats.select_related("user", "character").order_by("-is_dm", "watching", "id")
        return render_to_string("tables/people.html", {"seats": seats})

    def read(self, seat: Seat, which: Stretch) -> list[tuple[Line, str]]:
        if which not in self._found:
            self._found[which] = which.of(self.table)
        lines, html = [line for line in self._found[which] if line.is_for(seat)], self._html[seat.is_dm]
        if undrawn := [line for line in lines if line.number not in html]:
            html |= render_lines(undrawn, seat.is_dm)
        return [(line, html[line.number]) for line in lines if line.number in html]

    def _numbered(self, seat: Seat, which: Stretch) -> list[tuple[int, str]]:
        return [(line.number, html) for line, html in self.read(seat, which)]

    def lines(self, seat: Seat, after: int, upto: int) -> list[tuple[int, str]]:
        return self._numbered(seat, Stretch(after, upto)) if upto > after else []

    def _panels(self, seat: Seat) -> dict[str, str]:
        return {**self.stage.panels(seat), "people": self._people}

    def following(self, seat: Seat) -> Update | None:
        last, panels = self.table.last_number, self.stage.following(seat)
        return Update(last, last, [], panels) if panels else None

    def update(self, seat: Seat, after: int, *, with_panels: bool = False) -> Update:
        last = self.table.last_number
        after = min(after, last)
        upto = min(last, after + PAGE)
        redraw = with_panels or self.table.stage_number > after
        panels = self._panels(seat) if redraw else None
        revised = self._numbered(seat, Stretch(0, after, revised_after=after)) if redraw else []
        return Update(after, upto, self.lines(seat, after, upto), panels, revised, more=upto < last)
