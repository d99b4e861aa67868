"""Holds a fighter's sheet, and the numbers derived from it (C4, C5)."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from rules.dice import Handful
from rules.game import Json
from rules.looks import Look
from rules.sums import Part, Sum
from rules.tempers import Temper
from rules.words import label
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.language.terms import BOUGHT, Affinity, Stat
from rules.zurpg.sheets.build import Build
from rules.zurpg.sheets.gear import slot_of, unmet, why_not_equip

T = TypeVar("T")
SECRET_EFFECT = "Secret Effect"  # what the table reads in place of a name
ENDS_THE_SECRET = "The other players will learn of it."


class Holding(Struct, frozen=True, omit_defaults=True):
    """Holds one copy of an item, or a known spell or skill. `equipped` is its Equipped label (C10)."""

    id: str
    entry: Entry
    equipped: bool = False
    stolen: bool = False
    secret: bool = False  # only its player and the DM know of it, while it stays in the bag
    look: Look | None = None  # if a DM has picked one for the entry


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    stats: dict[Stat, int]
    holdings: tuple[Holding, ...] = ()  # of equal ones, the first is used up first
    affinities: tuple[Affinity, ...] = ()
    heart_containers: int = 0
    initiative_dice: Handful = Handful()
    rupees_dropped: int = 0
    experience: int = 0
    drops: tuple[str, ...] = ()
    reroll_points: int = 0
    kin: str = ""  # the kind of enemy; blank for a player's character
    basic_skills: tuple[str, ...] = tuple(BASIC_SKILLS)
    look: Look = Look()
    temper: Temper = ""

    @property
    def loadout(self) -> list[str]:
        return [holding.id for holding in self.holdings if holding.equipped and not holding.stolen]

    def at_work(self, held: Iterable[tuple[T, Entry, bool]]) -> list[tuple[T, Entry]]:
        """Returns the handle and entry of each held thing that works.

        An unequipped item does not (C9).
        """
        working: list[tuple[T, Entry]] = []
        for handle, entry, equipped in held:
            if unmet(entry, self.stats) or (slot_of(entry) and not equipped):
                continue
            # Ruling: copies of an always-on item do not add up, or Rupees would buy bonuses without limit.
            if slot_of(entry) or all(entry != other for _, other in working):
                working.append((handle, entry))
        return working

    def base(self, stat: Stat) -> list[Part]:
        parts = [Part(self.stats.get(stat, 0), label(stat))]
        return [*parts, Part(self.heart_containers, "Heart Containers")] if stat == "hearts" else parts

    def sum(self, stat: Stat) -> Sum:
        """Returns the stat with the gear that is labelled Equipped."""
        return total_of(stat, self.base(stat) + [Part(e.bonuses.get(stat, 0), e.name) for e in self._working()])

    def _working(self) -> list[Entry]:
        return [
            entry for _, entry in self.at_work((h, h.entry, h.equipped) for h in self.holdings if not h.stolen)
        ]

    @property
    def initiative(self) -> Handful:
        """Returns the Initiative dice, whose sides an Initiative bonus adds to (C4)."""
        dice = self.initiative_dice
        return initiative_of(
            dice.count + more_initiative_dice(self._working()), dice.sides + self.sum("initiative").total
        )

    def most(self, stat: Stat, condition: Json) -> int:
        """Returns the maximum of Hearts or Magic, which an effect that lasts for the room may have moved."""
        return max(0, self.sum(stat).total + int(condition.get("beyond", {}).get(stat, 0)))

    def current(self, stat: Stat, condition: Json) -> int:
        """Returns the Hearts or Magic that it has now. Whatever a quest has not touched is full."""
        most = self.most(stat, condition)
        return min(int(condition.get(stat, most)), most)

    def condition(self, condition: Json) -> Json:
        """Writes out Hearts and Magic, so that a later rise of a maximum cannot heal (B3)."""
        return {
            **condition,
            "hearts": self.current("hearts", condition),
            "magic": self.current("magic", condition),
        }


def total_of(stat: Stat, parts: list[Part]) -> Sum:
    # The five stats stop at 0 (D2). The rest may be negative.
    return Sum.of(parts, least=0 if stat in BOUGHT else None)


def initiative_of(count: int, sides: int) -> Handful:
    return Handful(min(max(1, count), 20), min(max(2, sides), 1000))


def more_initiative_dice(entries: Iterable[Entry]) -> int:
    """Counts the extra Initiative dice that do not depend on the battle."""
    always = (each for entry in entries for each in entry.modifiers if not (each.when or each.unless))
    return sum(each.add for each in always if each.change == "initiative_dice" and isinstance(each.add, int))


def _innate(entries: tuple[Entry, ...]) -> tuple[Holding, ...]:
    """Returns innate entries as holdings, equipped in the order listed as far as the slots allow."""
    holdings: list[Holding] = []
    for n, entry in enumerate(entries):
        worn = [holding.entry for holding in holdings if holding.equipped]
        holdings.append(Holding(f"innate{n}", entry, not why_not_equip(entry, worn, entry.requires)))
    return tuple(holdings)


def hero_sheet(
    name: str,
    build: Build,
    race: Race | None,
    holdings: tuple[Holding, ...] = (),
    heart_containers: int = 0,
    reroll_points: int = 0,
) -> Sheet:
    stats: dict[Stat, int] = {stat: build.stats[stat] for stat in BOUGHT}
    innate = _innate(race.innate) if race else ()
    return Sheet(name, stats, holdings + innate, build.affinities, heart_containers, reroll_points=reroll_points)


def enemy_sheet(enemy: Enemy) -> Sheet:
    return Sheet(
        enemy.name,
        enemy.stats,
        _innate(enemy.abilities),
        enemy.affinities,
        initiative_dice=enemy.initiative,
        rupees_dropped=enemy.rupees,
        experience=enemy.experience,
        drops=enemy.drops,
        reroll_points=enemy.reroll_points,
        kin=enemy.name,
        look=Look(is_boss=enemy.boss),
        temper=enemy.temper,
    )
