"""Says how each temper bends the autopilot's choices."""

from dataclasses import dataclass

from rules.game import PARTY
from rules.tempers import Temper
from rules.zurpg.battle.state import Battle, Fighter

# After this round nobody holds back, saves an item or tries to flee, so that caution cannot stall a battle.
LAST_CAUTIOUS_ROUND = 10


@dataclass(frozen=True, slots=True)
class Leaning:
    is_reckless: bool = False  # it goes by damage, heeds no strike-back, and mends and covers nobody
    bullies: bool = False  # it goes for whoever has the fewest Hearts
    flees_at: float = 0  # this share of its Hearts
    care: float = 1  # what helping an ally is worth to it, as a multiple
    guards: bool = False  # it covers allies who are in no danger yet


LEANINGS: dict[Temper, Leaning] = {
    "": Leaning(),
    "brute": Leaning(is_reckless=True),
    "coward": Leaning(bullies=True, flees_at=1 / 3),
    "healer": Leaning(care=4),
    "guardian": Leaning(guards=True),
}


def may_flee(battle: Battle, fighter: Fighter) -> bool:
    """Says whether it is free to go. A recruit stays with its party, and a foe stays for a phase that names it."""
    has_a_part = battle.course is not None and fighter.id in battle.course.keys
    return fighter.side != PARTY and not has_a_part and battle.round <= LAST_CAUTIOUS_ROUND
