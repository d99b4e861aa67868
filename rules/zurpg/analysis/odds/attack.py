"""Works out the chance that an attack hits and kills, and the damage that it can expect to do.

What it cannot follow, such as a choice that is still to be made, it names in `leaves_out`.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from math import prod

from msgspec import structs

from rules import odds
from rules.odds import Odds
from rules.sums import Part, Sum
from rules.zurpg import language
from rules.zurpg.analysis.odds.forecast import Forecast
from rules.zurpg.analysis.odds.roles import results_read_by, role_of
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Fire, Moment, Use
from rules.zurpg.engine import numbers, rolling, statuses
from rules.zurpg.engine.evaluate import Context, applies
from rules.zurpg.engine.hooks import listeners
from rules.zurpg.engine.reach import recipients_of
from rules.zurpg.engine.sources import kit, with_quirk

_MOST_SWINGS = 20
_Hooks = tuple[tuple[language.Hook, Fighter, Fighter | None], ...]


@lru_cache(4096)
def _plain_damages(
    margins: odds.Chances, least: Sum | None, grows: bool, lands: float, hearts: int
) -> dict[int, float]:
    """Finds the chance of each amount quickly, when the margin does nothing but add to the damage."""
    found: dict[int, float] = defaultdict(float)
    for margin, chance in enumerate(margins[1:], 1):
        found[min(hearts, least.total_with(margin - 1 if grows else 0)) if least else 0] += chance * lands
        found[0] += chance * (1 - lands)
    return found


class _AttackForecast(Forecast):
    """Forecasts an attack from its pools of dice on to its damage."""

    def _hit_by(self, margin: int, again: bool) -> tuple[Sum | None, float]:
        """Returns the damage of a hit by that margin, and the chance that the damage is not cancelled."""
        battle, user, defender = self.battle, self.user, self.defender
        self.contest.attack, self.contest.defence = margin, 0
        hit = battle.moments[index := self.moment()]
        hit.damage = numbers.hit_damage(battle, self.use, rolling.swing_of(self.use), self.contest)
        self.chance_to_go_on("hitting", user, defender, index, again=again)
        self.chance_to_go_on("being_hit", defender, user, index, again=again)
        after: _Hooks = (
            ("hitting", user, defender),
            ("being_hit", defender, user),
            ("hit", user, defender),
            ("was_hit", defender, user),
        )
        for hook, subject, other in after:
            for fire, _ in self.fired(hook, subject, other, index, ["hurts"]):
                if self._hurts(fire):
                    self.left_out[fire.frame.name] = None
        if not hit.damage:
            return None, 0
        hit.before_armor = hit.damage.total
        hit.damage = numbers.damage_as_taken(
            battle, defender, user, hit, hit.damage.plus(hit.guard, hit.guard_factors, hit.guard_caps)
        )
        hit.amount = hit.damage.total
        if hit.amount >= defender.hearts:
            hit.tags += ("lethal",)
        lands = self.chance_to_go_on("taking_damage", defender, user, index, again=again) if hit.amount else 1.0
        return hit.damage, lands

    def _hurts(self, fire: Fire) -> list[language.Effect]:
        return [
            each
            for each in fire.trigger.effects
            if role_of(each) == "hurts"
            and any(to is self.defender for _, to in recipients_of(self.battle, fire.frame, each))
        ]

    def damages(self, margins: odds.Chances, again: bool) -> dict[int, float]:
        """Returns the chance of a hit for each amount."""
        first, lands = self._hit_by(1, again)
        mine, theirs = (kit(self.battle, each).modifiers for each in (self.user, self.defender))
        sourced = [*mine.get("damage", ()), *theirs.get("damage_taken", ()), *theirs.get("armor", ())]
        self.left_out |= dict.fromkeys(
            source.name for source, modifier in sourced if "successes" in results_read_by(modifier)
        )
        is_plain = not (
            self.by_margin
            or any("margin" in results_read_by(modifier) for _, modifier in sourced)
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

    def damage_afterwards(self) -> int:
        """Adds up the Neutral Damage that comes after the attack, hit or miss."""
        total, only = 0, None if self.is_spread else self.defender
        after: _Hooks = (("defended", self.defender, self.user), ("attacked", self.user, only))
        for hook, subject, other in after:
            for fire, context in self.fired(hook, subject, other, None, ["hurts"]):
                for effect in self._hurts(fire):
                    if (
                        isinstance(effect, language.Damage)
                        and isinstance(effect.amount, int)
                        and not fire.trigger.chance
                    ):
                        harm = Sum.of([Part(effect.amount, "")])
                        tags = ("effect", "neutral") if effect.neutral else ("effect",)
                        total += numbers.damage_as_taken(
                            self.battle, self.defender, context.me, Moment(tags), harm
                        ).total
                    else:
                        self.left_out[fire.frame.name] = None
        return total

    def hearts_lost(self, damages: Collection[int]) -> dict[int, int]:
        """Returns the Hearts that each amount takes."""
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
            for fire, _ in self.fired(hook, subject, other, None, ["hurts"]):
                if self._hurts(fire):
                    self.left_out[fire.frame.name] = None
        happens = prod(self.chance_to_go_on(*each) for each in first)
        self.chance_to_go_on("attacking", user, only)
        happens *= self.chance_to_go_on("rolled_against", defender, user)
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
        if any(role_of(each) == "hurts" and each.to != "self" for each in (*own, *self.use.action.on_miss)):
            self.left_out["its own effects"] = None
        besides = self.damage_afterwards()
        taken = self.hearts_lost({damage + besides for damage, _ in outcomes})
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
    """Returns the odds against whoever takes the attack, who may be covering, or None if a number is hidden."""
    defender = statuses.coverers(battle, target)[-1]
    if defender.id in hidden or use.user in hidden:
        return None
    return _AttackForecast(battle, use, defender, hidden).attack()
