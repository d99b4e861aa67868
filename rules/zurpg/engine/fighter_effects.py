"""Plays the language's effects on fighters."""

from itertools import groupby
from typing import assert_never

from msgspec import structs

from rules.sums import Part, Sum
from rules.words import counted, punctuated
from rules.zurpg import language
from rules.zurpg.battle.events import Noted
from rules.zurpg.battle.state import Fighter
from rules.zurpg.battle.tasks import Apply, Choice, Do, Frame, Moment, Question, Task
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine import attack_effects, numbers, roster, statuses, vitals
from rules.zurpg.engine.evaluate import Context, amount_of, known_amount
from rules.zurpg.engine.play_context import NO, YES, Play, yes_or_no
from rules.zurpg.engine.reach import Recipient, is_aimed, open_gate, recipients_of, removable, would_do_nothing
from rules.zurpg.language.effects import PICKED
from rules.zurpg.language.properties import is_the_owners
from rules.zurpg.text.phrases import titled


def aim_effects(play: Play, task: Apply) -> None:
    if not task.effects:
        return
    battle, (effect, *rest) = play.battle, task.effects
    spared = {id for id, gate in task.gates.items() if battle.moments[gate].cancelled}
    if task.unless_dead and not battle.fighters[task.unless_dead].standing:
        spared.add(task.unless_dead)
    found = recipients_of(battle, task.frame, effect)
    gates, frames = task.gates, list({frame.other: frame for frame, _ in found}.values())
    if effect.to in PICKED and len(frames) > 1:  # it reads each of several targets, so each has its own pick
        play.then(*(structs.replace(task, effects=(effect,), frame=frame) for frame in frames))
    elif is_aimed(battle, task.frame, effect):
        if effect.to in PICKED and found:
            found = _picked(play, effect, found)
            unasked = [target for _, target in found if task.offered and target.id not in gates]
            gates = gates | {target.id: open_gate(play, task.frame, target, [effect]) for target in unasked}
        found = [(frame, target) for frame, target in found if target.id not in spared]
        play.then(*_tasks_for(play, effect, found, gates))
    else:
        play.then(*(Do(effect, frame, target.id) for frame, target in found))
    if found and isinstance(effect, language.Bonus) and effect.replaces:
        # Bonuses that come together stay together.
        rest = [
            structs.replace(e, replaces=False) if isinstance(e, language.Bonus) and e.to == effect.to else e
            for e in rest
        ]
    if rest:
        play.then(structs.replace(task, effects=tuple(rest), gates=gates))


def _picked(play: Play, effect: language.Effect, found: list[Recipient]) -> list[Recipient]:
    """Asks the effect's owner to pick its recipient.

    Nobody is offered for whom it would do nothing. One who has been picked already stays picked.
    """
    useful = {
        target.id: (frame, target)
        for frame, target in found
        if target.id == play.answer or not would_do_nothing(play.battle, frame, effect, target)
    }
    if not useful:
        return []
    frame = found[0][0]
    choices = [Choice(id, target.name) for id, (_, target) in useful.items()]
    if effect.to == "another_enemy":
        choices.append(Choice("", "Nobody"))
    chosen = play.choose(play.battle.fighters[frame.me], titled(frame.name, "on whom?"), choices)
    return [useful[chosen]] if chosen else []


def _tasks_for(play: Play, effect: language.Effect, found: list[Recipient], gates: dict[str, int]) -> list[Task]:
    if not isinstance(effect, language.Release) or not found:
        return [Do(effect, frame, target.id, gates.get(target.id)) for frame, target in found]
    frame = found[0][0]
    context = Context.of(play.battle, frame)
    stored, context.me.stored = context.me.stored, []
    if (use := context.use) and not frame.hook and not use.swing:  # one attack passes them to all whom it hits
        stored = use.released = use.released + stored
    return [Apply(tuple(stored), structs.replace(frame, other=to.id, others=()), gates=gates) for _, to in found]


def _sized(context: Context, frame: Frame, amount: language.Amount) -> int:
    """Returns an amount, grown by whatever enlarges the effects of this action."""
    number = amount_of(context, amount)
    if frame.hook or not number:
        return number
    size = numbers.modified(context, "effect_size", abs(number))
    return size if number > 0 else -size


