"""Defines what the compendium holds for this game. Each entry is played, described and edited from these types.

A name never says what a thing is. Two items, Boons or Conditions are the same if they read the same. A Trait
can be edited and still be the one that a Weakness is to, so it alone has a `key`.
"""

import re
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from rules.looks import Look
from rules.record import Record
from rules.tempers import Temper
from rules.words import folded

MAX_RANK = 5
MAX_SIDE = 40
FLOOR, WALL, PARTY_START, FOE_START = ".", "#", "P", "F"

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Key = Annotated[str, Meta(max_length=60)]
Text = Annotated[str, Meta(max_length=1000)]
Rank = Annotated[int, Meta(ge=0, le=MAX_RANK)]
Percent = Annotated[int, Meta(ge=-1000, le=1000)]
Squares = Annotated[int, Meta(ge=-10, le=10)]
Points = Annotated[int, Meta(ge=-50, le=50)]
Pool = Annotated[int, Meta(ge=1, le=9999)]

Stat = Literal["stamina", "willpower", "speed"]
STATS: tuple[Stat, ...] = get_args(Stat)
Form = Literal["edge", "blunt", "point", "fire", "frost", "storm", "fear", "charm", "sound", "illusion"]
FORMS: tuple[Form, ...] = get_args(Form)
Prevented = Literal["move", "rush", "attack", "physical", "mental", "ranged", "boost", "item", "effort", "avoid"]
Duty = Literal["fight", "flee", "approach"]


class Modifiers(Record):
    """Holds what a Boon, a Condition or a Drawback does (S18)."""

    name: Name
    dealt: Percent = 0
    taken: Percent = 0
    edge: Points = 0  # added to each attack's damage, before multipliers
    move: Squares = 0
    reach: Squares = 0  # added to Ranged range
    sp_a_turn: Points = 0
    wp_a_turn: Points = 0
    prevents: tuple[Prevented, ...] = ()

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.dealt, self.taken, self.edge, self.move, self.reach, self.sp_a_turn, self.wp_a_turn

    @property
    def duty(self) -> Duty | None:
        return self.forces if isinstance(self, Status) else None

    def is_like(self, other: "Modifiers") -> bool:
        """Says whether two statuses are of one kind (S19).

        Ruling: they are if they have the same name and effects, however long they last.
        """
        does_the_same = self.numbers == other.numbers and self.duty == other.duty
        return (
            does_the_same and set(self.prevents) == set(other.prevents) and folded(self.name) == folded(other.name)
        )


class Status(Modifiers):
    turns: Annotated[int, Meta(ge=1, le=999)] = 1
    forces: Duty | None = None  # toward whoever gave it


class Boost(Record):
    """Describes a Trait's helpful use, on its owner or an ally (S12)."""

    range: Literal["self", "melee", "ranged"] = "melee"
    allies_only: bool = False
    gives: Status | None = None
    cleanses: bool = False

    def __post_init__(self) -> None:
        if not (self.gives or self.cleanses):
            raise ValueError("a Boost gives a Boon or removes Conditions")
        if self.range == "self" and self.allies_only:
            raise ValueError("a Boost for allies only needs a range")


class Trait(Record):
    kind: ClassVar[str] = "trait"

    name: Name
    text: Text = ""
    type: Literal["physical", "mental"] = "physical"
    range: Literal["melee", "ranged"] = "melee"
    form: Form | None = None
    inflicts: Status | None = None
    pushes: Squares = 0  # below 0 it pulls
    boost: Boost | None = None
    drawback: Modifiers | None = None
    key: Key = ""  # the site gives it, and it lasts through every edit


