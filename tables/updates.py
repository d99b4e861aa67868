"""This module draws a table's projection as HTML, for a page that opens or catches up, and for a push."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString
from msgspec import Struct, json

from tables.lines import ShownLine
from tables.models import Seat
from tables.projection import Projection, Stretch
from ui.panels import Panel

PAGE = 100  # lines in one update


class Update(Struct, omit_defaults=True):
    """Carries to a page the lines numbered above `after`, up to `upto`.

    The panels are at least as new as `upto`.
    """

    after: int
    upto: int
    lines: list[tuple[int, str]]
    panels: dict[str, str] = {}
    revised: list[tuple[int, str]] = []  # earlier lines that now read differently
    more: bool = False
    present: list[int] | None = None  # the users who have the table open; only a socket says


def encode(value: object) -> str:
    # The hook turns Django's SafeString into the plain str that msgspec takes.
    return json.encode(value, enc_hook=str.__str__).decode()


def line_as_html(line: ShownLine) -> SafeString:
    html = line.content.as_html()
    if line.is_silent:
        return format_html('<li id="line-{}" hidden>{}</li>', line.number, html)
    if line.privacy:
        html = format_html('<div class="private"><p class="privacy">{}</p> {}</div>', line.privacy, html)
    # static/js/times.js fills this in, in the reader's zone.
    html = format_html('<time datetime="{}" aria-hidden="true"></time>{}', line.at.isoformat("T", "seconds"), html)
    if line.deleter is None:
        return format_html('<li id="line-{}">{}</li>', line.number, html)
    return format_html('<li id="line-{}" data-by="{}">{}</li>', line.number, line.deleter, html)


class UpdateBuilder:
    """Draws each seat's update.

    Most of a table sees the same as its neighbour, so equal data is drawn only once.
    """

    def __init__(self, projection: Projection, *, with_more: bool = True) -> None:
        self.projection, self.with_more = projection, with_more
        self._panels: list[tuple[Panel, str]] = []
        self._lines: dict[int, tuple[ShownLine, str]] = {}

    def _panel(self, panel: Panel) -> str:
        for drawn, html in self._panels:
            if drawn == panel:
                return html
        self._panels.append((panel, html := panel.as_html()))
        return html

    def _line(self, line: ShownLine) -> str:
        if line.number not in self._lines or self._lines[line.number][0] != line:
            self._lines[line.number] = line, line_as_html(line)
        return self._lines[line.number][1]

    def numbered(self, lines: Iterable[ShownLine]) -> list[tuple[int, str]]:
        return [(line.number, self._line(line)) for line in lines]

    def update(self, seat: Seat, after: int, *, all_panels: bool = False) -> Update:
        """Returns what a page lacks whose last line is `after`, with the panels that may have changed since."""
        table = self.projection.table
        panels: dict[str, list[Panel]] = {}
        after = min(after, table.last_number)
        upto = min(table.last_number, after + PAGE)
        has_scene = all_panels or table.stage_number > after
        lines = self.projection.lines(seat, Stretch(after, upto, with_revised=has_scene)) if upto > after else []
        if has_scene:
            panels |= self.projection.provider.scene(seat, self.with_more)
        if all_panels or table.frame_number > after:
            panels |= self.projection.frame(seat)
        return Update(
            after,
            upto,
            lines=self.numbered(line for line in lines if line.number > after),
            panels={name: SafeString("".join(map(self._panel, parts))) for name, parts in panels.items()},
            revised=self.numbered(line for line in lines if line.number <= after),
            more=upto < table.last_number,
        )
