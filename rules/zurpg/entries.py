"""The compendium's format. One entry is played, described in words and edited, so the three cannot drift."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from rules.dice import Handful
from rules.record import Record
from rules.zurpg.terms import ITEM_KINDS, Affinity, Bought, Kind, Reach, Rolled, Stat

MAX_NAME = 60
MAX_TEXT = 1000
MAX_MODIFIER = 99
DAMAGE_LINE = r"^([+-]?[0-9]{1,3}|[0-9]{1,3} neutral|halved|none)\Z"

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Signed = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]


def read_damage_line(typed: str) -> str:
    """H2: a damage line as people write it, in the form that an entry stores."""
    line = " ".join(typed.lower().replace("−", "-").replace("–", "-").split()).removesuffix(" damage")
    line = re.sub(r"^([+-]) ", r"\1", line)
    if not re.match(DAMAGE_LINE, line):
        raise ValueError(f"“{typed}” is not a damage line. Write +2, -1, 8, halved, none or 3 neutral.")
    return line


class Verb(Record, tag_field="do", tag=str.lower):
    pass


class Heal(Verb):
    hearts: Count = 0
    magic: Count = 0


class Siphon(Verb):
    hearts: Count = 0
    magic: Count = 0


class Revive(Verb):
    hearts: Annotated[int, Meta(ge=1, le=100_000)] = 1


Effect = Heal | Siphon | Revive


class Attack(Record):
    roll: Rolled = "courage"
    against: Rolled = "courage"
    dice: Signed = 0
    damage: Annotated[str, Meta(pattern=DAMAGE_LINE)] = "+0"
    reach: Reach = "melee"


class AffinityBonus(Record):
    """C7: what a user who has the entry's affinity gets besides."""

    dice: Signed = 0
    damage: Signed = 0
    effects: tuple[Effect, ...] = ()


class Action(Record):
    """A Combat Action if it has an attack, else a Support Action (T2). Its effects go to whoever it reaches."""

    name: Name
    attack: Attack | None = None
    targets: Literal["one", "all", "self", "fallen"] = "one"
    magic: Count = 0
    effects: tuple[Effect, ...] = ()
    with_affinity: AffinityBonus | None = None

    def __post_init__(self) -> None:
        if self.attack and self.targets not in ("one", "all"):
            raise ValueError("an attack aims at one enemy or at all of them")
        if not self.attack and not self.effects:
            raise ValueError("a Support Action needs an effect")


class Entry(Record):
    """An item, a spell or a skill."""

    name: Name
    kind: Kind
    text: Text = ""
    price: Count | None = None  # None: not for sale
    hands: Literal[0, 1, 2] = 0
    always_on: bool = False
    affinity: Affinity | None = None
    requires: dict[Bought, Count] = {}
    bonuses: dict[Stat, Signed] = {}
    actions: tuple[Action, ...] = ()

    def __post_init__(self) -> None:
        if self.kind in ("weapon", "shield") and not self.hands:
            raise ValueError(f"a {self.kind} takes one hand or two")
        if self.hands and self.kind not in ("weapon", "shield", "tool", "misc"):
            raise ValueError(f"a {self.kind} is not held in a hand")
        if self.kind == "spell" and not (self.affinity and all(action.magic for action in self.actions)):
            raise ValueError("a spell needs an affinity and a Magic cost")  # C7
        if self.kind == "spell" and self.affinity == "spirit" and self.price is not None:
            raise ValueError("Spirit spells are not for sale")  # C7

    @property
    def is_item(self) -> bool:
        return self.kind in ITEM_KINDS


class Race(Record):
    name: Name
    text: Text = ""
    innate: tuple[Entry, ...] = ()


class Enemy(Record):
    name: Name
    stats: dict[Stat, Annotated[int, Meta(ge=-MAX_MODIFIER, le=9999)]]
    text: Text = ""
    initiative: Handful = Handful()
    affinities: tuple[Affinity, ...] = ()
    abilities: tuple[Entry, ...] = ()
    rupees: Count = 0
    boss: bool = False


class Hero(Record):
    """A ready-made character. Race and gear are compendium keys; the gear is bought with the starting purse."""

    name: Name
    race: str
    stats: dict[Bought, Count]
    text: Text = ""
    affinities: tuple[Affinity, ...] = ()
    gear: tuple[str, ...] = ()
