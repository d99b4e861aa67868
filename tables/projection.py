"""The one way out: a page, a push, a catch-up and a transcript all get what they show from here."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from msgspec import Struct, json

from tables.models import Line, Seat, Table
from tables.protocols import Stage, renderer_of, stage_of

PAGE = 100  # lines in one delivery


class Update(Struct, omit_defaults=True):
    """The lines numbered above `after`, up to `upto`. The panels are at least as new as `upto`."""

    after: int
    upto: int
    lines: list[tuple[int, str]]
    panels: dict[str, str] | None = None
    revised: list[tuple[int, str]] = []  # earlier lines that now read differently
    more: bool = False
    present: list[int] | None = None  # the users who have the table open; only a socket says


def encode(value: object) -> str:
    # The hook turns Django's SafeString into the plain str that msgspec takes.
    return json.encode(value, enc_hook=str.__str__).decode()


def render_lines(lines: Sequence[Line], for_dm: bool) -> list[tuple[int, str]]:
    html: dict[int, str] = {}
    for kind, alike in groupby(sorted(lines, key=lambda line: line.kind), key=lambda line: line.kind):
        html |= renderer_of(kind)(list(alike), for_dm)
    return [(n, format_html('<li id="line-{}">{}</li>', n, mark_safe(html[n]))) for n in sorted(html)]


class Projection:
    """A table at one moment, rendered once for the DM and once for everyone else."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._found: dict[Q, list[Line]] = {}
        self._html: dict[bool, dict[int, str]] = {False: {}, True: {}}

    @cached_property
    def stage(self) -> Stage:
        return stage_of(self.table)

    @cached_property
    def _people(self) -> str:
        seats = self.table.seats.select_related("user", "character").order_by("-is_dm", "watching", "id")
        return render_to_string("tables/people.html", {"seats": seats})

    def read(self, seat: Seat, which: Q) -> list[tuple[Line, str]]:
        if which not in self._found:
            self._found[which] = list(self.table.lines.filter(which))
        lines, html = [line for line in self._found[which] if line.is_for(seat)], self._html[seat.is_dm]
        html |= render_lines([line for line in lines if line.number not in html], seat.is_dm)
        return [(line, html[line.number]) for line in lines if line.number in html]

    def _numbered(self, seat: Seat, which: Q) -> list[tuple[int, str]]:
        return [(line.number, html) for line, html in self.read(seat, which)]

    def lines(self, seat: Seat, after: int, upto: int) -> list[tuple[int, str]]:
        return self._numbered(seat, Q(number__gt=after, number__lte=upto)) if upto > after else []

    def _panels(self, seat: Seat) -> dict[str, str]:
        with timezone.override(seat.user.zone):
            return {**self.stage.panels(seat), "people": self._people}

    def update(self, seat: Seat, after: int, *, with_panels: bool = False) -> Update:
        last = self.table.last_number
        after = min(after, last)
        upto = min(last, after + PAGE)
        redraw = with_panels or self.table.stage_number > after
        panels = self._panels(seat) if redraw else None
        revised = self._numbered(seat, Q(revised_at__gt=after, number__lte=after)) if redraw else []
        return Update(after, upto, self.lines(seat, after, upto), panels, revised, more=upto < last)