def play_effect(play: Play, task: Do) -> None:
    battle, effect, frame = play.battle, task.effect, task.frame
    context, target = Context.of(battle, frame), battle.fighters[task.target]
    me = context.me
    if task.gate is not None and battle.moments[task.gate].cancelled:
        return
    if isinstance(effect, language.Revive):
        if target.present and not target.alive:
            vitals.revive(play, target, _sized(context, frame, effect.hearts))
        return
    if not target.standing and is_aimed(battle, frame, effect):
        return
    match effect:
        case language.Damage():
            _damage(play, context, frame, target, effect)
        case language.Heal(hearts, magic):
            vitals.recover(play, frame, target, _sized(context, frame, hearts), _sized(context, frame, magic))
        case language.Siphon(hearts, magic):
            vitals.siphon(play, frame, me, target, _sized(context, frame, hearts), _sized(context, frame, magic))
        case language.Drain(magic):
            vitals.drain(play, frame, target, _sized(context, frame, magic))
        case language.Transfer():
            _transfer(play, frame, me, target, effect)
        case language.Bonus(stat, amount, lasts, replaces):
            if named := (context.moment and context.moment.stat) if stat == "same" else stat:
                ends = (context.moment.lasts if context.moment else "battle") if lasts == "same" else lasts
                statuses.add_bonus(play, frame, target, named, _sized(context, frame, amount), ends, replaces)
        case language.Give(status, lasts):
            statuses.give(play, frame, target, status, lasts)
        case language.Remove():
            _remove(play, context, frame, target, effect)
        case language.End():
            _end(play, frame, me)
        case language.Kill():
            vitals.kill(play, target, me, play.moment(Moment(causes=frame.causes, ref=frame.ref, name=frame.name)))
        case language.Leave():
            vitals.leave(play, target)
        case language.RerollPoints(amount, temporary):
            if temporary:
                target.temporary_points += amount
            else:
                target.reroll_points += amount
            play.tell("reroll_gained", target, name=frame.name)
        case language.ExtraAction(combat):
            _extra_action(play, frame, target, combat)
        case language.Cover(reverse):
            _cover(play, *((target, me) if reverse else (me, target)), asks=reverse)
        case language.Steal():
            roster.steal(play, frame, me, target)
        case language.Summon():
            # A trigger never answers its own consequences, or each who is summoned would summon the next.
            is_echo = frame.hook == "battle_start" and context.other and context.other.summoner
            if (me.standing or frame.even_if_dead) and not is_echo:
                roster.summon(play, me)
        case language.Store(at_most):
            given = (
                [e for entry in numbers.effect_groups(battle, context.use) for e in entry] if context.use else []
            )
            kept = [
                e
                for e in given
                if isinstance(e, language.Bonus) or (isinstance(e, language.Give) and e.status in COMMON)
            ]
            if kept := [each for each in kept if each.to == "other"][: max(0, at_most - len(me.stored))]:
                me.stored += kept
                play.tell("stored", me, name=frame.name)
        case language.Release():  # a stored battle may have one waiting as a task of its own
            play.then(*_tasks_for(play, effect, [(frame, target)], {}))
        case language.Choose():
            _choose(play, frame, me, target, effect)
        case language.Note(text):
            play.events.append(Noted(me.id, frame.name, text))
        case language.Adjust():
            attack_effects.adjust(context, frame, effect)
        case language.Cancel():
            attack_effects.cancel(play, context, frame)
        case language.Delay(turns):
            if context.moment and not context.moment.cancelled:  # or the attack would come back twice
                attack_effects.delay(play, context, turns)
        case language.Reroll():
            attack_effects.reroll(play, context, frame)
        case language.Repeat() | language.Perform():
            attack_effects.strike(play, context, frame, target, effect)
        case language.FollowUp():
            attack_effects.follow_up(play, context, frame, target, effect)
        case _:
            assert_never(effect)


def _choose(play: Play, frame: Frame, me: Fighter, chooser: Fighter, effect: language.Choose) -> None:
    """Asks for a choice, and plays the option that is chosen.

    An effect that names nobody lands on the chooser. One that names someone does so as the chooser would.
    """
    choices = [Choice(str(place), option.name) for place, option in enumerate(effect.options)]
    chosen = effect.options[int(play.choose(chooser, titled(f"{me.name}'s {frame.name}", "choose."), choices))]
    play.tell("chose", chooser, name=chosen.name)
    if effect.to == "self":
        play.then(Apply(chosen.effects, frame))
        return
    owners = structs.replace(frame, other=chooser.id, others=())
    choosers = structs.replace(
        owners, me=chooser.id, other=me.id, giver=frame.giver or me.id, even_if_dead=False, is_chooser=True
    )
    for is_owners, effects in groupby(chosen.effects, is_the_owners):
        play.then(Apply(tuple(effects), owners if is_owners else choosers))


