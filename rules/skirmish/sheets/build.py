"""Counts and checks the Advancement Points that a build spends (S1, S5, S6)."""

from collections.abc import Mapping

from rules.record import Record
from rules.sums import Budget, Part

MOST_FROM_WEAKNESSES = 5
STARTING_ITEMS = 2  # Ruling: there is no money, so a new character picks some.


class Ranks(Record):
    rank: int = 0
    with_drawback: bool = False


class Build(Record):
    """Holds a character's stats by name, and its Traits by any id, since two may share a name."""

    stats: dict[str, int]
    traits: dict[str, Ranks] = {}
    weaknesses: int = 0
    names: dict[str, str] = {}  # of the Traits

    def name_of(self, key: str) -> str:
        return self.names.get(key, key)


def cost(rank: int) -> int:
    return rank * (rank + 1) // 2


def budget(build: Build, earned: int) -> Budget:
    """Counts the AP that are spent. `earned` includes those that it started with."""
    stats = (Part(cost(rank), stat) for stat, rank in build.stats.items())
    traits = Part(sum(cost(each.rank) for each in build.traits.values()), "traits")
    return Budget(earned + min(build.weaknesses, MOST_FROM_WEAKNESSES), (*stats, traits), "AP")


def faults(build: Build, earned: int) -> list[str]:
    left = budget(build, earned).left
    found = [f"That is {-left} AP too many."] if left < 0 else []
    bare = (build.name_of(key) for key, each in build.traits.items() if each.with_drawback and not each.rank)
    return found + [f"Put a rank into {name} to take its Drawback." for name in bare]


def faults_of_advancing(before: Build, after: Build) -> list[str]:
    """Returns a sentence for each choice taken back: once a character has played, AP stay spent."""
    old: Mapping[str, Ranks] = {
        stat.capitalize(): Ranks(rank) for stat, rank in before.stats.items()
    } | before.traits
    new: Mapping[str, Ranks] = {
        stat.capitalize(): Ranks(rank) for stat, rank in after.stats.items()
    } | after.traits
    found = []
    for key, was in old.items():
        name, now = before.name_of(key), new.get(key, Ranks())
        if now.rank < was.rank:
            found.append(f"{name} is rank {was.rank}, and a rank cannot be taken back.")
        elif now.with_drawback != was.with_drawback and now.rank == was.rank:
            found.append(f"The Drawback of {name} is taken or dropped only when you put a rank into it.")
    return found
