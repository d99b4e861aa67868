"""Estimates the rough numbers that the autopilot goes by, which are far quicker than the exact odds."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Literal

from rules.game import PARTY
from rules.odds import Roller, margins
from rules.zurpg.analysis.autopilot.defences import GUARDING, hearts_for_magic, strike_backs
from rules.zurpg.analysis.autopilot.tempers import LAST_CAUTIOUS_ROUND, LEANINGS
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.engine import numbers
from rules.zurpg.engine.sources import kit, unmodified_stat
from rules.zurpg.language.terms import ROLLED, Stat

_READ_ONCE: tuple[Stat, ...] = (*ROLLED, "attack_dice", "hearts")
EASY = 0.2  # the enemy's strength, as a share of one's own side's


class KnownNumbers:
    """Holds a fighter's numbers as the chooser takes them. Behind a veil, they are an ordinary foe's."""

    def __init__(self, battle: Battle, fighter: Fighter, is_hidden: bool) -> None:
        known = self.kit = kit(battle, fighter)
        self.bonuses, self.is_hidden = fighter.bonuses[:], is_hidden
        # A modifier's conditions may read anything, so its numbers hold for one choice only.
        self.lasts = known.modifiers.keys().isdisjoint(_READ_ONCE)
        if is_hidden:
            self.stats: dict[Stat, int] = dict.fromkeys(ROLLED, 18)
            self.attack_dice, self.defense_dice, self.armor, self.most = 0, 0, 1, 15
        else:
            self.stats = numbers.stats(battle, fighter, _READ_ONCE)
            self.attack_dice, self.most = self.stats.pop("attack_dice"), self.stats.pop("hearts")
            # The modifiers of these two depend on the blow, and are its `Guard`.
            self.defense_dice = unmodified_stat(battle, fighter, "defense_dice", known)
            self.armor = unmodified_stat(battle, fighter, "armor", known)
        self.threat = max(4, max(self.stats.values()) + self.attack_dice - 10)
        self.has_guard = not (is_hidden or known.modifiers.keys().isdisjoint(GUARDING))
        self.strike_backs = strike_backs(known, is_hidden)
        self.hearts_for_magic = hearts_for_magic(known) if "spent_magic" in known.triggers else 0.0
        self.blocks_effects = fighter.held("effect-block") is not None
        self.lost_to: dict[tuple[object, ...], float] = {}  # what `statuses` has worked out from these numbers
        self.blunted: dict[tuple[object, ...], tuple[int, int, float, int]] = {}  # and `weighing`, for each blow

    @cached_property
    def resists(self) -> set[str]:
        return set() if self.is_hidden else {key for each in self.kit.sources for key in each.abilities.resists}


class Outlook:
    """Holds what one fighter knows of the battle, for the length of one choice."""

    def __init__(self, battle: Battle, user: Fighter, hidden: Collection[str]) -> None:
        self.battle, self.user, self.hidden = battle, user, hidden
        standing = battle.standing
        self.friends = [each for each in standing if each.side == user.side]
        self.enemies = [each for each in standing if each.side != user.side]
        self._numbers: dict[str, KnownNumbers] = {}
        self.me = self.numbers_of(user)
        self.leaning = LEANINGS[battle.cast[user.id].temper]
        self.is_cautious = battle.round <= LAST_CAUTIOUS_ROUND

    def numbers_of(self, fighter: Fighter) -> KnownNumbers:
        if known := self._numbers.get(fighter.id):
            return known
        key = (fighter.id, fighter.id in self.hidden)
        known = self.battle.cache.get(key)
        if not known or known.bonuses != fighter.bonuses or known.kit is not kit(self.battle, fighter):
            known = KnownNumbers(self.battle, fighter, key[1])
            if known.lasts:
                self.battle.cache[key] = known
        self._numbers[fighter.id] = known
        return known

    def hearts(self, fighter: Fighter) -> int:
        return 15 if fighter.id in self.hidden else fighter.hearts

    def _strength(self, side: list[Fighter]) -> int:
        staying_power = threat = 0
        for fighter in side:
            its = self.numbers_of(fighter)
            staying_power += self.hearts(fighter) + 3 * its.armor
            threat += its.threat
        return staying_power * threat

    @cached_property
    def is_easy(self) -> bool:
        """Says whether the party will plainly win. Foes have no later battle to save anything for."""
        if self.user.side != PARTY or any(self.battle.cast[each.id].look.is_boss for each in self.enemies):
            return False
        return self._strength(self.enemies) < EASY * self._strength(self.friends)


@lru_cache(50_000)
def swing_odds(
    attack: int, defence: int, damage: int, a_margin: float, hearts: int, at_most: int
) -> tuple[float, float, float]:
    """Returns one roll's chance to hit, the Hearts that it can expect to take, and its chance to kill."""
    miss, *hits = margins(Roller(max(0, min(attack, 200))), Roller(max(0, min(defence, 200))))
    lost = kill = 0.0
    for margin, chance in enumerate(hits, 1):
        dealt = min(int(damage + a_margin * margin), at_most)
        if dealt >= hearts:
            kill += chance
        elif dealt > 0:
            lost += chance * dealt
    return 1 - miss, lost + kill * hearts, kill


def to_transfer(battle: Battle, giver: Fighter, taker: Fighter, what: Literal["hearts", "magic"]) -> int:
    """Returns how much to give an ally: what would leave the two level, as far as it has room.

    An enemy is given nothing.
    """
    if giver.side != taker.side:
        return 0
    mine, theirs = (giver.hearts, taker.hearts) if what == "hearts" else (giver.magic, taker.magic)
    return max(0, min((mine - theirs) // 2, numbers.stat(battle, taker, what) - theirs))
