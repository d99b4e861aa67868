"""Implements the interface of `rules.camp` for ZURPG between battles."""

from collections.abc import Sequence
from math import ceil

from msgspec import structs

from rules.camp import Camp
from rules.game import Aftermath, Entrant, Json, Viewer
from rules.zurpg.exploring import dm_effects, uses
from rules.zurpg.exploring.asking import ZurpgChecks
from rules.zurpg.exploring.room import room_for_reading
from rules.zurpg.outcome import carried_effects
from rules.zurpg.projection import view
from rules.zurpg.sheets.sheet import Sheet

_ANYONE = Viewer()


class ZurpgCamp(Camp):
    pools = "Hearts and Magic"
    way_back = "a victory or a revival"
    checks = ZurpgChecks()
    found_balances = ("rupees", "heart_containers")

    harm = staticmethod(dm_effects.harm)
    why_not_use_tool = staticmethod(uses.why_not_use_tool)
    use_tool = staticmethod(uses.use_tool)
    usable_by = staticmethod(uses.usable_by)
    use = staticmethod(uses.use)
    is_down = staticmethod(carried_effects.is_dead)
    moved_on = staticmethod(carried_effects.moved_on)
    rested = staticmethod(carried_effects.rested)
    restored = staticmethod(carried_effects.restored)

    def pools_of(self, traveller: Entrant) -> dict[str, tuple[int, int]]:
        sheet, condition = traveller.sheet, traveller.condition
        pools = {"Hearts": "hearts", "Magic": "magic"}
        return {
            name: (sheet.current(pool, condition), sheet.most(pool, condition)) for name, pool in pools.items()
        }

    def worn_down(self, sheet: Sheet, share: float) -> Json:
        return {"hearts": ceil(sheet.most("hearts", {}) * share)}

    def after(self, traveller: Entrant, left: Aftermath) -> Entrant:
        points = traveller.sheet.reroll_points + left.balances.get("reroll_points", 0)
        sheet = structs.replace(traveller.sheet, reroll_points=points)
        return structs.replace(super().after(traveller, left), sheet=sheet)

    def look(self, travellers: Sequence[Entrant], viewer: Viewer = _ANYONE) -> view.BattleView:
        return view.view(room_for_reading(travellers).battle, viewer)
