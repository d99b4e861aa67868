"""A battle at one moment. All of it is plain data."""

from msgspec import Struct

from rules.refusal import Refusal
from rules.sums import Sum
from rules.zurpg.sheet import Holding, Sheet, total_of
from rules.zurpg.terms import Stat

ACTIONS_PER_TURN = 2


class Fighter(Struct, omit_defaults=True):
    id: str
    side: str
    sheet: Sheet
    hearts: int
    magic: int
    initiative: int = 0
    equipped: list[str] = []
    used_up: list[str] = []

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def alive(self) -> bool:
        return self.hearts > 0

    @property
    def working(self) -> list[Holding]:
        return [holding for holding in self.sheet.working(self.equipped) if holding.id not in self.used_up]

    def stat(self, stat: Stat) -> Sum:
        return total_of(stat, self.sheet.parts(stat, self.working))


class Battle(Struct, omit_defaults=True):
    fighters: dict[str, Fighter]
    order: list[str] = []
    round: int = 0  # 0 during Bonus Turns
    turn: str | None = None
    bonus_turns: list[str] = []  # those still to be taken
    actions_left: int = 0
    combat_used: bool = False
    winner: str | None = None

    def fighter(self, id: str) -> Fighter:
        if id not in self.fighters:
            raise Refusal("There is no such fighter in this battle.")
        return self.fighters[id]

    @property
    def in_order(self) -> list[Fighter]:
        return [self.fighters[id] for id in self.order]

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.in_order if fighter.alive]
