"""Fires a trigger: its conditions, its limit, the question, its cost, its chance, and then its effects."""

from msgspec import structs

from rules.words import punctuated
from rules.zurpg import language
from rules.zurpg.battle.events import AbilityUsed, ChanceRolled
from rules.zurpg.battle.state import Battle
from rules.zurpg.battle.tasks import Apply, Fire, Frame, Moment, Question
from rules.zurpg.engine import numbers, rolling, vitals
from rules.zurpg.engine.evaluate import Context, amount_of, applies
from rules.zurpg.engine.hooks import count_use, why_not_again
from rules.zurpg.engine.play_context import NO, YES, Play, yes_or_no
from rules.zurpg.engine.reach import offer_effects, recipients_of, would_do_nothing
from rules.zurpg.engine.sources import source_key, sources
from rules.zurpg.language.properties import properties_of
from rules.zurpg.projection.dm_notes import without_notes
from rules.zurpg.text.effect_phrases import describe_effects
from rules.zurpg.text.hook_phrases import for_hook
from rules.zurpg.text.phrases import Phrases, titled


def _still_stands(context: Context, task: Fire) -> bool:
    """Says whether a queued trigger may still fire.

    Earlier triggers may have killed its owner, used up its source, or settled what it answers.
    """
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
    text = punctuated(f"Use {task.frame.name}", "?")
    if use and use.user != context.me.id:
        text = titled(
            f"{context.battle.fighters[use.user].name}'s {use.action.name}",
            punctuated(f"use {task.frame.name}", "?"),
        )
    phrases = Phrases(context.battle.entry(context.ref).statuses if context.ref else {})
    phrases = for_hook(phrases, trigger.on, trigger.watch)
    hint = describe_effects(phrases, without_notes(trigger.effects), trigger.on) + (
        f"; costs {cost} Magic" if cost else ""
    )
    choices = yes_or_no(f"Use {task.frame.name}", "Not now", hint[:1].upper() + hint[1:])
    if trigger.on == "losing" and use and contest:
        lethal = context.me.id == contest.defender and rolling.is_lethal(context.battle, use, contest)
        return Question(context.me.id, "reroll", text, choices, NO, YES, rolling.scores(use, contest), lethal)
    return Question(context.me.id, "counter" if trigger.on == "countering" else "reaction", text, choices, NO, YES)


def frame_if_met(context: Context, task: Fire) -> Frame | None:
    """Returns the trigger's frame, or None if its conditions fail.

    Of an action's several targets, it keeps those that meet them.
    """
    battle, trigger, frame = context.battle, task.trigger, task.frame
    if frame.others and not any(properties_of(each).steers for each in trigger.effects):
        meet = tuple(id for id in frame.others if applies(context._replace(other=battle.fighters[id]), trigger))
        return structs.replace(frame, others=meet) if meet else None
    return frame if applies(context, trigger) else None


def _is_pointless(battle: Battle, trigger: language.Trigger, frame: Frame) -> bool:
    gains = [effect for effect in trigger.effects if not isinstance(effect, language.End)] or trigger.effects
    return all(
        would_do_nothing(battle, landed, effect, target)
        for effect in gains
        for landed, target in recipients_of(battle, frame, effect)
    )


def fire(play: Play, task: Fire) -> None:
    battle, trigger = play.battle, task.trigger
    context = Context.of(battle, task.frame)
    owner = context.me
    if not _still_stands(context, task) or not (frame := frame_if_met(context, task)):
        return
    cost = numbers.magic_cost(battle, owner, amount_of(context, trigger.magic), ref=frame.ref, name=frame.name)
    source = source_key(battle, frame.name, frame.ref, frame.status)
    if cost > owner.magic or why_not_again(battle, owner, trigger.limit, source, task.id):
        return
    if trigger.optional and _is_pointless(battle, trigger, frame):
        return
    if trigger.optional and play.ask(_question(context, task, cost)) == NO:
        play.tell("declined", owner, name=f"use {frame.name}")
        return
    count_use(battle, owner, trigger.limit, source, task.id)
    if cost or (trigger.optional and not isinstance(trigger.effects[0], language.Reroll)):
        play.events.append(AbilityUsed(owner.id, frame.name, (), cost, owner.magic - cost))
    vitals.spend_magic(play, owner, cost, Moment(causes=frame.causes, ref=frame.ref, name=frame.name))
    if chance := trigger.chance:
        (face,) = play.dice.roll(1, chance.die, who=owner.id, why="chance")
        play.events.append(ChanceRolled(owner.id, frame.name, chance.die, face, face in chance.faces))
        if face not in chance.faces:
            return
    # Ruling: a status or Bonus that a passive adds to a hit is that attack's effect, for Effect Block.
    is_rider = all(isinstance(e, language.Give | language.Bonus) and e.to == "other" for e in trigger.effects)
    if trigger.on == "hit" and trigger.watch == "self" and is_rider:
        offer_effects(play, trigger.effects, frame)
    else:
        play.then(Apply(trigger.effects, frame))
