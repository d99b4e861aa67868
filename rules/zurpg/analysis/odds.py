"""Exact odds of one attack. It walks the attack's own hooks, with every result of the dice at once.

What it cannot follow, such as a choice that is still to be made, it names in `leaves_out`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from math import prod
from random import Random

import msgspec
from msgspec import structs

from rules import odds
from rules.dice import QuickDice
from rules.odds import Odds, Roller
from rules.sums import Part, Sum
from rules.zurpg import language
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Contest, Fire, Moment, Proceed, Use
from rules.zurpg.engine import attack_effects, numbers, rolling, statuses
from rules.zurpg.engine.evaluate import Context, amount_of, applies
from rules.zurpg.engine.hooks import listeners, ready, watched, why_not_again
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.reach import landings
from rules.zurpg.engine.sources import kit, origin, with_quirk
from rules.zurpg.engine.triggers import narrowed
from rules.zurpg.language.effects import STEERING

_HURTS = (language.Damage, language.Siphon, language.Kill, language.Perform, language.FollowUp, language.Repeat)
_BY_MARGIN = ("margin", "amount", "damage_before_armor")
_MOST_SWINGS = 20
_NEVER_ROLLED = Random(0)
_Hooks = tuple[tuple[language.Hook, Fighter, Fighter | None], ...]


def _reads(thing: object, *quantities: str) -> bool:
    written = msgspec.json.encode(thing)
    return any(f'"of":"{each}"'.encode() in written for each in quantities)


def _is_spent_by_use(trigger: language.Trigger) -> bool:
    return bool(trigger.limit) or any(isinstance(each, language.End) for each in trigger.effects)


@lru_cache(4096)
def _plain_damages(
    margins: odds.Chances, least: Sum | None, grows: bool, lands: float, hearts: int
) -> dict[int, float]:
    """When the margin does nothing but add to the damage of a hit by 1."""
    found: dict[int, float] = defaultdict(float)
    for margin, chance in enumerate(margins[1:], 1):
        found[min(hearts, least.total_with((margin - 1) * grows)) if least else 0] += chance * lands
        found[0] += chance * (1 - lands)
    return found


class _Forecast:
    """Works on a shallow copy of the battle, and changes only its own `uses` and `moments`."""

    def __init__(self, battle: Battle, use: Use, defender: Fighter, hidden: Collection[str]) -> None:
        self.use = structs.replace(
            use, contests=[Contest(defender.id)], dice=use.dice[:], successes=use.successes[:]
        )
        self.battle = structs.replace(battle, uses=[self.use], moments=[])
        vars(self.battle).update(cache=battle.cache, kits=battle.kits)
        self.play, self.contest = Play(self.battle, QuickDice(_NEVER_ROLLED)), self.use.contests[0]
        self.user, self.defender, self.hidden = battle.fighters[use.user], defender, hidden
        self.is_spread = len(use.targets) > 1
        self.left_out: dict[str, None] = {}
        self.by_margin = False
        # Most hooks have no trigger on them, and need no more thought.
        self.hooks = {*watched(battle), *kit(battle, self.user).triggers, *kit(battle, defender).triggers}

    def fired(
        self,
        hook: language.Hook,
        subject: Fighter,
        other: Fighter | None,
        moment: int | None,
        kinds: tuple[type, ...],
    ) -> Iterator[tuple[Fire, Context]]:
        """The triggers that are sure to be tried, and have such effects. With no `moment`, at a new one."""
        if hook not in self.hooks:
            return
        for fire in ready(self.play, hook, subject, other, self.moment() if moment is None else moment):
            trigger, frame = fire.trigger, fire.frame
            if frame.me in self.hidden or not any(isinstance(each, kinds) for each in trigger.effects):
                continue
            context = Context.of(self.battle, frame)
            cost = numbers.magic_cost(
                self.battle, context.me, amount_of(context, trigger.magic), ref=frame.ref, name=frame.name
            )
            source = origin(self.battle, frame.name, frame.ref, frame.status)
            if cost > context.me.magic or why_not_again(self.battle, context.me, trigger.limit, source, fire.id):
                continue
            by_margin = _reads(trigger, *_BY_MARGIN)
            self.by_margin |= by_margin
            if _reads(trigger, "successes") or (by_margin and hook == "rolled_against"):
                self.left_out[frame.name] = None
            elif narrowed(context, fire):
                if trigger.optional:
                    self.left_out[frame.name] = None
                else:
                    yield fire, context

    def goes_on(
        self,
        hook: language.Hook,
        subject: Fighter,
        other: Fighter | None,
        moment: int | None = None,
        *,
        again: bool = False,
    ) -> float:
        """Makes the hook's adjustments, and returns the chance that nothing cancels. `again`: for a later hit."""
        chance = 1.0
        if hook not in self.hooks:
            return chance
        for fire, context in self.fired(hook, subject, other, moment, STEERING):
            dice = fire.trigger.chance
            likely = len(set(dice.faces)) / dice.die if dice else 1.0
            for effect in () if again and _is_spent_by_use(fire.trigger) else fire.trigger.effects:
                if not isinstance(effect, STEERING) or not applies(context, effect):
                    continue
                if isinstance(effect, language.Cancel):
                    chance *= 1 - likely
                elif isinstance(effect, language.Adjust) and not dice:
                    attack_effects.adjust(context, fire.frame, effect)
                else:
                    self.left_out[fire.frame.name] = None
        return chance

    def moment(self) -> int:
        return rolling.moment_of(self.play, 0, 0)

    def _roller(self, me: Fighter, other: Fighter | None, size: Sum, extra: list[Part]) -> Roller:
        context = numbers.roll_context(self.battle, self.use, rolling.swing_of(self.use), me, other)
        more, factors, caps = numbers.changes(context, "successes")
        self.left_out |= dict.fromkeys([*(each.source for each in factors), *(each.source for each in caps)])
        is_worse = (
            me is self.defender and "contest" not in self.use.tags and with_quirk(self.battle, me, "worse_defence")
        )
        return Roller(size.total, sum(part.amount for part in (*extra, *more)), bool(is_worse))

    def rollers(self) -> tuple[Roller, Roller]:
        battle, use, attack = self.battle, self.use, rolling.swing_of(self.use)
        only = None if self.is_spread else self.defender
        attacking = self._roller(self.user, only, numbers.attack_pool(battle, use, attack, only), use.successes)
        defending = numbers.defence_pool(battle, use, attack, self.contest)
        return attacking, self._roller(self.defender, self.user, defending, self.contest.successes)

    def _hit_by(self, margin: int, again: bool) -> tuple[Sum | None, float]:
        """Its damage, and the chance that the damage is not cancelled."""
        battle, user, defender = self.battle, self.user, self.defender
        self.contest.attack, self.contest.defence = margin, 0
        hit = battle.moments[index := self.moment()]
        hit.damage = numbers.blow(battle, self.use, rolling.swing_of(self.use), self.contest)
        self.goes_on("hitting", user, defender, index, again=again)
        self.goes_on("being_hit", defender, user, index, again=again)
        after: _Hooks = (
            ("hitting", user, defender),
            ("being_hit", defender, user),
            ("hit", user, defender),
            ("was_hit", defender, user),
        )
        for hook, subject, other in after:
            for fire, _ in self.fired(hook, subject, other, index, _HURTS):
                if self._hurts(fire):
                    self.left_out[fire.frame.name] = None
        if not hit.damage:
            return None, 0
        hit.before_armor = hit.damage.total
        hit.damage = numbers.as_taken(
            battle, defender, user, hit, hit.damage.plus(hit.guard, hit.guard_factors, hit.guard_caps)
        )
        hit.amount = hit.damage.total
        hit.tags += ("lethal",) * (hit.amount >= defender.hearts)
        lands = self.goes_on("taking_damage", defender, user, index, again=again) if hit.amount else 1.0
        return hit.damage, lands

    def _hurts(self, fire: Fire) -> list[language.Effect]:
        return [
            each
            for each in fire.trigger.effects
            if isinstance(each, _HURTS)
            and any(to is self.defender for _, to in landings(self.battle, fire.frame, each))
        ]

    def damages(self, margins: odds.Chances, again: bool) -> dict[int, float]:
        """The chance of a hit for each amount."""
        first, lands = self._hit_by(1, again)
        mine, theirs = (kit(self.battle, each).modifiers for each in (self.user, self.defender))
        sourced = [*mine.get("damage", ()), *theirs.get("damage_taken", ()), *theirs.get("armor", ())]
        modifiers = [modifier for _, modifier in sourced]
        self.left_out |= dict.fromkeys(
            source.name for source, modifier in sourced if _reads(modifier, "successes")
        )
        is_plain = not (
            self.by_margin
            or _reads(modifiers, *_BY_MARGIN)
            or listeners(self.battle, "taking_damage", self.defender)
        )
        if is_plain:
            grows = rolling.swing_of(self.use).grows_with_margin
            return _plain_damages(margins, first, grows, lands, self.defender.hearts)
        found: dict[int, float] = defaultdict(float)
        for margin, chance in enumerate(margins[1:], 1):
            damage, lands = self._hit_by(margin, again)
            found[damage.total if damage else 0] += chance * lands
            found[0] += chance * (1 - lands)
        return found

    def besides(self) -> int:
        """Neutral Damage that comes after the attack, hit or miss."""
        total, only = 0, None if self.is_spread else self.defender
        after: _Hooks = (("defended", self.defender, self.user), ("attacked", self.user, only))
        for hook, subject, other in after:
            for fire, context in self.fired(hook, subject, other, None, _HURTS):
                for effect in self._hurts(fire):
                    if (
                        isinstance(effect, language.Damage)
                        and isinstance(effect.amount, int)
                        and not fire.trigger.chance
                    ):
                        harm, tags = Sum.of([Part(effect.amount, "")]), ("effect", *["neutral"] * effect.neutral)
                        total += numbers.as_taken(self.battle, self.defender, context.me, Moment(tags), harm).total
                    else:
                        self.left_out[fire.frame.name] = None
        return total

    def lost(self, damages: Collection[int]) -> dict[int, int]:
        """The Hearts that each amount takes."""
        defender, battle = self.defender, self.battle
        if with_quirk(battle, defender, "cannot_die"):
            return {damage: min(damage, defender.hearts - 1) for damage in damages}
        lost = {damage: min(damage, defender.hearts) for damage in damages}
        for owner, source, _, trigger in listeners(battle, "lost_hearts", defender):
            if owner is defender and any(
                isinstance(each, language.Kill) and each.to == "self" for each in trigger.effects
            ):
                for damage in damages:
                    hurt = structs.replace(defender, hearts=defender.hearts - damage)
                    if 0 < damage < defender.hearts and applies(Context(battle, hurt, ref=source.ref), trigger):
                        lost[damage] = defender.hearts
        return lost

    def note_choices(self) -> None:
        sides = [each for each in (self.user, self.defender) if each.id not in self.hidden]
        rerolls = (
            each
            for side in sides
            for each in listeners(self.battle, "losing", side)
            if each[0].id not in self.hidden
        )
        if any(side.reroll_points or side.temporary_points for side in sides) or next(rerolls, None):
            self.left_out["rerolls"] = None

    def attack(self) -> Odds:
        user, defender, only = self.user, self.defender, None if self.is_spread else self.defender
        self.note_choices()
        first: _Hooks = (("declaring", user, only), ("acting", user, only), ("targeted", defender, user))
        early: _Hooks = (("attacking", user, only), ("rolled_against", defender, user), ("missed", user, defender))
        for hook, subject, other in (*first, *early, ("blocked", defender, user)):
            for fire, _ in self.fired(hook, subject, other, None, _HURTS):
                if self._hurts(fire):
                    self.left_out[fire.frame.name] = None
        happens = prod(self.goes_on(*each) for each in first)
        self.goes_on("attacking", user, only)
        happens *= self.goes_on("rolled_against", defender, user)
        # By the damage so far, and whether anything has hit.
        outcomes: dict[tuple[int, bool], float] = {(0, False): 1.0}
        for swing in range(min(len(self.use.action.rolls), _MOST_SWINGS)):
            self.use.swing = swing
            margins = odds.margins(*self.rollers())
            hits = {again: self.damages(margins, again) for again in {has_hit for _, has_hit in outcomes}}
            before, outcomes = outcomes, defaultdict(float)
            for (damage, has_hit), chance in before.items():
                outcomes[damage, has_hit] += chance * margins[0]
                for amount, likely in hits[has_hit].items():
                    outcomes[min(damage + amount, defender.hearts), True] += chance * likely
            self.contest.against = None
        own = [each for group in numbers.effect_groups(self.battle, self.use) for each in group]
        if any(isinstance(each, _HURTS) and each.to != "self" for each in (*own, *self.use.action.on_miss)):
            self.left_out["its own effects"] = None
        besides = self.besides()
        taken = self.lost({damage + besides for damage, _ in outcomes})
        losses = [
            (taken[damage + besides], has_hit, happens * chance) for (damage, has_hit), chance in outcomes.items()
        ]
        return Odds(
            sum(chance for _, has_hit, chance in losses if has_hit),
            sum(lost * chance for lost, _, chance in losses),
            sum(chance for lost, _, chance in losses if lost >= defender.hearts),
            tuple(self.left_out),
        )


