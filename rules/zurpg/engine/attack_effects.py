"""Plays the effects that change an attack in progress, or start another."""

from msgspec import structs

from rules.sums import Factor, Part
from rules.words import counted, label, punctuated
from rules.zurpg import language
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Choice, Contest, Frame, Proceed, Question, Use
from rules.zurpg.engine import action_steps, numbers, rolling
from rules.zurpg.engine.abilities import (
    Ability,
    abilities_of,
    all_tags_of,
    tags_of,
    use_of,
    why_not_able,
    why_not_pick,
)
from rules.zurpg.engine.evaluate import Context, amount_of, known_amount, reveals_other
from rules.zurpg.engine.play_context import NO, Play
from rules.zurpg.engine.sources import forbidding
from rules.zurpg.engine.vitals import SNEAK_UP
from rules.zurpg.sheets.sheet import ENDS_THE_SECRET
from rules.zurpg.text.phrases import describe_damage, titled


def adjust(context: Context, frame: Frame, effect: language.Adjust) -> None:
    moment, contest = context.moment, context.contest
    assert moment

    def part(amount: language.Amount | None) -> list[Part]:
        known = None if amount is None else known_amount(context, amount)
        return [] if known is None else [Part(known, frame.name)]

    if roller := context.use if frame.hook == "attacking" else contest if frame.hook == "targeted" else None:
        roller.dice += part(effect.dice)
        roller.successes += part(effect.successes)
        if context.use and reveals_other(effect.dice, effect.successes):
            context.use.borrowed = True
        if contest and effect.defend_with:
            contest.against = effect.defend_with
        return
    factors = [Factor.of(effect.times, frame.name)] if effect.times != 1 else []
    if frame.hook == "being_hit":  # kept apart from the attacker's side, which Thorns returns (N14)
        moment.guard += part(effect.damage)
        moment.guard_factors += factors
        moment.guard_caps += part(effect.at_most)
    elif moment.damage:
        moment.damage = moment.damage.plus(part(effect.damage), factors, part(effect.at_most))
        moment.amount = moment.damage.total


def cancel(play: Play, context: Context, frame: Frame) -> None:
    use, contest = context.use, context.contest
    assert context.moment
    context.moment.cancelled = True
    if frame.hook == "acting" and use:
        play.tell("failed", play.battle.fighters[use.user], name=use.action.name)
    elif frame.hook in ("targeted", "rolled_against") and contest:
        contest.dodged = True
        play.tell("dodged", play.battle.fighters[contest.defender], name=frame.name)
    elif frame.hook != "taking_damage":
        if frame.hook == "being_hit" and contest:
            contest.spared = True
        play.tell("effect_cancelled", context.me, name=frame.name)


def delay(play: Play, context: Context, turns: int) -> None:
    use, battle = context.use, play.battle
    assert use and context.moment
    context.moment.cancelled = True
    battle.delayed.append(structs.replace(use, due=battle.turns_begun + turns))
    play.tell("delayed", battle.fighters[use.user], name=use.action.name)


def reroll(play: Play, context: Context, frame: Frame) -> None:
    use, contest = context.use, context.contest
    assert use and contest
    rolling.reroll(play, use, contest, play.battle.fighters[rolling.loser_of(use, contest)], frame.name)


def strike(
    play: Play, context: Context, frame: Frame, target: Fighter, effect: language.Repeat | language.Perform
) -> None:
    battle, me = play.battle, context.me
    if not (me.standing or frame.even_if_dead) or target is me:
        return
    if isinstance(effect, language.Perform):
        _perform(play, context, frame, target, effect)
        return
    use, contest = context.use, context.contest
    assert use and contest
    once = structs.replace(use.action, attack=structs.replace(rolling.swing_of(use), hits=1), then=())
    if use.carried is not None and not frame.hook:  # or it would go on down the line
        return
    once = structs.replace(
        once, effects=tuple(e for e in once.effects if not isinstance(e, language.Repeat)), on_miss=()
    )
    carried = max(0, contest.attack + amount_of(context, effect.successes))
    again = Use(me.id, use.ref, once, [target.id], use.tags, frame.causes, cost=use.cost, carried=carried)
    again.contests, again.dying = [Contest(target.id)], not me.alive
    action_steps.begin(play, again, "swing")
    play.then(Proceed("conclude", len(battle.uses) - 1))


def _is_allowed(context: Context, frame: Frame, tags: tuple[str, ...]) -> bool:
    """Says whether an attack with these tags may be made here.

    A counter must be legal, and some attacks can be countered only at range (K2).
    """
    if frame.hook == "countering":
        if context.use and context.use.action.countered == "at_range" and "ranged" not in tags:
            return False
        tags = (*tags, "counter")
    return not forbidding(context.battle, context.me, tags)


