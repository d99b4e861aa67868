"""Says what a fighter can do, and when it may (A1)."""

from rules.sums import Part
from rules.words import counted, punctuated, sentence
from rules.zurpg import language
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Means, Use
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine import numbers
from rules.zurpg.engine.evaluate import Context, asks_about_other, holds
from rules.zurpg.engine.hooks import why_not_again
from rules.zurpg.engine.sources import Ability as Ability
from rules.zurpg.engine.sources import Source, forbidding, kit, source_key_of, with_quirk
from rules.zurpg.engine.statuses import why_not_cover
from rules.zurpg.text.phrases import Phrases, describe_forbidden, titled

SUCCESSES_LOST_A_TURN = 3  # of charging that a Sneak-Up skips (K4)


def abilities_of(battle: Battle, fighter: Fighter) -> list[Ability]:
    known = kit(battle, fighter).actions
    return known if battle.phase == "exploring" else [each for each in known if each.action.speed != "outside"]


def tags_of(battle: Battle, ref: str, action: language.Action, granted: bool = False) -> tuple[str, ...]:
    """Lists an action's tags. One that is `granted` by a status is no use of the entry that defines the status."""
    return own_tags(action, battle.entry(ref) if ref and not granted else None)


def own_tags(action: language.Action, entry: Entry | None) -> tuple[str, ...]:
    tags: list[str] = [*action.tags]
    if action.contest != "none":
        tags.append("contest")
    elif action.attack:
        tags += ["attack", action.attack.reach]
    else:
        tags.append("support")
    if action.targets == "field":
        tags.append("field")
    if action.charge:
        tags.append("charged")
    if entry:
        tags += [entry.kind, *filter(None, [entry.affinity, {1: "one_handed", 2: "two_handed"}.get(entry.hands)])]
    return (*tags, "magical") if action.magic or "spell" in tags else tuple(tags)


def all_tags_of(battle: Battle, ref: str, action: language.Action, granted: bool = False) -> tuple[str, ...]:
    """Lists an action's tags with those of its aim and rolls, as far as they are known before it is aimed."""
    tags = [
        *tags_of(battle, ref, action, granted),
        "multiple" if action.targets in ("several", "all") else "single",
    ]
    if action.targets == "self":
        tags.append("self")
    for attack in filter(None, (action.attack, *action.then)):
        tags += [attack.roll, *(numbers.line_tags(attack.damage) if action.contest == "none" else ())]
    return tuple(tags)


def cost_of(battle: Battle, user: Fighter, ability: Ability) -> int:
    source, action = ability.source, ability.action
    if not action.magic:
        return 0
    tags = all_tags_of(battle, source.ref, action, bool(source.held))
    return numbers.magic_cost(battle, user, action.magic, tags, source.ref, action.name)


def use_of(battle: Battle, user: Fighter, ability: Ability, targets: list[Fighter], alone: bool = False) -> Use:
    """Prepares an action. With `alone` it is aimed at one target, whatever it could reach (P2)."""
    source, action = ability.source, ability.action
    spread = "multiple" if action.targets in ("several", "all") and not alone else "single"
    tags = (*tags_of(battle, source.ref, action, bool(source.held)), spread)
    if [target.id for target in targets] == [user.id] and action.targets != "field":
        tags = (*tags, "self")
    status, cost = source.held.key if source.held else "", cost_of(battle, user, ability)
    return Use(user.id, source.ref, action, [target.id for target in targets], tags, status=status, cost=cost)