class Item(Record):
    """Describes something that a fighter carries and uses (S15).

    Ruling: equipment works once in each encounter.
    """

    kind: ClassVar[str] = "item"

    name: Name
    text: Text = ""
    consumable: bool = True
    used_on: Literal["self", "ally", "enemy"] = "ally"  # an ally's may be used on oneself
    within: Annotated[int, Meta(ge=1, le=MAX_SIDE)] = 1
    sp: Annotated[int, Meta(ge=0, le=999)] = 0
    wp: Annotated[int, Meta(ge=0, le=999)] = 0
    gives: Status | None = None
    cleanses: bool = False
    pushes: Squares = 0
    is_a_keepsake: bool = False  # and so needs no effect

    @property
    def has_an_effect(self) -> bool:
        return bool(self.sp or self.wp or self.gives or self.cleanses or self.pushes)

    def __post_init__(self) -> None:
        if not (self.has_an_effect or self.is_a_keepsake):
            raise ValueError("an item needs an effect")


def names_in(typed: str) -> list[str]:
    """Splits a list of names, so that “fire, frost” is two."""
    return [name for part in re.split(r"[,;/&+]|\band\b|\bor\b", typed, flags=re.I) if (name := part.strip(" ."))]


class Weakness(Record):
    """Names what a fighter is weak to: the Trait whose key is in `trait`, or else a form of attack (S6)."""

    kind: ClassVar[str] = "weakness"

    name: Name
    trait: Key = ""

    @property
    def identity(self) -> tuple[str, str]:
        return ("trait", self.trait) if self.trait else ("form", folded(self.name))

    def is_struck_by(self, trait: Trait) -> bool:
        if self.trait and trait.key:
            return self.trait == trait.key
        if self.trait:
            return folded(self.name) == folded(trait.name)
        # The sheets that battles and recruits copied before Traits had keys have only what was typed.
        names = {folded(name) for name in (self.name, *names_in(self.name))}
        return trait.form in names or folded(trait.name) in (names.difference(FORMS) if trait.key else names)


class Ranked(Record):
    trait: Trait
    rank: Rank = 1
    with_drawback: bool = False


class Enemy(Record):
    kind: ClassVar[str] = "enemy"

    name: Name
    text: Text = ""
    stamina: Rank = 0
    willpower: Rank = 0
    speed: Rank = 0
    max_sp: Pool | None = None  # in place of what its rank gives (S3)
    max_wp: Pool | None = None
    traits: Annotated[tuple[Ranked, ...], Meta(max_length=12)] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=12)] = ()  # it drops those that it has not used up
    weaknesses: tuple[Name | Weakness, ...] = ()  # a form of attack is just its name
    worth: Annotated[int, Meta(ge=0, le=10)] = 0  # AP proposed for each hero who defeats it
    temper: Temper = ""

    @property
    def weak_to(self) -> list[Weakness]:
        return [Weakness(each) if isinstance(each, str) else each for each in self.weaknesses]


class Hero(Record):
    kind: ClassVar[str] = "hero"

    name: Name
    text: Text = ""
    stamina: Rank = 0
    willpower: Rank = 0
    speed: Rank = 0
    traits: tuple[Ranked, ...] = ()
    items: tuple[Item, ...] = ()
    secrets: Rank = 0  # how many Weaknesses are drawn for it; a printed one would be no secret
    look: Look = Look()


class Map(Record):
    kind: ClassVar[str] = "map"

    name: Name
    rows: tuple[str, ...]
    text: Text = ""
    picture: str = ""  # the site's name for a picture behind the grid

    def __post_init__(self) -> None:
        if not (2 <= len(self.rows) <= MAX_SIDE and 2 <= len(self.rows[0]) <= MAX_SIDE):
            raise ValueError(f"a map is 2 to {MAX_SIDE} squares each way")
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.rows[0]):
                raise ValueError(f"row {number} has {len(row)} squares, and the first has {len(self.rows[0])}")
            if odd := set(row) - {FLOOR, WALL, PARTY_START, FOE_START}:
                raise ValueError(f"row {number} has {min(odd)!r}, and a square is one of . # P F")


Content = Trait | Item | Weakness | Enemy | Hero | Map
