"""Guesses what things are worth to the autopilot, in points of damage. Of a veiled foe it assumes the usual."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from rules.odds import Odds
from rules.skirmish.analysis.odds import odds_of
from rules.skirmish.battle.state import Battle, Effort, Fighter, Strike
from rules.skirmish.content.entries import Item, Status
from rules.skirmish.engine import attacks, limits
from rules.skirmish.sheets.sheet import BASE_MOVE, BASE_POOL, POOLS, Known

LONGEST_VIEW = 3  # turns
_MEAN_DIE = (attacks.SIDES + 1) / 2


class Might(NamedTuple):
    """Holds what a fighter can do in a turn: its mean damage to each pool, its longest range and its move."""

    sp: float
    wp: float
    range: int
    pace: int

    @property
    def punch(self) -> float:
        return max(self.sp, self.wp)


_USUAL = Might(9.5, 9.5, 1, BASE_MOVE + 1)


def _mean_damage(known: Known) -> float:
    return _MEAN_DIE + attacks.A_RANK * known.power


class Worth:
    """Weighs a battle as one fighter sees it."""

    def __init__(self, battle: Battle, me: Fighter) -> None:
        self.battle, self.me, active = battle, me, battle.active
        self.enemies = [each for each in active if each.side != me.side]
        self.allies = [each for each in active if each.side == me.side]  # itself among them
        self._mights: dict[str, Might] = {}

    def is_hidden(self, fighter: Fighter) -> bool:
        return fighter.id in self.battle.veiled and fighter.side != self.me.side

    def left(self, fighter: Fighter, pool: str) -> int:
        return BASE_POOL if self.is_hidden(fighter) else int(getattr(fighter, pool))

    def share(self, ally: Fighter) -> float:
        sheet = self.battle.cast[ally.id]
        return min(ally.sp / sheet.most("sp"), ally.wp / sheet.most("wp"))

    def might(self, fighter: Fighter) -> Might:
        if fighter.id not in self._mights:
            self._mights[fighter.id] = self._might_without(fighter, ())
        return self._mights[fighter.id]

    def _might_without(self, fighter: Fighter, barred: Collection[str]) -> Might:
        if self.is_hidden(fighter):
            return _USUAL._replace(sp=0, wp=0) if "attack" in barred else _USUAL
        battle, hits, squares = self.battle, dict.fromkeys(POOLS, 0.0), 1
        for known in () if "attack" in barred else battle.cast[fighter.id].traits:
            trait = known.trait
            if known.rank and trait.type not in barred and trait.range not in barred:
                pool = attacks.pool_hit_by(trait)
                hits[pool] = max(hits[pool], _mean_damage(known))
                squares = max(squares, limits.squares_of(battle, fighter, known, trait.range))
        return Might(hits["sp"], hits["wp"], squares, limits.pace(battle, fighter))

    def _threat(self, at: list[Fighter], by: list[Fighter]) -> dict[str, float]:
        mights, among = list(map(self.might, by)), max(1, len(at))
        return {"sp": sum(each.sp for each in mights) / among, "wp": sum(each.wp for each in mights) / among}

    @cached_property
    def _threats(self) -> tuple[dict[str, float], dict[str, float]]:
        return self._threat(self.enemies, self.allies), self._threat(self.allies, self.enemies)

    def threat_to(self, fighter: Fighter) -> dict[str, float]:
        """Returns the damage that each of its pools can expect in a round."""
        return self._threats[fighter.side == self.me.side]

    def _rounds_left(self, fighter: Fighter, sp: int = 0, wp: int = 0) -> float:
        """Returns how long it would last, if it first lost so much."""
        threat, left = self.threat_to(fighter), self.left
        by_sp = (left(fighter, "sp") - sp) / max(threat["sp"], 0.5)
        return min(by_sp, (left(fighter, "wp") - wp) / max(threat["wp"], 0.5))

    @cached_property
    def _to_the_end(self) -> float:
        return sum(map(self._rounds_left, self.enemies)) / max(1, len(self.enemies))

    def _a_turn_of(self, status: Status, bearer: Fighter) -> float:
        might, threat = self.might(bearer), self.threat_to(bearer)
        punch, worst, is_melee = might.punch, max(*threat.values(), 1), might.range == 1
        good = punch * min(max(status.dealt, -50), 100) / 100 + status.edge * bool(punch)
        good -= worst * min(max(status.taken, -50), 100) / 100
        good += status.move * (0.4 if is_melee else 0.2) + status.reach * (0 if is_melee else 0.2)
        for pool, amount in (("sp", status.sp_a_turn), ("wp", status.wp_a_turn)):
            is_wasted = amount > 0 and self.left(bearer, pool) + amount > self._most(bearer, pool)
            good += amount * max(0.2, threat[pool] / worst) * (0.3 if is_wasted else 1)
        if status.prevents:
            good -= punch - self._might_without(bearer, status.prevents).punch + 0.3 * len(status.prevents)
        if "move" in status.prevents or status.forces == "flee":
            good -= 0.3 * punch if is_melee else 1
        return good - bool(status.forces)

    def _most(self, fighter: Fighter, pool: str) -> int:
        return BASE_POOL if self.is_hidden(fighter) else self.battle.cast[fighter.id].most(pool)

    def of_status(self, status: Status, bearer: Fighter, turns: int) -> float:
        """Returns the good that so many turns of it do its bearer, which is below 0 if it harms."""
        lasts = min(turns, LONGEST_VIEW, max(1, min(self._to_the_end, self._rounds_left(bearer)) - 1))
        return self._a_turn_of(status, bearer) * lasts

    def of_giving(self, status: Status | None, to: Fighter) -> float:
        """Returns the good that it does this side. A status does not stack (S19), so only new turns count."""
        held = status and to.held_like(status)
        if not status or (turns := status.turns - (held.turns if held else 0)) <= 0:
            return 0
        return self.of_status(status, to, turns) * (1 if to.side == self.me.side else -1)

    def of_cleansing(self, ally: Fighter) -> float:
        return -sum(self.of_status(held.status, ally, held.turns) for held in ally.conditions)

    def of_healing(self, item: Item, ally: Fighter) -> float:
        """Returns little, unless a blow or two would empty the pool."""
        good = 0.0
        for pool in POOLS:
            left, blow = getattr(ally, pool), max((getattr(self.might(e), pool) for e in self.enemies), default=0)
            healed = min(getattr(item, pool), self._most(ally, pool) - left)
            good += healed * (1.3 if left <= 1.3 * blow else 0.6 if 2 * left <= self._most(ally, pool) else 0.2)
        return good

    def odds(self, known: Known, target: Fighter) -> Odds:
        if self.is_hidden(target):
            return Odds(1, _mean_damage(known), 0)
        return odds_of(self.battle, Strike(self.me.id, target.id, known.trait, known.power, 0))

    def of_attack(self, known: Known, target: Fighter) -> float:
        """Counts damage for more where it soon silences a hard hitter."""
        odds, punch = self.odds(known, target), self.might(target).punch
        left = self.left(target, attacks.pool_hit_by(known.trait))
        effect = self.of_giving(known.trait.inflicts, target) * (odds.hit - odds.kill)
        return odds.damage * (0.7 + (6 + punch / 2) / (left + 5)) + (4 + punch) * odds.kill + 0.6 * effect

    def price(self, effort: Effort) -> float:
        """Returns what Extra Effort costs: the fighting that it cuts short, and wounds to carry on."""
        me = self.me
        pool, cost = limits.cost_of(self.battle, me, effort)
        sooner = self._rounds_left(me) - self._rounds_left(me, **{pool: cost})
        spent = 1 - (self.left(me, pool) - cost) / self._most(me, pool)
        return max(min(sooner * self.might(me).punch, 1.2 * cost), cost * (0.25 + spent if spent < 0.75 else 2))
