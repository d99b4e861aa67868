"""Carrying out the language's effects on fighters."""

from typing import assert_never

from msgspec import structs

from rules.sums import Part, Sum
from rules.words import counted
from rules.zurpg import interventions, marks, numbers, roster, vitals
from rules.zurpg import language as say
from rules.zurpg.events import Noted
from rules.zurpg.pending import Apply, Choice, Do, Frame, Moment, Question
from rules.zurpg.play import NO, YES, Play, yes_or_no
from rules.zurpg.reach import PICKED, UNAIMED, reached
from rules.zurpg.reading import Context, amount_of, applies, known_amount
from rules.zurpg.state import Fighter
from rules.zurpg.statuses import COMMON


def apply(play: Play, task: Apply) -> None:
    battle, frame = play.battle, task.frame
    if not task.effects or (task.unless_dead and not battle.fighters[task.unless_dead].standing):
        return
    # The target cancels the entry whole; anyone else whom it touches, only their own part.
    spared = {id for id, gate in task.gates.items() if battle.moments[gate].cancelled}
    if frame.other in spared:
        return
    effect, context = task.effects[0], Context.of(battle, frame)
    if applies(context, effect):
        targets = [context.me] if isinstance(effect, UNAIMED) else reached(context, frame, effect.to)
        ids = [target.id for target in targets]
        if effect.to in PICKED and ids:
            choices = [Choice(target.id, target.name) for target in targets]
            nobody = [Choice("", "Nobody")] * (effect.to == "another_enemy")
            ids = [id for id in [play.choose(context.me, f"{frame.name}: on whom?", choices + nobody)] if id]
        play.then(*(Do(effect, frame, id) for id in ids if id not in spared or isinstance(effect, UNAIMED)))
    if len(task.effects) > 1:
        play.then(structs.replace(task, effects=task.effects[1:]))


def _sized(context: Context, frame: Frame, amount: say.Amount) -> int:
    """An amount, grown by whatever enlarges the effects of this action."""
    number = amount_of(context, amount)
    if frame.hook or not number:
        return number
    size = numbers.modified(context, "effect_size", abs(number))
    return size if number > 0 else -size


def do(play: Play, task: Do) -> None:
    battle, effect, frame = play.battle, task.effect, task.frame
    context, target = Context.of(battle, frame), battle.fighters[task.target]
    me = context.me
    if isinstance(effect, say.Revive):
        if target.present and not target.alive:
            vitals.revive(play, target, amount_of(context, effect.hearts))
        return
    if not target.standing and not isinstance(effect, UNAIMED):
        return
    match effect:
        case say.Damage():
            _damage(play, context, frame, target, effect)
        case say.Heal(hearts, magic):
            vitals.recover(play, frame, target, _sized(context, frame, hearts), _sized(context, frame, magic))
        case say.Siphon(hearts, magic):
            vitals.siphon(play, frame, me, target, _sized(context, frame, hearts), _sized(context, frame, magic))
        case say.Drain(magic):
            vitals.drain(play, frame, target, _sized(context, frame, magic))
        case say.Transfer():
            _transfer(play, frame, me, target, effect)
        case say.Bonus(stat, amount, lasts, replaces):
            if named := (context.moment and context.moment.stat) if stat == "same" else stat:
                ends = (context.moment.lasts if context.moment else "battle") if lasts == "same" else lasts
                marks.add_bonus(play, frame, target, named, _sized(context, frame, amount), ends, replaces)
        case say.Give(status, lasts):
            marks.give(play, frame, target, status, lasts)
        case say.Remove():
            _remove(play, frame, me, target, effect)
        case say.End():
            _end(play, frame, me)
        case say.Kill():
            vitals.kill(play, target, me, play.moment(Moment(causes=frame.causes, ref=frame.ref)))
        case say.Leave():
            vitals.leave(play, target)
        case say.RerollPoints(amount, temporary):
            target.temporary_points += amount * temporary
            target.reroll_points += amount * (not temporary)
            play.tell("reroll_gained", target, name=frame.name)
        case say.ExtraAction(combat):
            if battle.turn == target.id:
                battle.actions_left += 1
                battle.combat_left += combat
                play.tell("extra_action", target, name=frame.name)
        case say.Cover(reverse):
            _cover(play, *((target, me) if reverse else (me, target)), asks=reverse)
        case say.Steal():
            roster.steal(play, frame, me, target)
        case say.Summon():
            roster.summon(play, me)
        case say.Store(at_most):
            given = (
                [e for entry in numbers.effect_groups(battle, context.use) for e in entry] if context.use else []
            )
            kept = [
                e for e in given if isinstance(e, say.Bonus) or (isinstance(e, say.Give) and e.status in COMMON)
            ]
            if kept := [each for each in kept if each.to == "other"][: max(0, at_most - len(me.stored))]:
                me.stored += kept
                play.tell("stored", me, name=frame.name)
        case say.Release():
            play.then(Apply(tuple(me.stored), structs.replace(frame, other=target.id), unless_dead=target.id))
            me.stored = []
        case say.Choose(options):
            choices = [Choice(str(place), option.name) for place, option in enumerate(options)]
            chosen = options[int(play.choose(target, f"{me.name}'s {frame.name}: choose.", choices))]
            play.tell("chose", target, name=chosen.name)
            own = frame if target is me else structs.replace(frame, me=target.id, other=me.id)
            play.then(Apply(chosen.effects, own))
        case say.Note(text):
            play.events.append(Noted(me.id, frame.name, text))
        case say.Adjust():
            interventions.adjust(context, frame, effect)
        case say.Cancel():
            interventions.cancel(play, context, frame)
        case say.Delay(turns):
            interventions.delay(play, context, turns)
        case say.Reroll():
            interventions.reroll(play, context, frame)
        case say.Repeat() | say.Perform():
            interventions.strike(play, context, frame, target, effect)
        case say.FollowUp():
            interventions.follow_up(play, context, frame, target, effect)
        case _:
            assert_never(effect)


