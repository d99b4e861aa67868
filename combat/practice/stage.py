"""What a practice's table shows around its log; see `tables.protocols.Stage`."""

from functools import cached_property

from django.template.loader import render_to_string

from combat.entrants import fighter_id
from combat.models import Practice
from combat.panels import BattlePanels
from combat.practice import arena
from rules.practice import lesson
from rules.sums import Sum
from tables.models import Seat


class PracticeStage:
    def __init__(self, practice: Practice) -> None:
        self.practice = practice
        battle = practice.table.battles.open().first()
        self.battle = BattlePanels(battle, in_play=True) if battle else None

    @property
    def title(self) -> str:
        return self.practice.title

    @cached_property
    def _has_company(self) -> bool:
        return self.practice.table.seats.count() > 1

    def sequel(self) -> None:
        return None  # the coach reads every step anyway

    def following(self, seat: Seat) -> dict[str, str]:
        return {}

    def pools(self, seat: Seat) -> dict[str, Sum]:
        own = self.practice.sparrers.filter(user=seat.user_id).first()
        return self.battle.pools(fighter_id(own.pk)) if self.battle and own else {}

    def _coaching(self, panels: BattlePanels) -> dict[str, object]:
        commands = (
            each for step in panels.battle.steps.standing().only("battle", "commands") for each in step.commands
        )
        goals = list(zip(lesson().goals, lesson().met(panels.state, commands), strict=True))
        return {"goals": goals, "goal": next((goal for goal, is_met in goals if not is_met), None)}

    def panels(self, seat: Seat) -> dict[str, str]:
        panels, practice = self.battle, self.practice
        is_host = seat.user_id == practice.host_id
        context: dict[str, object] = {"practice": practice, "seat": seat, "is_host": is_host}
        context["may_leave"] = not is_host or self._has_company
        context["may_invite"] = (
            is_host and not (panels and panels.battle.waiting_for) and arena.may_invite(practice)
        )
        if panels:
            context |= {"battle": panels.battle, **(self._coaching(panels) if practice.is_lesson else {})}
        if panels and not panels.battle.waiting_for:
            context["verdict"] = panels.rules.verdict(panels.state)

        def draw(name: str) -> str:
            return render_to_string(f"combat/practice/{name}.html", context)

        return {
            "heading": draw("heading"),
            "stage": draw("coach") + panels.stage(seat) + draw("exits") if panels else draw("lobby"),
            "actions": "" if not panels else panels.actions(seat) if panels.battle.waiting_for else draw("again"),
            "tools": "",
        }