def sneak_penalty(move: language.Action) -> int:
    """Returns the successes that a Sneak-Up loses for the charge-up move that it leads to.

    Two charge actions make a turn, rounded up (K4).
    """
    return SUCCESSES_LOST_A_TURN * -(-move.charge // 2)


def planned_move_penalty(move: Ability) -> Part:
    return Part(-sneak_penalty(move.action), f"{move.action.name}'s charge")


def _in_words(context: Context, condition: language.Condition) -> str:
    return Phrases(context.battle.entry(context.ref).statuses if context.ref else {}).condition(condition)


def why_not_able(battle: Battle, user: Fighter, ability: Ability) -> str | None:
    """Says whatever stops the ability itself, whoever's turn it is and however it is charged."""
    source, action = ability.source, ability.action
    tags = (
        all_tags_of(battle, source.ref, action, bool(source.held))
        if action.when or kit(battle, user).forbids
        else ()
    )
    if forbids := forbidding(battle, user, tags):
        return titled(
            forbids.name, punctuated(describe_forbidden(tag for tag in forbids.abilities.forbids if tag in tags))
        )
    context = Context(battle, user, ref=source.ref)
    is_opening_move = battle.phase == "opening" and "sneak_up" in tags  # nobody knows yet that they are there
    for condition in () if is_opening_move else action.when:
        if not asks_about_other(condition) and not holds(context, condition):
            return sentence(f"only if {_in_words(context, condition)}")
    for condition in action.unless:
        if holds(context, condition):
            return sentence(f"not while {_in_words(context, condition)}")
    if (cost := cost_of(battle, user, ability)) > user.magic:
        return f"Needs {cost} Magic; {user.name} has {user.magic}."
    return (
        why_not_again(battle, user, action.limit, source_key_of(battle, source), action.name)
        if action.limit
        else None
    )


def why_not_now(battle: Battle, user: Fighter, speed: str = "action") -> str | None:
    if battle.winner:
        return "The battle is over."
    if battle.question:
        return f"The table is waiting for {battle.fighters[battle.question.fighter].name}'s answer."
    if not user.standing:
        return why_not_standing(user)
    if speed == "any_time" and battle.phase != "opening":
        return None
    if battle.turn != user.id:
        return f"It is not {user.name}'s turn."
    return "No actions are left this turn." if speed == "action" and not battle.actions_left else None


def why_not_spend_action(battle: Battle, user: Fighter, source: Source | None = None) -> str | None:
    if reason := why_not_now(battle, user):
        return reason
    if battle.phase == "opening":
        return "The battle opens with a Sneak-Up."
    compelling = with_quirk(battle, user, "must_use_this")
    if compelling and (not source or compelling.id != source.id):
        return f"{compelling.name} must be dealt with first."
    return None


def why_not_use(battle: Battle, user: Fighter, ability: Ability) -> str | None:
    action = ability.action
    if battle.phase == "opening" and "sneak_up" in action.tags:
        reason = why_not_now(battle, user)
    elif action.speed == "action" or battle.phase == "opening":
        reason = why_not_spend_action(battle, user, ability.source)
    else:
        reason = why_not_now(battle, user, action.speed)
    if reason:
        return reason
    if action.attack and action.speed == "action" and not battle.combat_left:
        return "One Combat Action a turn."
    if short := charge_needed(user, ability):
        return f"Needs {counted(short, 'more action')} of charging."
    return why_not_able(battle, user, ability)


def charge_needed(user: Fighter, ability: Ability) -> int:
    return max(0, ability.action.charge - (user.charge if user.charging == ability.id else 0))


def why_not_charge(battle: Battle, user: Fighter, ability: Ability) -> str | None:
    if not charge_needed(user, ability):
        return f"{ability.action.name} {'is already charged' if ability.action.charge else 'needs no charging'}."
    return why_not_spend_action(battle, user)


def _why_not_target(battle: Battle, user: Fighter, ability: Ability, target: Fighter) -> str | None:
    """Says why the target fails what the action asks of it, wherever among its conditions it asks."""
    action, context = ability.action, Context(battle, user, target, ref=ability.source.ref)
    for condition in (*action.aim_when, *filter(asks_about_other, action.when)):
        if not holds(context, condition):
            return sentence(f"only if {_in_words(context, condition)}")
    for condition in filter(asks_about_other, action.unless):
        if holds(context, condition):
            return sentence(f"not while {_in_words(context, condition)}")
    return None


def within_reach(battle: Battle, user: Fighter, ability: Ability) -> list[Fighter]:
    """Lists those to pick from, or for an action that takes no choice, those whom it reaches."""
    action = ability.action
    found = _candidates(battle, user, action)
    if takes_a_choice(action) or not (action.aim_when or action.when or action.unless):
        return found
    return [each for each in found if not _why_not_target(battle, user, ability, each)]


def _candidates(battle: Battle, user: Fighter, action: language.Action) -> list[Fighter]:
    if action.targets in ("self", "field"):
        return [user]
    if action.targets == "fallen":
        return [
            other for other in battle.in_order if other.side == user.side and other.present and not other.alive
        ]
    others = [other for other in battle.standing if other is not user]
    if action.targets == "anyone":
        return others
    if action.attack or action.targets == "enemy":
        return [other for other in others if other.side != user.side]
    return [
        other for other in (others if action.targets == "ally" else battle.standing) if other.side == user.side
    ]


def takes_a_choice(action: language.Action) -> bool:
    return action.targets not in ("all", "self", "field")


def means_of(battle: Battle, user: Fighter) -> Means:
    free = (each for each in abilities_of(battle, user) if each.action.speed == "free")
    return Means(battle.actions_left, tuple(each.id for each in free if not why_not_use(battle, user, each)))


def why_not_standing(fighter: Fighter) -> str | None:
    return None if fighter.standing else f"{fighter.name} is {'dead' if fighter.present else 'not in the battle'}."


def why_not_pick(battle: Battle, user: Fighter, ability: Ability, target: Fighter, alone: bool) -> str | None:
    """Says why it cannot be aimed at this fighter. `alone` means that it would be the action's one target."""
    action = ability.action
    if target.id not in [other.id for other in _candidates(battle, user, action)]:
        if not target.standing and action.targets != "fallen":
            return why_not_standing(target)
        return punctuated(f"{action.name} cannot be aimed at {target.name}")
    if reason := _why_not_target(battle, user, ability, target):
        return reason
    if action.attack and "spot_check" not in action.tags and with_quirk(battle, target, "unseen"):
        return f"{target.name} is hidden; a Spot Check can find them."
    taunt = with_quirk(battle, user, "must_attack_giver") if action.attack and alone else None
    taunter = battle.fighters.get(taunt.held.giver or "") if taunt and taunt.held else None
    if taunt and taunter and taunter is not target and taunter.side != user.side:
        return titled(taunt.name, punctuated(f"it must be aimed at {taunter.name}"))
    for effect in action.effects:
        if isinstance(effect, language.Cover) and effect.to == "other":
            return why_not_cover(battle, *((target, user) if effect.reverse else (user, target)))
    return None


def why_not_aim(battle: Battle, user: Fighter, ability: Ability, at: list[Fighter]) -> str | None:
    action, ids = ability.action, {target.id for target in at}
    if not takes_a_choice(action):
        reached = {target.id for target in within_reach(battle, user, ability)}
        if not reached:
            reasons = (_why_not_target(battle, user, ability, each) for each in _candidates(battle, user, action))
            return next(reasons, "There is nobody to aim at.")
        return None if ids in (set(), reached) else f"{action.name} takes no choice of target."
    most = action.count if action.targets == "several" else 1
    if not 1 <= len(at) <= most or len(ids) != len(at):
        return punctuated(f"Choose {'one target' if most == 1 else f'up to {most} targets'} for {action.name}")
    return next(filter(None, (why_not_pick(battle, user, ability, target, len(at) == 1) for target in at)), None)