def _extra_action(play: Play, frame: Frame, target: Fighter, combat: bool) -> None:
    """Gives the target an extra action.

    Ruling: one that is given to someone else, or between turns, keeps for their next turn.
    """
    battle = play.battle
    if battle.turn == target.id and frame.hook != "turn_end":
        battle.actions_left += 1
        if combat:
            battle.combat_left += 1
    elif target.id != frame.me or frame.is_chooser or frame.hook in language.CLOCK_HOOKS:
        target.extra_actions.append(combat)
    else:
        return
    play.tell("extra_action", target, name=frame.name)


def _damage(play: Play, context: Context, frame: Frame, target: Fighter, effect: language.Damage) -> None:
    amount = _sized(context, frame, effect.amount)
    # Normal damage of 0 still meets negative Armor (H1), but "no damage" returns none (P1).
    if known_amount(context, effect.amount) is None or amount < 0 or (effect.neutral and not amount):
        return
    tags: tuple[str, ...] = ("effect", "neutral") if effect.neutral else ("effect",)
    if not frame.hook and context.moment and "magical" in context.moment.tags:
        tags += ("magical",)
    damage = Sum((Part(amount, "Neutral Damage" if effect.neutral else frame.name),))
    vitals.deal_damage(play, frame, target, Moment(tags, frame.causes, frame.ref, name=frame.name), damage)


def _transfer(play: Play, frame: Frame, me: Fighter, target: Fighter, effect: language.Transfer) -> None:
    is_hearts = effect.what == "hearts"
    most = me.hearts - 1 if is_hearts else me.magic
    if target.id not in play.battle.veiled:  # no more than they have room for
        room = numbers.stat(play.battle, target, effect.what) - (target.hearts if is_hearts else target.magic)
        most = min(most, room)
    choices = [Choice(str(n), counted(n, "Heart") if is_hearts else f"{n} Magic") for n in range(1, most + 1)]
    amount = int(
        play.choose(me, punctuated(f"How much for {target.name}", "?"), [Choice("0", "Nothing"), *choices])
    )
    hearts, magic = (amount, 0) if is_hearts else (0, amount)
    vitals.siphon(play, frame, target, me, hearts, magic)


def _remove(play: Play, context: Context, frame: Frame, target: Fighter, effect: language.Remove) -> None:
    battle = play.battle
    found = removable(context, target, effect)
    if effect.one and found:
        by_key = {held.key: held for held in found}
        choices = [Choice(key, battle.status(held).name) for key, held in by_key.items()]
        found = [by_key[play.choose(context.me, titled(frame.name, "end which?"), choices)]]
    for held in found:
        if held is battle.field:
            statuses.set_field(play, None)
        else:
            statuses.remove(play, target, held.key, frame.causes)
    if effect.bonuses != "none":
        statuses.remove_bonuses(
            play, target, lambda b: (b.amount > 0) == (effect.bonuses == "boosts"), frame.causes
        )


def _end(play: Play, frame: Frame, me: Fighter) -> None:
    battle = play.battle
    if frame.status and battle.field and (battle.field.key, battle.field.ref) == (frame.status, frame.ref):
        statuses.set_field(play, None)
    elif frame.status:
        statuses.remove(play, me, frame.status, frame.causes)
    elif frame.ref and frame.ref not in battle.used_up:
        play.tell("used_up", me, name=frame.name)
        with statuses.changing_stats(play, me, frame.causes):
            battle.used_up.append(frame.ref)
            me.equipped = [ref for ref in me.equipped if ref != frame.ref]


def _cover(play: Play, coverer: Fighter, covered: Fighter, asks: bool) -> None:
    if statuses.why_not_cover(play.battle, coverer, covered):
        return
    text, choices = f"{covered.name} asks to be covered.", yes_or_no(f"Cover {covered.name}", "Refuse")
    if asks and play.ask(Question(coverer.id, "cover", text, choices, NO, YES)) == NO:
        play.tell("cover_refused", coverer, covered)
    else:
        statuses.cover(play, coverer, covered)