def _damage(play: Play, context: Context, frame: Frame, target: Fighter, effect: say.Damage) -> None:
    amount = _sized(context, frame, effect.amount)
    # Normal damage of 0 still meets negative Armor (H1), but "no damage" returns none (P1).
    if known_amount(context, effect.amount) is None or amount < 0 or (effect.neutral and not amount):
        return
    is_spell = not frame.hook and context.moment and "magical" in context.moment.tags
    tags = ("effect", *["neutral"] * effect.neutral, *["magical"] * bool(is_spell))
    damage = Sum((Part(amount, "Neutral Damage" if effect.neutral else frame.name),))
    vitals.deal(play, frame, target, Moment(tags, frame.causes, frame.ref), damage)


def _transfer(play: Play, frame: Frame, me: Fighter, target: Fighter, effect: say.Transfer) -> None:
    is_hearts = effect.what == "hearts"
    most = me.hearts - 1 if is_hearts else me.magic
    if target.id not in play.battle.veiled:  # no more than they have room for
        room = numbers.stat(play.battle, target, effect.what) - (target.hearts if is_hearts else target.magic)
        most = min(most, room)
    choices = [Choice(str(n), counted(n, "Heart") if is_hearts else f"{n} Magic") for n in range(1, most + 1)]
    amount = int(play.choose(me, f"How much for {target.name}?", [Choice("0", "Nothing"), *choices]))
    vitals.siphon(play, frame, target, me, amount * is_hearts, amount * (not is_hearts))


def _remove(play: Play, frame: Frame, me: Fighter, target: Fighter, effect: say.Remove) -> None:
    battle = play.battle
    found = [
        h for h in target.statuses if h.key in effect.statuses or battle.status(h).category in effect.categories
    ]
    keys = [held.key for held in found]
    if effect.one and keys:
        keys = [
            play.choose(me, f"{frame.name}: end which?", [Choice(h.key, battle.status(h).name) for h in found])
        ]
    for key in keys:
        marks.remove(play, target, key, frame.causes)
    if battle.field and battle.field.key in effect.statuses:
        marks.set_field(play, None)
    if effect.bonuses != "none":
        marks.remove_bonuses(play, target, lambda b: (b.amount > 0) == (effect.bonuses == "boosts"), frame.causes)


def _end(play: Play, frame: Frame, me: Fighter) -> None:
    battle = play.battle
    if frame.status and battle.field and battle.field.key == frame.status:
        marks.set_field(play, None)
    elif frame.status:
        marks.remove(play, me, frame.status, frame.causes)
    elif frame.ref and frame.ref not in battle.used_up:
        play.tell("used_up", me, name=frame.name)
        with marks.changing(play, me, frame.causes):
            battle.used_up.append(frame.ref)
            me.equipped = [ref for ref in me.equipped if ref != frame.ref]


def _cover(play: Play, coverer: Fighter, covered: Fighter, asks: bool) -> None:
    if marks.why_not_cover(play.battle, coverer, covered):
        return
    text, choices = f"{covered.name} asks to be covered.", yes_or_no(f"Cover {covered.name}", "Refuse")
    if asks and play.ask(Question(coverer.id, "cover", text, choices, NO, YES)) == NO:
        play.tell("cover_refused", coverer, covered)
    else:
        marks.cover(play, coverer, covered)
