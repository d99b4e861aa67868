"""Estimates the rough numbers that the autopilot goes by, which are far quicker than the exact odds."""

from functools import lru_cache
from typing import Literal

from rules.odds import Roller, margins
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.engine import numbers
from rules.zurpg.engine.sources import kit
from rules.zurpg.language.terms import ROLLED, Stat

_OTHERS: tuple[Stat, ...] = ("attack_dice", "defense_dice", "armor", "hearts")


class KnownNumbers:
    """Holds a fighter's numbers as the chooser takes them. Behind a veil, they are an ordinary foe's."""

    __slots__ = ("armor", "attack_dice", "bonuses", "defense_dice", "kit", "lasts", "most", "stats", "threat")

    def __init__(self, battle: Battle, fighter: Fighter, is_hidden: bool) -> None:
        self.kit, self.bonuses = kit(battle, fighter), fighter.bonuses[:]
        # A modifier's conditions may read anything, so its numbers hold for one choice only.
        self.lasts = self.kit.modifiers.keys().isdisjoint((*ROLLED, *_OTHERS))
        stat = numbers.stat
        self.stats = {each: 18 if is_hidden else stat(battle, fighter, each) for each in ROLLED}
        self.attack_dice, self.defense_dice, self.armor, self.most = (
            (0, 0, 1, 15) if is_hidden else [stat(battle, fighter, each) for each in _OTHERS]
        )
        self.threat = max(4, max(self.stats.values()) + self.attack_dice - 10)


@lru_cache(50_000)
def swing_odds(attack: int, defence: int, damage: int, a_margin: float, hearts: int) -> tuple[float, float, float]:
    """Returns one roll's chance to hit, the Hearts that it can expect to take, and its chance to kill."""
    miss, *hits = margins(Roller(max(0, min(attack, 200))), Roller(max(0, min(defence, 200))))
    dealt = [(chance, max(0, int(damage + a_margin * margin))) for margin, chance in enumerate(hits, 1)]
    return 1 - miss, sum(c * min(d, hearts) for c, d in dealt), sum(c for c, d in dealt if d >= hearts)


def to_transfer(battle: Battle, giver: Fighter, taker: Fighter, what: Literal["hearts", "magic"]) -> int:
    """Returns how much to give an ally: what would leave the two level, as far as it has room.

    An enemy is given nothing.
    """
    if giver.side != taker.side:
        return 0
    mine, theirs = (giver.hearts, taker.hearts) if what == "hearts" else (giver.magic, taker.magic)
    return max(0, min((mine - theirs) // 2, numbers.stat(battle, taker, what) - theirs))
