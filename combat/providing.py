"""This module holds what a quest's and a practice's panels share; see `tables.protocols.PanelProvider`."""

from collections.abc import Sequence
from functools import cached_property

from combat.lines import StepLines
from combat.models import Battle
from combat.projection import BattleProjection
from compendium.models import Entry
from rules.looks import Look
from tables.models import Audience, Line, Seat, Table


class TableWithBattles:
    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def battle(self) -> Battle | None:
        try:
            return self.table.battles.get(closed_at=None)
        except Battle.DoesNotExist:
            return None

    @property
    def has_turn_clock(self) -> bool:
        return True

    @cached_property
    def fight(self) -> BattleProjection | None:
        return BattleProjection(self.battle, self.table.in_play, self.has_turn_clock) if self.battle else None

    def within_earshot(self, seat: Seat) -> Audience:
        return None

    def own_items(self) -> Sequence[Entry]:
        return ()

    def face_of(self, name: str) -> Look | None:
        return None

    def step_reader(self, lines: Sequence[Line]) -> StepLines:
        return StepLines(lines, self.battle)
