"""Plays one action, in the order of section A of the rules.

It knows no effect by name: they hang on the hooks that it opens.
"""

from collections.abc import Callable

from msgspec import structs

from rules.zurpg import language
from rules.zurpg.battle.events import AbilityUsed, AttackResolved
from rules.zurpg.battle.state import Fighter
from rules.zurpg.battle.tasks import Apply, Contest, Frame, Moment, Proceed, Stage, Use
from rules.zurpg.engine import numbers, rolling, statuses, vitals
from rules.zurpg.engine.abilities import Ability
from rules.zurpg.engine.hooks import count_use, triggered
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.reach import offer_effects
from rules.zurpg.engine.rolling import moment_of, open_contests, swing_of
from rules.zurpg.engine.sources import source_key_of, with_quirk


def begin(play: Play, use: Use, stage: Stage) -> None:
    play.battle.uses.append(use)
    play.then(Proceed(stage, len(play.battle.uses) - 1))


def pay(play: Play, ability: Ability, use: Use) -> None:
    """Pays an action's costs (A2). The action itself is the caller's to spend."""
    battle, action = play.battle, use.action
    user = battle.fighters[use.user]
    if action.charge and user.charging == ability.id:
        user.charging, user.charge = None, 0
    battle.show(ability.source.id)
    count_use(battle, user, action.limit, source_key_of(battle, ability.source), action.name)
    if use.cost or "attack" not in use.tags:
        targets = () if {"self", "field"} & set(use.tags) or action.contest != "none" else tuple(use.targets)
        play.events.append(AbilityUsed(user.id, action.name, targets, use.cost, user.magic - use.cost))
    vitals.spend_magic(play, user, use.cost, Moment(use.tags, use.causes, use.ref, name=action.name))
    if "consumable" in use.tags and use.ref not in battle.used_up:
        with statuses.changing_stats(play, user):
            battle.used_up.append(use.ref)


def pay_and_begin(play: Play, ability: Ability, use: Use) -> None:
    pay(play, ability, use)
    begin(play, use, "declare")


def _frame(play: Play, use: Use, targets: list[str], moment: int) -> Frame:
    held = play.battle.fighters[use.user].held(use.status)
    only, several = (targets[0], ()) if len(targets) == 1 else (None, tuple(targets))
    giver, name = held.giver if held else None, use.action.name
    return Frame(use.user, only, name, use.ref, use.status, giver, moment, "", use.causes, several, use.dying)


def _goes_on(use: Use, user: Fighter) -> bool:
    return user.standing or (use.dying and user.present)


def _was_cancelled(play: Play, task: Proceed) -> bool:
    return task.moment is not None and play.battle.moments[task.moment].cancelled


def _only_target(play: Play, use: Use) -> Fighter | None:
    return play.battle.fighters[use.targets[0]] if len(use.targets) == 1 else None


