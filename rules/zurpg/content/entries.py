"""Defines the compendium's format.

One entry is played, described in words and edited, so the three cannot drift.
"""

from typing import Annotated, Literal

from msgspec import Meta

from rules.dice import Handful
from rules.looks import Look
from rules.record import Record
from rules.tempers import Temper
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language import MAX_MODIFIER, Abilities, Count, Key, Name, Status, Text
from rules.zurpg.language.terms import ITEM_KINDS, Affinity, Bought, Kind, Stat
from rules.zurpg.language.validation import check

MAX_NOTE = 20_000


class Entry(Abilities):
    """Describes an item, a spell or a skill."""

    name: Name
    kind: Kind
    text: Text = ""
    price: Count | None = None  # None: not for sale
    points: Annotated[int, Meta(ge=0, le=99)] = 0  # what a passive costs in the builder (C6)
    hands: Literal[0, 1, 2] = 0
    always_on: bool = False
    affinity: Affinity | None = None
    requires: dict[Bought, Count] = {}
    statuses: dict[Key, Status] = {}
    passes_as: Name | None = None  # the race that a mask's wearer passes for (C8)
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""  # rules that no battle plays, for the DM to apply

    def __post_init__(self) -> None:
        if self.kind in ("weapon", "shield") and not self.hands:
            raise ValueError(f"a {self.kind} takes one hand or two")
        if self.hands and self.kind not in ("weapon", "shield", "tool", "misc"):
            raise ValueError(
                "remove its Hands, since only a weapon, a shield, a tool or a charm is held in a hand"
            )
        if self.kind == "spell" and not (self.affinity and all(action.magic for action in self.actions)):
            raise ValueError("a spell needs an affinity and a Magic cost")  # the rule for spells (C7)
        if self.kind == "spell" and self.affinity == "spirit" and self.price is not None:
            raise ValueError("Spirit spells are not for sale")  # the rule for spells (C7)
        if self.points and (self.kind != "passive" or self.price is not None):
            raise ValueError("only a passive costs Stat Points, and then it has no price")
        if taken := self.statuses.keys() & COMMON.keys():
            raise ValueError(
                f"{COMMON[min(taken)].name} is a Named Effect, so an entry's own status needs another key"
            )
        check(self, COMMON.keys() | self.statuses.keys())

    @property
    def is_item(self) -> bool:
        return self.kind in ITEM_KINDS

    @property
    def is_counter_skill(self) -> bool:
        return not self.is_item and any(trigger.on == "countering" for trigger in self.triggers)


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
    reroll_points: Count = 0
    rupees: Count = 0
    experience: Count = 0
    drops: tuple[Name, ...] = ()  # besides Rupees, for the DM to hand out (Q2)
    boss: bool = False
    temper: Temper = ""


class Hero(Record):
    """Describes a ready-made character.

    Race, passives and gear are keys; the gear is bought with the starting purse.
    """

    name: Name
    race: str
    stats: dict[Bought, Count]
    text: Text = ""
    affinities: tuple[Affinity, ...] = ()
    passives: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    look: Look = Look()  # its colours