def _perform(play: Play, context: Context, frame: Frame, target: Fighter, effect: language.Perform) -> None:
    battle, me = play.battle, context.me
    action = language.Action(frame.name, effect.attack, effects=effect.effects)
    if not _is_allowed(context, frame, all_tags_of(battle, frame.ref, action, bool(frame.status))):
        return
    tags = (*tags_of(battle, frame.ref, action, bool(frame.status)), "single")
    if frame.hook == "countering":
        tags = (*tags, "counter")
    use = Use(me.id, frame.ref, action, [target.id], tags, frame.causes, frame.status, dying=not me.alive)
    action_steps.begin(play, use, "declare")


def _cause(battle: Battle, me: Fighter, ref: str, action: language.Action) -> str:
    return f"{me.id}:{battle.fingerprint(ref)}:{action.name}"


def _fits(context: Context, frame: Frame, target: Fighter, ability: Ability, effect: language.FollowUp) -> bool:
    battle, me, action = context.battle, context.me, ability.action
    planned = context.use.planned if context.use and not frame.hook else ""
    if not action.attack or action.contest != "none" or (ability.id != planned if planned else action.charge):
        return False
    tags = all_tags_of(battle, ability.source.ref, action, bool(ability.source.held))
    wanted = set(effect.tags) - {"this"} if ability.source.ref == frame.ref else set(effect.tags)
    if not wanted <= set(tags) or not _is_allowed(context, frame, tags):
        return False
    return not why_not_able(battle, me, ability) and not why_not_pick(battle, me, ability, target, alone=True)


def _strength(battle: Battle, use: Use, target: Fighter) -> float:
    """Guesses roughly what an attack is worth, to choose for someone who always counters."""
    attack, contest = use.action.rolls[0], Contest(target.id)
    lead = numbers.attack_pool(battle, use, attack, target).total
    if target.id not in battle.veiled:
        lead -= numbers.defence_pool(battle, use, attack, contest).total
    contest.attack = max(1, round(0.7 * lead))
    blow = numbers.hit_damage(battle, use, attack, contest)
    return lead + 2 * (blow.total if blow else -10)


def follow_up(play: Play, context: Context, frame: Frame, target: Fighter, effect: language.FollowUp) -> None:
    battle, me, cause = play.battle, context.me, context.use
    if not (me.standing or frame.even_if_dead):
        return
    is_counter, causes = frame.hook == "countering", frame.causes
    if cause and cause.user == me.id and cause.ref == frame.ref:
        # An attack never follows up into itself, or a Hookshot would chain without end.
        causes += (_cause(battle, me, cause.ref, cause.action),)
    if not frame.hook and ("sneak_up" in cause.tags if cause else frame.name == SNEAK_UP):
        causes += (f"{me.id}:{SNEAK_UP}",)  # so that a kill counts as an ambush (X8)
    fitting: dict[str, Ability] = {}
    for ability in abilities_of(battle, me):
        known_as = _cause(battle, me, ability.source.ref, ability.action)
        if known_as not in causes and _fits(context, frame, target, ability, effect):
            fitting.setdefault(
                f"{known_as}:{ability.id.rpartition('/')[2]}", ability
            )  # two daggers are one choice
    uses = {each.id: (each, use_of(battle, me, each, [target], alone=True)) for each in fitting.values()}
    if not uses:
        return
    choices = []
    for id, (ability, use) in uses.items():
        use.causes = causes
        if is_counter:
            use.tags += ("counter",)
        use.borrowed, use.dying = reveals_other(effect.dice, effect.successes), not me.alive
        use.dice.append(Part(amount_of(context, effect.dice), frame.name))
        use.successes.append(Part(amount_of(context, effect.successes), frame.name))
        attack = use.action.rolls[0]
        # The size of the pool may come from a veiled fighter's roll.
        dice = f"{label(attack.roll)} dice"
        if target.id not in battle.veiled:
            dice = counted(
                numbers.attack_pool(battle, use, attack, target).total, f"{label(attack.roll)} die", dice
            )
        hint = f"{dice}, {describe_damage(attack.damage)}"
        if use.cost:
            hint += f", {use.cost} Magic"
        if battle.is_secret(ability.source.id):
            hint += f" · {ENDS_THE_SECRET}"
        choices.append(Choice(id, use.action.name, hint))
    free = [
        id
        for id, (ability, use) in uses.items()
        if not (
            use.cost or ability.action.limit or "consumable" in use.tags or battle.is_secret(ability.source.id)
        )
    ]
    best = max(free, key=lambda id: _strength(battle, uses[id][1], target), default=NO)
    choices.append(Choice(NO, "Do not counter" if is_counter else "Do nothing"))
    if is_counter:
        question = Question(me.id, "counter", punctuated(f"Counter {target.name}", "?"), tuple(choices), NO, best)
    else:
        question = Question(
            me.id, "choice", titled(frame.name, f"attack {target.name} at once?"), tuple(choices), best, best
        )
    if (answer := play.ask(question)) == NO:
        play.tell("declined", me, name="counter" if is_counter else "attack")
        return
    if is_counter:
        play.tell("countered", me, target)
    action_steps.pay_and_begin(play, *uses[answer])
