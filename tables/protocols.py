"""This module defines what a table needs from the apps above it. Settings name the code that provides it."""

from collections.abc import Sequence
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from compendium.models import Entry
from rules.looks import Look
from rules.sums import Sum
from tables.models import Audience, Line, Seat, Table
from ui.panels import Panel


class LineReader(Protocol):
    """Reads some lines of one table, and fetches whatever they refer to just once."""

    def contents(self, for_dm: bool) -> dict[int, Panel]:
        """Returns what the DM, or anyone else, may see of each line, by its number."""


class PanelProvider(Protocol):
    """Supplies the panels of one table at one moment. Panels go by the id of the element that shows them."""

    @property
    def title(self) -> str: ...

    @property
    def game(self) -> str:
        """Returns the key of the game that is played here."""

    def frame(self, seat: Seat) -> dict[str, list[Panel]]:
        """Returns the panels that a battle's steps leave as they are: "heading" and "tools"."""

    def scene(self, seat: Seat, with_more: bool) -> dict[str, list[Panel]]:
        """Returns the panels that a battle's steps change: "stage", "actions" and "battle_tools".

        Without `with_more`, the options under "More" are left out.
        """

    def step_reader(self, lines: Sequence[Line]) -> LineReader:
        """Returns a reader for the lines that stand for a battle's steps."""

    def pools(self, seat: Seat) -> dict[str, Sum]:
        """Returns the pools of d10s that this seat's hero can roll in the chat, by the word after the `$`."""

    def within_earshot(self, seat: Seat) -> Audience:
        """Returns who hears what this seat says and does in the story."""

    def own_items(self) -> Sequence[Entry]:
        """Returns the items that this table has besides the compendium's, which a foe may drop."""

    def face_of(self, name: str) -> Look | None:
        """Returns the look of someone whom the DM speaks as, if they have one."""


def provider_for(table: Table) -> PanelProvider:
    provider: PanelProvider = import_string(settings.TABLE_PANEL_PROVIDERS[table.kind])(table)
    return provider
