"""A fighter's numbers (S2-S6, S9)."""

from msgspec import structs

from rules.game import Json
from rules.record import Record
from rules.skirmish.entries import STATS, Enemy, Item, Modifiers, Stat, Trait

POOLS = ("sp", "wp")
BASE_POOL, POOL_A_RANK = 30, 10
BASE_MOVE = 5
SQUARES_A_RANK = 2


class Known(Record):
    id: str
    trait: Trait
    rank: int
    with_drawback: bool = False

    @property
    def power(self) -> int:
        """S5: a Drawback counts as a rank, though not toward leaving rank 0."""
        return self.rank + self.with_drawback if self.rank else 0


class Carried(Record):
    id: str
    item: Item


class Secret(Record):
    id: str
    name: str
    revealed: bool = False

    def is_struck_by(self, trait: Trait) -> bool:
        return self.name.casefold() in (trait.name.casefold(), trait.form)


class Sheet(Record):
    name: str
    stats: dict[Stat, int]
    traits: tuple[Known, ...] = ()
    items: tuple[Carried, ...] = ()
    weaknesses: tuple[Secret, ...] = ()
    given_pools: dict[str, int] = {}
    kin: str = ""  # an enemy's kind; blank for a player's character
    worth: int = 0

    @property
    def speed(self) -> int:
        return self.stats.get("speed", 0)

    @property
    def move(self) -> int:
        return BASE_MOVE + self.speed

    def most(self, pool: str) -> int:
        rank = self.stats.get("stamina" if pool == "sp" else "willpower", 0)
        return self.given_pools.get(pool, BASE_POOL + POOL_A_RANK * rank)

    def current(self, pool: str, condition: Json) -> int:
        """Whatever a quest has not touched is full."""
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
        weaknesses=tuple(Secret(f"w{n}", name) for n, name in enumerate(enemy.weaknesses)),
        given_pools={pool: most for pool, most in (("sp", enemy.max_sp), ("wp", enemy.max_wp)) if most},
        kin=enemy.name,
        worth=enemy.worth,
    )
