"""A battle's part of the table's page."""

from django.template.loader import render_to_string

from combat.models import Battle
from rules.game import Viewer
from tables.models import Seat


class BattlePanels:
    def __init__(self, battle: Battle, in_play: bool) -> None:
        self.battle, self.in_play = battle, in_play
        self.state = battle.load()
        self._drawn: dict[tuple[str, Viewer], str] = {}

    def stage(self, seat: Seat) -> str:
        return self._draw("stage", Viewer(dm=seat.is_dm))

    def actions(self, seat: Seat) -> str:
        viewer = self.battle.viewer(seat)
        # Every player who is only watching is one audience.
        return self._draw("actions", viewer if viewer.may_play(self.battle.waiting_for) else Viewer())

    def tools(self, seat: Seat) -> str:
        return self._draw("tools", Viewer(dm=True)) if seat.is_dm else ""

    def _draw(self, panel: str, viewer: Viewer) -> str:
        if (panel, viewer) not in self._drawn:
            battle, actor = self.battle, self.battle.waiting_for
            may_act = panel == "actions" and actor and self.in_play and viewer.may_play(actor)
            context = {
                "battle": battle,
                "view": battle.rules.view(self.state, viewer),
                "viewer": viewer,
                "in_play": self.in_play,
                "may_act": may_act,
                "options": battle.rules.options(self.state, actor) if may_act else (),
                "is_foe": actor not in battle.players,
                "is_mine": actor in viewer.fighters or (viewer.dm and actor not in battle.players),
            }
            self._drawn[panel, viewer] = render_to_string(f"combat/{battle.game}/{panel}.html", context)
        return self._drawn[panel, viewer]
