"""Works out an attack's exact odds.

They count only Weaknesses that have been struck, and no Extra Effort that is still to be chosen.
"""

from collections.abc import Iterable

from rules.odds import Odds
from rules.skirmish.battle.state import Battle, Strike
from rules.skirmish.engine import attacks

FACES = range(1, attacks.SIDES + 1)
LEFT_OUT = ("Extra Effort", "Weaknesses not yet struck")


def odds_of(battle: Battle, strike: Strike, first: Iterable[int] = FACES) -> Odds:
    """Works out an attack's odds. `first` holds the faces that its first die may show."""
    target, faces = battle.fighters[strike.at], list(first)
    known = (each for each in battle.cast[target.id].weaknesses if target.has_shown(each))
    twice = any(each.is_struck_by(strike.trait) for each in known)
    left, avoided = (
        getattr(target, attacks.pool_hit_by(strike.trait)),
        attacks.avoids_up_to(battle, strike.trait, target),
    )
    base = attacks.damage_of(battle, strike, [0, 0] if twice else [0])
    seconds = FACES if twice else range(1)
    dealt = [base.total_with(face + second) for face in faces if face > avoided for second in seconds]
    ways = len(faces) * len(seconds)
    return Odds(
        len(dealt) / ways,
        sum(min(each, left) for each in dealt) / ways,
        sum(each >= left for each in dealt) / ways,
        LEFT_OUT,
    )


def is_sure_to_defeat(battle: Battle, strike: Strike) -> bool:
    """Says whether the die as it lies is known to defeat the target. Of a veiled one, nothing is known."""
    return strike.at not in battle.veiled and odds_of(battle, strike, [strike.die]).kill == 1
