"""A fighter's sheet, and the numbers derived from it (C4, C5)."""

from collections.abc import Collection

from msgspec import Struct

from rules.dice import Handful
from rules.game import Json
from rules.sums import Part, Sum
from rules.zurpg.build import Build
from rules.zurpg.entries import Enemy, Entry, Race
from rules.zurpg.gear import slot_of, unmet
from rules.zurpg.terms import BOUGHT, Affinity, Stat, label


class Holding(Struct, frozen=True, omit_defaults=True):
    """One copy of an item, or a known spell or skill. `equipped` is its Equipped label (C10)."""

    id: str
    entry: Entry
    equipped: bool = False


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    stats: dict[Stat, int]
    holdings: tuple[Holding, ...] = ()
    affinities: tuple[Affinity, ...] = ()
    heart_containers: int = 0
    initiative_dice: Handful = Handful()
    rupees_dropped: int = 0

    @property
    def loadout(self) -> list[str]:
        return [holding.id for holding in self.holdings if holding.equipped]

    def working(self, equipped: Collection[str]) -> list[Holding]:
        """C9: an unequipped item does nothing, unless it needs no slot."""
        return [
            holding
            for holding in self.holdings
            if (holding.id in equipped or not slot_of(holding.entry)) and not unmet(holding.entry, self.stats)
        ]

    def parts(self, stat: Stat, working: list[Holding]) -> list[Part]:
        parts = [Part(self.stats.get(stat, 0), label(stat))]
        if stat == "hearts" and self.heart_containers:
            parts.append(Part(self.heart_containers, "Heart Containers"))
        # Ruling: copies of one always-on item do not add up, or Rupees would buy bonuses without limit.
        counted = {h.id if slot_of(h.entry) else h.entry.name: h.entry for h in working}
        return parts + [Part(e.bonuses[stat], e.name) for e in counted.values() if stat in e.bonuses]

    def sum(self, stat: Stat) -> Sum:
        """The stat with the gear that is labelled Equipped."""
        return total_of(stat, self.parts(stat, self.working(self.loadout)))

    @property
    def initiative(self) -> Handful:
        """C4: an Initiative bonus enlarges the die."""
        dice = self.initiative_dice
        return Handful(dice.count, max(2, dice.sides + self.sum("initiative").total))

    def current(self, stat: Stat, condition: Json) -> int:
        """Hearts or Magic now. Whatever a quest has not touched is full."""
        most = self.sum(stat).total
        return min(int(condition.get(stat, most)), most)

    def condition(self, condition: Json) -> Json:
        """B3: Hearts and Magic written out, so that a later rise of a maximum cannot heal."""
        return {"hearts": self.current("hearts", condition), "magic": self.current("magic", condition)}


def total_of(stat: Stat, parts: list[Part]) -> Sum:
    # D2: the five stats stop at 0. The rest may be negative.
    return Sum.of(parts, least=0 if stat in BOUGHT else None)


def _innate(entries: tuple[Entry, ...]) -> tuple[Holding, ...]:
    return tuple(Holding(f"innate{n}", entry, bool(slot_of(entry))) for n, entry in enumerate(entries))


def hero_sheet(
    name: str, build: Build, race: Race | None, holdings: tuple[Holding, ...] = (), heart_containers: int = 0
) -> Sheet:
    stats: dict[Stat, int] = {stat: build.stats[stat] for stat in BOUGHT}
    innate = _innate(race.innate) if race else ()
    return Sheet(name, stats, holdings + innate, build.affinities, heart_containers)


def enemy_sheet(name: str, enemy: Enemy) -> Sheet:
    return Sheet(
        name,
        enemy.stats,
        _innate(enemy.abilities),
        enemy.affinities,
        initiative_dice=enemy.initiative,
        rupees_dropped=enemy.rupees,
    )
