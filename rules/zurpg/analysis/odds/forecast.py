"""Follows an action on one defender as far as its two pools, through the triggers that are sure to fire."""

from collections.abc import Collection, Iterator
from random import Random

from msgspec import structs

from rules.dice import QuickDice
from rules.odds import Roller
from rules.sums import Part, Sum
from rules.zurpg import language
from rules.zurpg.analysis.odds.roles import Role, results_read_by, role_of
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Contest, Fire, Use
from rules.zurpg.engine import attack_effects, numbers, rolling
from rules.zurpg.engine.evaluate import Context, amount_of, applies
from rules.zurpg.engine.hooks import triggered, watched_hooks, why_not_again
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.sources import kit, source_key, with_quirk
from rules.zurpg.engine.triggers import frame_if_met

_NEVER_ROLLED = Random(0)
_STEERING: tuple[Role, ...] = ("cancels", "adjusts", "upsets")


def _is_spent_by_use(trigger: language.Trigger) -> bool:
    return bool(trigger.limit) or any(isinstance(each, language.End) for each in trigger.effects)


class Forecast:
    """Predicts an action's rolls against one defender.

    It works on a shallow copy of the battle, and changes only its own `uses` and `moments`.
    """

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
        self.hooks = {*watched_hooks(battle), *kit(battle, self.user).triggers, *kit(battle, defender).triggers}

    def fired(
        self,
        hook: language.Hook,
        subject: Fighter,
        other: Fighter | None,
        moment: int | None,
        roles: Collection[Role],
    ) -> Iterator[tuple[Fire, Context]]:
        """Yields the triggers that are sure to be tried and have an effect in such a role.

        No `moment` means a new one.
        """
        if hook not in self.hooks:
            return
        for fire in triggered(self.play, hook, subject, other, self.moment() if moment is None else moment):
            trigger, frame = fire.trigger, fire.frame
            if frame.me in self.hidden or not any(role_of(each) in roles for each in trigger.effects):
                continue
            context = Context.of(self.battle, frame)
            cost = numbers.magic_cost(
                self.battle, context.me, amount_of(context, trigger.magic), ref=frame.ref, name=frame.name
            )
            source = source_key(self.battle, frame.name, frame.ref, frame.status)
            if cost > context.me.magic or why_not_again(self.battle, context.me, trigger.limit, source, fire.id):
                continue
            reads = results_read_by(trigger)
            if "margin" in reads:
                self.by_margin = True
            if "successes" in reads or ("margin" in reads and hook == "rolled_against"):
                self.left_out[frame.name] = None
            elif frame_if_met(context, fire):
                if trigger.optional:
                    self.left_out[frame.name] = None
                else:
                    yield fire, context

    def chance_to_go_on(
        self,
        hook: language.Hook,
        subject: Fighter,
        other: Fighter | None,
        moment: int | None = None,
        *,
        again: bool = False,
    ) -> float:
        """Makes the hook's adjustments, and returns the chance that nothing cancels. `again` marks a later hit."""
        chance = 1.0
        if hook not in self.hooks:
            return chance
        for fire, context in self.fired(hook, subject, other, moment, _STEERING):
            dice = fire.trigger.chance
            likely = len(set(dice.faces)) / dice.die if dice else 1.0
            for effect in () if again and _is_spent_by_use(fire.trigger) else fire.trigger.effects:
                if role_of(effect) not in _STEERING or not applies(context, effect):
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
