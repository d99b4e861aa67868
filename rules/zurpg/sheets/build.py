"""Counts and checks what Stat Points buy (C1-C3)."""

from msgspec import Struct

from rules.sums import Budget, Part
from rules.words import counted, label
from rules.zurpg.language.terms import BOUGHT, Affinity, Bought

STAT_POINTS = 74  # 75, less the one that is already in Hearts (C1)
AFFINITY_COST = 3
BLANK: dict[Bought, int] = {"power": 0, "courage": 0, "wisdom": 0, "hearts": 1, "magic": 0}


class Build(Struct, frozen=True, forbid_unknown_fields=True):
    stats: dict[Bought, int]
    affinities: tuple[Affinity, ...] = ()
    passives: int = 0  # the points in them (C6)


def budget(build: Build, awarded: int = 0) -> Budget:
    stats = [Part(build.stats[stat] - BLANK[stat], stat) for stat in BOUGHT]
    rest = Part(AFFINITY_COST * len(build.affinities), "affinities"), Part(build.passives, "passives")
    return Budget(STAT_POINTS + awarded, (*stats, *rest))


def faults(build: Build, *, awarded: int = 0, blessed: bool = False) -> dict[str, str]:
    """Says what is wrong with a build, by the stat at fault, or "affinities" or "points"."""
    found: dict[str, str] = {
        stat: f"{label(stat)} cannot be below {BLANK[stat]}." for stat in BOUGHT if build.stats[stat] < BLANK[stat]
    }
    if "spirit" in build.affinities and not blessed:
        found["affinities"] = "Spirit needs the blessing of a mythical spirit, which a DM records."
    points = budget(build, awarded)
    if points.left < 0:
        found["points"] = (
            f"That is {counted(-points.left, 'Stat Point')} too many: "
            f"it takes {points.used} and you have {points.points}."
        )
    return found


def faults_during_quest(before: Build, after: Build) -> dict[str, str]:
    """Finds the faults of a rebuild in a quest, where only unspent points may go into the five stats (C2, C3)."""
    found: dict[str, str] = {
        stat: f"{label(stat)} cannot go below {before.stats[stat]} during a quest."
        for stat in BOUGHT
        if after.stats[stat] < before.stats[stat]
    }
    if set(after.affinities) != set(before.affinities):
        found["affinities"] = "Affinities cannot change during a quest."
    return found
