"""Works through the pending tasks, until there are none or one has a question."""

from typing import assert_never

from rules.refusal import Refusal
from rules.zurpg import actions, effects, triggers, turns, vitals
from rules.zurpg.pending import Apply, Do, Fire, Harm, Pass, Proceed, Task
from rules.zurpg.play import Play, Unanswered

WORK_BUDGET = 20_000


def _perform(play: Play, task: Task) -> None:
    match task:
        case Fire():
            triggers.fire(play, task)
        case Apply():
            effects.apply(play, task)
        case Do():
            effects.do(play, task)
        case Harm():
            vitals.harm(play, task)
        case Proceed():
            actions.proceed(play, task)
        case Pass():
            turns.let_pass(play, task)
        case _:
            assert_never(task)


def _turn_is_spent(play: Play) -> bool:
    """T2: a turn ends by itself only if its owner is dead or gone. An opening is one action."""
    battle = play.battle
    if not battle.turn:
        return False
    return not battle.fighters[battle.turn].standing or (battle.phase == "opening" and not battle.actions_left)


def run(play: Play) -> None:
    battle = play.battle
    battle.question = None
    for _ in range(WORK_BUDGET):
        battle.agenda += reversed(play.next)
        play.next = []
        if not battle.agenda:
            battle.uses, battle.moments = [], []
            if battle.phase == "exploring" or turns.ends_here(play) or not _turn_is_spent(play):
                return
            battle.agenda.append(Pass("end_turn", battle.turn or ""))
        task = battle.agenda.pop()
        try:
            _perform(play, task)
        except Unanswered as unanswered:
            battle.agenda.append(task)
            battle.question = unanswered.question
            return
    raise Refusal(
        "That sets off more reactions than the table can follow. The DM can take an ability out of play."
    )
