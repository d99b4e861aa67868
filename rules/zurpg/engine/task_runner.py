"""Works through the pending tasks, until there are none or one has a question."""

from collections.abc import Callable
from typing import Any

from rules.refusal import Refusal
from rules.zurpg.battle.tasks import Apply, Do, Fire, Harm, Pass, Proceed, Task
from rules.zurpg.engine import action_steps, fighter_effects, triggers, turns, vitals
from rules.zurpg.engine.phases import Phases, is_a_lull
from rules.zurpg.engine.play_context import Play, Unanswered

WORK_BUDGET = 20_000


_PERFORMERS: dict[type[Task], Callable[[Play, Any], None]] = {
    Fire: triggers.fire,
    Apply: fighter_effects.aim_effects,
    Do: fighter_effects.play_effect,
    Harm: vitals.land_damage,
    Proceed: action_steps.proceed,
    Pass: turns.pass_time,
}


def _turn_is_spent(play: Play) -> bool:
    """Says whether the turn ends by itself, as it does only if its owner is dead or gone (T2).

    An opening is one action.
    """
    battle = play.battle
    if not battle.turn:
        return False
    return not battle.fighters[battle.turn].standing or (battle.phase == "opening" and not battle.actions_left)


def run(play: Play) -> None:
    battle = play.battle
    battle.question = None
    for _ in range(WORK_BUDGET):
        if play.next:
            battle.agenda += reversed(play.next)
            play.next = []
        if battle.course and is_a_lull(battle) and Phases(play).begin_due():
            continue
        if not battle.agenda:
            battle.uses, battle.moments, battle.fallen, battle.new_coverers = [], [], {}, []
            if battle.phase == "exploring" or turns.finish_if_decided(play) or not _turn_is_spent(play):
                return
            battle.agenda.append(Pass("end_turn", battle.turn or ""))
        task = battle.agenda.pop()
        if isinstance(task, Pass):  # a Cover from here on is a later one
            battle.new_coverers = []
        try:
            _PERFORMERS[type(task)](play, task)
        except Unanswered as unanswered:
            battle.agenda.append(task)
            battle.question = unanswered.question
            return
        play.answer = None  # it was for this task, even if the task no longer has its question
    raise Refusal(
        "That sets off more reactions than the table can follow. The DM can take an ability out of play."
    )
