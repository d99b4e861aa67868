"""The one way out: a page, a push and a catch-up all get what they show from here."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from django.db.models import Q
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


def encode(value: object) -> str:
    # The hook turns Django's SafeString into the plain str that msgspec takes.
    return json.encode(value, enc_hook=str.__str__).decode()


def render_lines(lines: Sequence[Line], for_dm: bool) -> list[tuple[int, str]]:
    html: dict[int, str] = {}
    for kind, alike in groupby(sorted(lines, key=lambda line: line.kind), key=lambda line: line.kind):
        html |= renderer_of(kind)(list(alike), for_dm)
    return [(n, format_html('<li id="line-{}">{}</li>', n, mark_safe(html[n]))) for n in sorted(html)]


class Projection:
    """A table at one moment, rendered once for each audience."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._lines: dict[tuple[Q, bool], list[tuple[int, str]]] = {}

    @cached_property
    def stage(self) -> Stage:
        return stage_of(self.table)

    def _rendered(self, seat: Seat, which: Q) -> list[tuple[int, str]]:
        if (which, seat.is_dm) not in self._lines:
            self._lines[which, seat.is_dm] = render_lines(list(self.table.lines.filter(which)), seat.is_dm)
        return self._lines[which, seat.is_dm]

    def lines(self, seat: Seat, after: int, upto: int) -> list[tuple[int, str]]:
        return self._rendered(seat, Q(number__gt=after, number__lte=upto)) if upto > after else []

    def update(self, seat: Seat, after: int, *, with_panels: bool = False) -> Update:
        last = self.table.last_number
        after = min(after, last)
        upto = min(last, after + PAGE)
        redraw = with_panels or self.table.stage_number > after
        panels = self.stage.panels(seat) if redraw else None
        revised = self._rendered(seat, Q(revised_at__gt=after, number__lte=after)) if redraw else []
        return Update(after, upto, self.lines(seat, after, upto), panels, revised, more=upto < last)