def _declare(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    if not _goes_on(use, user):  # the cost killed them
        return
    if "contest" in use.tags:  # it strikes nobody, so only the dice apply (K3)
        use.contests = [Contest(fighter.id) for fighter in play.battle.standing if fighter.id in use.targets]
        play.then(Proceed("swing", task.use), Proceed("conclude", task.use))
        return
    moment = moment_of(play, task.use)
    if use.action.attack:
        play.then(*triggered(play, "declaring", user, _only_target(play, use), moment))
    play.then(Proceed("act", task.use, moment=moment))


def _act(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    if not _was_cancelled(play, task) and _goes_on(use, user):
        moment = moment_of(play, task.use)
        play.then(*triggered(play, "acting", user, _only_target(play, use), moment))
        play.then(Proceed("aim", task.use, moment=moment))


def _aim(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    battle = play.battle
    if not use.action.attack:
        if _was_cancelled(play, task):
            return
        for id in use.targets:
            target = battle.fighters[id]
            if target.side == user.side and user.id not in (id, *target.helpers):
                target.helpers.append(user.id)
        _take_effect(play, use, use.targets, moment_of(play, task.use))
        return
    defenders = set()
    for target in () if _was_cancelled(play, task) else battle.standing:
        if target.id in use.targets:
            defender = statuses.coverers(battle, target)[-1]
            if defender is not target:
                play.tell("redirected", defender, target)
            defenders.add(defender.id)
    use.contests = [Contest(id) for id in battle.order if id in defenders and id != user.id]
    for index, contest in enumerate(use.contests):
        play.then(
            *triggered(play, "targeted", battle.fighters[contest.defender], user, moment_of(play, task.use, index))
        )
    play.then(Proceed("face", task.use))


def _face(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    battle = play.battle
    contests = open_contests(battle, use)
    if contests:
        only = battle.fighters[contests[0].defender] if len(contests) == 1 else None
        play.then(*triggered(play, "attacking", user, only, moment_of(play, task.use)))
        play.then(Proceed("swing", task.use), Proceed("conclude", task.use))
    # Gathered now, so that a Burned which this attack gives does not bite in it (A9).
    for contest in contests:
        moment = moment_of(play, task.use, use.contests.index(contest))
        play.then(*triggered(play, "defended", battle.fighters[contest.defender], user, moment))
    play.then(Proceed("aftermath", task.use), Proceed("counters", task.use))


def _swing(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    battle = play.battle
    for contest in use.contests:
        contest.rolls, contest.helped = [], []
    contests = open_contests(battle, use)
    if not contests or (use.swing and not _goes_on(use, user)):
        return
    use.unmodified = bool(with_quirk(battle, user, "no_modifiers"))
    rolling.roll_attack(play, use, contests, "first")
    for contest in contests if "attack" in use.tags else ():
        moment = moment_of(play, task.use, use.contests.index(contest))
        play.then(*triggered(play, "rolled_against", battle.fighters[contest.defender], user, moment))
    play.then(Proceed("defend", task.use))
    if use.swing + 1 < len(use.action.rolls):
        play.then(Proceed("swing_again", task.use))


def _swing_again(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    use.swing += 1
    for contest in use.contests:
        contest.against = None  # a change of stat is for one roll
    _swing(play, task, use, user)


def _defend(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    contests = [contest for contest in open_contests(play.battle, use) if contest.rolls]
    places = [use.contests.index(contest) for contest in contests]
    for contest in contests:
        rolling.roll_defence(play, use, contest, "first")
    if use.action.contest != "average":
        for contest in contests:
            rolling.roll_off(play, use, contest)
        play.then(*(Proceed("settle", task.use, place) for place in places))
    play.then(*(Proceed("resolve", task.use, place) for place in places))


def _resolve(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    battle, contest = play.battle, use.contests[task.contest]
    defender, scores = battle.fighters[contest.defender], (contest.attack, contest.defence)
    if not defender.standing:
        return
    is_contest = "contest" in use.tags
    play.events.append(
        AttackResolved(user.id, defender.id, use.action.name, tuple(contest.rolls), *scores, is_contest)
    )
    if contest.attack > contest.defence:
        contest.wins += 1
    if is_contest:
        return
    moment = moment_of(play, task.use, task.contest)
    if contest.attack <= contest.defence:
        best = contest.best_block
        if contest.defence and (not best or contest.attack * best[1] < best[0] * contest.defence):
            contest.best_block = scores
        if not use.action.wins_needed:
            offer_effects(play, use.action.on_miss, _frame(play, use, [defender.id], moment))
        play.then(
            *triggered(play, "missed", user, defender, moment), *triggered(play, "blocked", defender, user, moment)
        )
        return
    contest.was_covering = contest.was_covering or bool(defender.covering)
    statuses.end_cover(play, defender)
    battle.moments[moment].damage = numbers.hit_damage(battle, use, swing_of(use), contest)
    # All gathered now: a Shield or Thorns counts only if the defender had it before this hit (A8).
    play.then(
        *triggered(play, "hitting", user, defender, moment), *triggered(play, "being_hit", defender, user, moment)
    )
    play.then(Proceed("damage", task.use, task.contest, moment))
    if not use.action.wins_needed:
        play.then(Proceed("effects", task.use, task.contest, moment))
    play.then(*triggered(play, "hit", user, defender, moment), *triggered(play, "was_hit", defender, user, moment))


def _damage(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    assert task.moment is not None
    hit, defender = play.battle.moments[task.moment], play.battle.fighters[use.contests[task.contest].defender]
    if hit.damage and defender.standing:
        hit.before_armor, hit.amount = hit.damage.total, None  # until it has landed
        damage = hit.damage.plus(hit.guard, hit.guard_factors, hit.guard_caps)
        blow = structs.replace(hit, cancelled=False)
        vitals.deal_damage(
            play, _frame(play, use, [defender.id], task.moment), defender, blow, damage, hit=task.moment
        )


def _effects(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    assert task.moment is not None
    _take_effect(play, use, [use.contests[task.contest].defender], task.moment, _was_cancelled(play, task))


def _take_effect(play: Play, use: Use, targets: list[str], moment: int, spared: bool = False) -> None:
    """Plays an action's effects on its targets.

    A target who is dead, or is `spared`, stops only what would have landed on it (P1, N2).
    """
    frame = _frame(play, use, targets, moment)
    unless_dead = None if use.action.targets == "fallen" else frame.other
    for effects in numbers.effect_groups(play.battle, use):
        offer_effects(play, effects, frame, unless_dead, targets if spared else ())


def _conclude(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    """Plays the effects that wait for all the rolls."""
    battle, action = play.battle, use.action
    contests = open_contests(battle, use)
    if action.contest != "none" and contests:
        if action.contest == "average":
            won = contests[0].attack * len(contests) > sum(contest.defence for contest in contests)
        else:
            won = all(contest.wins >= (action.wins_needed or 1) for contest in contests)
        moment = moment_of(play, task.use, use.contests.index(contests[0]))
        frame = _frame(play, use, [contest.defender for contest in contests], moment)
        if not won:
            play.tell("failed", user, name=action.name)
        play.then(
            *(Apply(each, frame) for each in (numbers.effect_groups(battle, use) if won else [action.on_miss]))
        )
        if not won and battle.phase == "opening":
            play.then(Apply((NOTICED,), frame))
    elif action.wins_needed:
        for place, contest in enumerate(use.contests):
            moment = moment_of(play, task.use, place)
            if contest.wins >= action.wins_needed:
                _take_effect(play, use, [contest.defender], moment, contest.spared)
            elif not contest.dodged:
                offer_effects(play, action.on_miss, _frame(play, use, [contest.defender], moment))


# The target of a failed Sneak-Up either starts the battle or leaves without a roll (K4).
NOTICED = language.Choose(
    (language.Branch("Start the battle"), language.Branch("Leave", (language.Leave(to="self"),)))
)


def _aftermath(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    defended = [place for place, contest in enumerate(use.contests) if not contest.dodged]
    place = defended[0] if len(defended) == 1 else None
    only = None if place is None else play.battle.fighters[use.contests[place].defender]
    play.then(*triggered(play, "attacked", user, only, moment_of(play, task.use, place)))


def _counters(play: Play, task: Proceed, use: Use, user: Fighter) -> None:
    if "counter" in use.tags or use.action.countered == "never":
        return
    for place, contest in enumerate(use.contests):
        if contest.best_block:
            contest.attack, contest.defence = contest.best_block
            defender = play.battle.fighters[contest.defender]
            fires = triggered(play, "countering", defender, user, moment_of(play, task.use, place))
            # One counter skill at a time (K2). Basic Counter comes last, so any other takes its place.
            own = [(fire.frame.ref, fire.frame.status) for fire in fires if fire.frame.me == defender.id]
            play.then(*(f for f in fires if f.frame.me != defender.id or (f.frame.ref, f.frame.status) == own[0]))


_STAGES: dict[Stage, Callable[[Play, Proceed, Use, Fighter], None]] = {
    "declare": _declare,
    "act": _act,
    "aim": _aim,
    "face": _face,
    "swing": _swing,
    "swing_again": _swing_again,
    "defend": _defend,
    "settle": lambda play, task, use, user: rolling.offer_rerolls(play, task),
    "resolve": _resolve,
    "damage": _damage,
    "effects": _effects,
    "conclude": _conclude,
    "aftermath": _aftermath,
    "counters": _counters,
}


def proceed(play: Play, task: Proceed) -> None:
    use = play.battle.uses[task.use]
    _STAGES[task.stage](play, task, use, play.battle.fighters[use.user])
