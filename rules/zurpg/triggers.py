"""Firing a trigger: its conditions, its limit, the question, its cost, its chance, and then its effects."""

from rules.zurpg import language as say
from rules.zurpg import numbers, rolling, vitals
from rules.zurpg.effect_phrases import describe_effects, for_hook
from rules.zurpg.events import AbilityUsed, ChanceRolled
from rules.zurpg.hooks import count_use, why_not_again
from rules.zurpg.pending import Apply, Fire, Moment, Question
from rules.zurpg.phrases import Phrases
from rules.zurpg.play import NO, YES, Play, yes_or_no
from rules.zurpg.reach import offer
from rules.zurpg.reading import Context, amount_of, applies
from rules.zurpg.sources import sources


def _still_stands(context: Context, task: Fire) -> bool:
    """Earlier triggers may have killed its owner, used up its source, or settled what it answers."""
    frame, owner, contest = task.frame, context.me, context.contest
    if not owner.present:
        return False
    if not owner.alive:
        return task.trigger.even_if_dead or task.trigger.on == "died"
    if task.trigger.on == "died" and task.trigger.watch == "self":
        return False  # something else has already brought them back
    if context.moment and context.moment.cancelled and task.trigger.on not in ("being_hit", "hit", "was_hit"):
        return False
    if contest and contest.dodged:
        return False
    if task.trigger.on == "losing" and context.use and contest:
        subject = owner.id if task.trigger.watch == "self" else frame.other
        if rolling.loser_of(context.use, contest) != subject:
            return False
    own = f"status/{frame.status}" if frame.status else frame.ref
    return any(source.id == own for source in sources(context.battle, owner))


def _question(context: Context, task: Fire, cost: int) -> Question:
    trigger, use, contest = task.trigger, context.use, context.contest
    text = f"Use {task.frame.name}?"
    if use and use.user != context.me.id:
        text = f"{context.battle.fighters[use.user].name}'s {use.action.name}: use {task.frame.name}?"
    phrases = Phrases(context.battle.entry(context.ref).statuses if context.ref else {})
    phrases = for_hook(phrases, trigger.on, trigger.watch)
    hint = describe_effects(phrases, trigger.effects, trigger.on) + (f"; costs {cost} Magic" if cost else "")
    choices = yes_or_no(f"Use {task.frame.name}", "Not now", hint[:1].upper() + hint[1:])
    if trigger.on == "losing" and use and contest:
        lethal = context.me.id == contest.defender and rolling.is_lethal(context.battle, use, contest)
        return Question(context.me.id, "reroll", text, choices, NO, YES, rolling.scores(use, contest), lethal)
    return Question(context.me.id, "counter" if trigger.on == "countering" else "reaction", text, choices, NO, YES)


def fire(play: Play, task: Fire) -> None:
    battle, trigger, frame = play.battle, task.trigger, task.frame
    context = Context.of(battle, frame)
    owner = context.me
    if not _still_stands(context, task) or not applies(context, trigger):
        return
    cost = numbers.magic_cost(battle, owner, amount_of(context, trigger.magic), ref=frame.ref)
    if cost > owner.magic or why_not_again(battle, owner, trigger.limit, frame.name, task.id):
        return
    if trigger.optional and play.ask(_question(context, task, cost)) == NO:
        play.tell("declined", owner, name=f"use {frame.name}")
        return
    count_use(battle, owner, trigger.limit, frame.name, task.id)
    if cost or (trigger.optional and not isinstance(trigger.effects[0], say.Reroll)):
        play.events.append(AbilityUsed(owner.id, frame.name, (), cost, owner.magic - cost))
    vitals.spend_magic(play, owner, cost, Moment(causes=frame.causes, ref=frame.ref))
    if chance := trigger.chance:
        (face,) = play.dice.roll(1, chance.die, who=owner.id, why="chance")
        play.events.append(ChanceRolled(owner.id, frame.name, chance.die, face, face in chance.faces))
        if face not in chance.faces:
            return
    # Ruling: a status or Bonus that a passive adds to a hit is that attack's effect, for Effect Block.
    is_rider = all(isinstance(e, say.Give | say.Bonus) and e.to == "other" for e in trigger.effects)
    if trigger.on == "hit" and trigger.watch == "self" and is_rider:
        offer(play, trigger.effects, frame)
    else:
        play.then(Apply(trigger.effects, frame))
