"""What a table needs from the apps above it. Settings name the code that provides it."""

from collections.abc import Sequence
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from rules.sums import Sum
from tables.lines import Content
from tables.models import Line, Seat, Table
from ui.panels import Panel


class LineReader(Protocol):
    """Is made from some lines of one table, and reads whatever they refer to just once."""

    def contents(self, for_dm: bool) -> dict[int, Content]:
        """What the DM, or anyone else, may see of each line, by its number."""


class PanelProvider(Protocol):
    """Is made from a table, and shows it at one moment. Panels go by the id of the element that shows them."""

    @property
    def title(self) -> str: ...

    @property
    def game(self) -> str:
        """The key of the game that is played here."""

    def frame(self, seat: Seat) -> dict[str, list[Panel]]:
        """What a battle's steps leave as it is: "heading" and "tools"."""

    def play(self, seat: Seat, all_odds: bool) -> dict[str, list[Panel]]:
        """What they change: "stage", "actions" and "battle_tools".

        Without `all_odds`, the odds of the options under "More" may be left out.
        """

    def step_reader(self, lines: Sequence[Line]) -> LineReader:
        """For the lines that stand for a battle's steps."""

    def pools(self, seat: Seat) -> dict[str, Sum]:
        """The pools of d10s that this seat's hero can roll in the chat, by the word after the `$`."""


def provider_for(table: Table) -> PanelProvider:
    provider: PanelProvider = import_string(settings.TABLE_PANEL_PROVIDERS[table.kind])(table)
    return provider
