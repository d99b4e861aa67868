"""Runs the guided first battle: a practice with a set cast, and a coach above the stage."""

from typing import ClassVar

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.submissions import attempt
from combat.models import Battle, Practice
from combat.practice import arena, visits
from rules.game import PARTY, Entrant
from rules.refusal import Refusal
from rules.zurpg.content.lesson import Goal, lesson
from rules.zurpg.game import Zurpg
from ui.panels import Panel


class Coach(Panel, frozen=True):
    template: ClassVar[str] = "zurpg/combat/practice/coach.html"

    goals: list[tuple[Goal, bool]]  # each with whether it is met
    goal: Goal | None  # the next
    must_end_turn: bool


def coach(battle: Battle) -> Coach:
    steps = battle.steps.standing().only("battle", "commands")
    met = lesson().met(battle.loaded, (command for step in steps for command in step.commands))
    goals = list(zip(lesson().goals, met, strict=True))
    goal = next((goal for goal, is_met in goals if not is_met), None)
    return Coach(goals, goal, goal is not None and lesson().must_end_turn(battle.loaded, goal))


def ally() -> Entrant:
    _, sheet, _ = lesson().sheets
    return Entrant("page", PARTY, sheet)


def begin(user: User) -> Practice:
    hero, _, foe = lesson().sheets
    return arena.set_up(
        user,
        game=Zurpg.key,
        title="Your first battle",
        sheet=hero,
        foes=[foe],
        others={},
        scenery=lesson().scenery,
        is_lesson=True,
    )


@login_not_required
@require_POST
def begin_lesson(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        with attempt(request) as done:
            return done(begin(request.user).table)
        return redirect("arena")
    # With no receipt, whose answer to a second tap would lack the session.
    try:
        return redirect(visits.begin(request, begin).table)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect("arena")
