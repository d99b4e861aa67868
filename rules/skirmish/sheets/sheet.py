"""Works out a fighter's numbers (S2-S6, S9)."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from rules.game import Json
from rules.looks import Look
from rules.record import Record
from rules.skirmish.content.entries import STATS, Enemy, Item, Modifiers, Stat, Trait, Weakness
from rules.tempers import Temper

POOLS = ("sp", "wp")
BASE_POOL, POOL_A_RANK = 30, 10
BASE_MOVE = 5
SQUARES_A_RANK = 2


class Known(Record):
    id: str
    trait: Trait
    rank: int
    with_drawback: bool = False
    under: tuple[Modifiers, ...] = ()  # for its card alone: the Drawbacks, Boons and Conditions of its bearer
    look: Look | None = None  # if a DM has picked one for the entry

    @property
    def power(self) -> int:
        """Returns the rank at which the Trait works.

        A Drawback counts as a rank, though not toward leaving rank 0 (S5).
        """
        return self.rank + 1 if self.rank and self.with_drawback else self.rank


class Carried(Record):
    id: str
    item: Item
    look: Look | None = None  # if a DM has picked one for the entry


class Secret(Record):
    id: str
    name: str
    revealed: bool = False
    trait: str = ""  # as in `Weakness`

    def is_struck_by(self, trait: Trait) -> bool:
        return Weakness(self.name, self.trait).is_struck_by(trait)


def ranged_squares(power: int, under: Iterable[Modifiers]) -> int:
    """Returns how far a Ranged Trait reaches (S9). Ruling: no Condition brings that below 1."""
    return max(1, SQUARES_A_RANK * power + sum(each.reach for each in under))


class Sheet(Record):
    name: str
    stats: dict[Stat, int]
    traits: tuple[Known, ...] = ()
    items: tuple[Carried, ...] = ()
    weaknesses: tuple[Secret, ...] = ()
    given_pools: dict[str, int] = {}
    kin: str = ""  # an enemy's kind; blank for a player's character
    worth: int = 0
    waiting: tuple[str, ...] = ()  # the names of Traits that no DM has yet approved
    look: Look = Look()
    temper: Temper = ""

    @property
    def speed(self) -> int:
        return self.stats.get("speed", 0)

    def move_under(self, modifiers: Sequence[Modifiers]) -> int:
        if any("move" in each.prevents for each in modifiers):
            return 0
        return max(0, BASE_MOVE + self.speed + sum(each.move for each in modifiers))

    @property
    def move(self) -> int:
        return self.move_under(self.drawbacks)

    def traits_under(self, modifiers: Sequence[Modifiers]) -> tuple[Known, ...]:
        return tuple(structs.replace(known, under=tuple(modifiers)) for known in self.traits)

    @property
    def traits_as_played(self) -> tuple[Known, ...]:
        return self.traits_under(self.drawbacks)

    def most(self, pool: str) -> int:
        rank = self.stats.get("stamina" if pool == "sp" else "willpower", 0)
        return self.given_pools.get(pool, BASE_POOL + POOL_A_RANK * rank)

    def current(self, pool: str, condition: Json) -> int:
        """Returns the points left in a pool, which is full if a quest has not touched it."""
        return min(int(condition.get(pool, self.most(pool))), self.most(pool))

    @property
    def drawbacks(self) -> list[Modifiers]:
        return [known.trait.drawback for known in self.traits if known.with_drawback and known.trait.drawback]


def enemy_sheet(enemy: Enemy) -> Sheet:
    return Sheet(
        name=enemy.name,
        stats={stat: getattr(enemy, stat) for stat in STATS},
        traits=tuple(Known(f"t{n}", **structs.asdict(ranked)) for n, ranked in enumerate(enemy.traits)),
        items=tuple(Carried(f"i{n}", item) for n, item in enumerate(enemy.items)),
        weaknesses=tuple(Secret(f"w{n}", each.name, trait=each.trait) for n, each in enumerate(enemy.weak_to)),
        given_pools={pool: most for pool, most in (("sp", enemy.max_sp), ("wp", enemy.max_wp)) if most},
        kin=enemy.name,
        worth=enemy.worth,
        look=Look(is_boss=enemy.worth > 0),
        temper=enemy.temper,
    )
