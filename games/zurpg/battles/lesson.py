"""Runs the guided first battle: a practice with a set cast, and a coach above the stage."""

from typing import ClassVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import user_of
from accounts.submissions import attempt
from combat.models import Battle, Practice
from combat.practice import arena
from rules.game import PARTY, Entrant
from rules.zurpg.content.lesson import Goal, lesson
from rules.zurpg.game import Zurpg
from ui.panels import Panel


class Coach(Panel, frozen=True):
    template: ClassVar[str] = "zurpg/combat/practice/coach.html"

    goals: list[tuple[Goal, bool]]  # each with whether it is met
    goal: Goal | None  # the next


def coach(battle: Battle) -> Coach:
    steps = battle.steps.standing().only("battle", "commands")
    met = lesson().met(battle.loaded, (command for step in steps for command in step.commands))
    goals = list(zip(lesson().goals, met, strict=True))
    return Coach(goals, next((goal for goal, is_met in goals if not is_met), None))


def ally() -> Entrant:
    _, sheet, _ = lesson().sheets
    return Entrant("page", PARTY, sheet)


def begin(user: User) -> Practice:
    hero, _, foe = lesson().sheets
    return arena.set_up(
        user, game=Zurpg.key, title="Your first battle", sheet=hero, foes=[foe], others={}, is_lesson=True
    )


@require_POST
def begin_lesson(request: HttpRequest) -> HttpResponse:
    with attempt(request) as done:
        return done(begin(user_of(request)).table)
    return redirect("arena")
