"""What a table needs from the apps above it. Settings name the code that provides it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from rules.sums import Sum
from tables.models import Line, Seat, Table


class Stage(Protocol):
    """Everything on a table's page but the log. It shows one moment, and may cache."""

    @property
    def title(self) -> str: ...

    def panels(self, seat: Seat) -> dict[str, str]:
        """HTML for the page's "heading", "stage", "actions" and "tools", holding only what this seat may see."""

    def sequel(self) -> "Callable[[Line], Stage] | None":
        """What makes the stage one move later from the line as it was written; None if it must be read afresh.

        It is kept from move to move at every open table, so it holds only what a move leaves as it is.
        """

    def following(self, seat: Seat) -> dict[str, str]:
        """The slow panels that a stage from `sequel` leaves out of `panels`, so that the move shows sooner."""

    def pools(self, seat: Seat) -> dict[str, Sum]:
        """The dice that this seat's hero rolls for `$power` and its like, by that word."""


class LineRenderer(Protocol):
    def __call__(self, lines: Sequence[Line], for_dm: bool) -> dict[int, str]:
        """HTML by line number. A line that is left out is not shown to that audience."""


def stage_of(table: Table) -> Stage:
    stage: Stage = import_string(settings.TABLE_STAGE)(table)
    return stage


def renderer_of(kind: str) -> LineRenderer:
    renderer: LineRenderer = import_string(settings.TABLE_LINE_RENDERERS[kind])
    return renderer
