"""Decides how the autopilot answers a question."""

from rules.zurpg.analysis.autopilot.estimates import to_transfer
from rules.zurpg.battle.state import Battle
from rules.zurpg.battle.tasks import Do, Question
from rules.zurpg.engine import numbers
from rules.zurpg.language import Transfer


def answer_to(battle: Battle, question: Question) -> str:
    """Picks the autopilot's answer.

    A character's own Reroll Points last beyond the battle, so they are spent only to save its life.
    """
    me = battle.fighters[question.fighter]
    if question.kind == "reroll" and me.reroll_points and not (me.temporary_points or battle.cast[me.id].kin):
        return question.eager if question.lethal else question.safe
    if question.kind == "cover":
        return question.eager if 2 * me.hearts > numbers.max_hearts(battle, me) else question.safe
    task = battle.agenda[-1]  # the one that is asking
    if isinstance(task, Do) and isinstance(task.effect, Transfer):
        return str(to_transfer(battle, me, battle.fighters[task.target], task.effect.what))
    return question.eager
