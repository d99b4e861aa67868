from collections.abc import Sequence

from rules.camp import Using
from rules.game import Entrant, Viewer
from rules.zurpg import lingering, view
from rules.zurpg.exploring import uses
from rules.zurpg.exploring.room import at_a_glance

_ANYONE = Viewer()


class ZurpgCamp:
    pools = "Hearts and Magic"
    way_back = "a victory or a revival"

    usable_by = staticmethod(uses.usable_by)
    use = staticmethod(uses.use)
    is_down = staticmethod(lingering.is_dead)
    moved_on = staticmethod(lingering.moved_on)
    rested = staticmethod(lingering.rested)
    restored = staticmethod(lingering.restored)

    def look(self, travellers: Sequence[Entrant], viewer: Viewer = _ANYONE) -> view.BattleView:
        return view.view(at_a_glance(travellers).battle, viewer)

    def pressing(self, travellers: Sequence[Entrant], who: str) -> list[tuple[str, Using]]:
        return []