def attack_odds(battle: Battle, use: Use, target: Fighter, hidden: Collection[str]) -> Odds | None:
    """Against whoever takes the attack, who may be covering the target. None if that needs a hidden number."""
    defender = statuses.coverers(battle, target)[-1]
    if defender.id in hidden or use.user in hidden:
        return None
    return _Forecast(battle, use, defender, hidden).attack()


def contest_chance(battle: Battle, use: Use, hidden: Collection[str]) -> float | None:
    """K3, K4, K9: one roll against everyone's, or the best of several against one."""
    forecasts = [_Forecast(battle, use, battle.fighters[id], hidden) for id in use.targets]
    if use.action.contest != "all" or not forecasts or {use.user, *use.targets} & set(hidden):
        return None
    if len(use.action.rolls) > 1:
        first, swings = forecasts[0], []
        for swing in range(len(use.action.rolls)):
            first.use.swing = swing
            swings.append(odds.wins(*first.rollers()))
        return None if forecasts[1:] else odds.at_least(swings, use.action.wins_needed or 1)
    pairs = [(pair := each.rollers(), odds.wins(*pair)) for each in forecasts]
    return sum(
        chance
        * prod(odds.below(other, mine) + odds.exactly(other, mine) * rolloff for (_, other), rolloff in pairs)
        for mine, chance in enumerate(odds.results(pairs[0][0][0]))
    )


def reroll_chance(battle: Battle, hidden: Collection[str]) -> float | None:
    """That the reroll on offer wins the roll, if nobody answers it with another."""
    task = battle.agenda[-1]
    where = battle.moments[task.frame.moment or 0] if isinstance(task, Fire) else task
    if not isinstance(where, Moment | Proceed) or where.use is None or where.contest is None:
        return None
    use = battle.uses[where.use]
    contest = use.contests[where.contest]
    if {use.user, contest.defender} & set(hidden) or use.carried is not None:
        return None
    forecast = _Forecast(battle, use, battle.fighters[contest.defender], hidden)
    forecast.contest = structs.replace(contest)
    attack, defence = forecast.rollers()
    rolloff = odds.wins(attack, defence)
    if rolling.loser_of(use, contest) == use.user:
        return odds.beats(attack, contest.defence, rolloff)
    return odds.beats(defence, contest.attack, 1 - rolloff)
