from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.dice import Handful
from rules.zurpg.entries import Entry
from rules.zurpg.terms import Affinity, Bought, Stat

LARGEST_STAT = 9999
LARGEST_SUM = 999_999_999
MOST_COPIES = 99

Number = Annotated[int, Meta(ge=0, le=LARGEST_STAT)]
Role = Literal["", "item", "signature"]


class Box(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One item or skill on a profile."""

    entry: Entry
    equipped: bool = False  # or, for a counter skill, enabled
    amount: Annotated[int, Meta(ge=1, le=MOST_COPIES)] = 1
    role: Role = ""  # a personal item or a Signature Skill (C11)
    exact: bool = False  # it is our own data, not a reading of text


class Profile(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A character as it travels. In JSON, this is the export's "character"."""

    name: str
    stats: dict[Bought, Number]
    race: str = ""
    affinities: list[Affinity] = []
    heart_containers: Number = 0
    rupees: Annotated[int, Meta(ge=0, le=LARGEST_SUM)] = 0
    reroll_points: Number = 0
    signature_skills: Number = 0  # earned, besides the first
    awarded_points: Number = 0
    blessing: str = ""
    description: str = ""
    other_bonuses: str = ""
    boxes: list[Box] = []


class Reading(Struct):
    """A profile, and what the reader saw besides."""

    profile: Profile
    warnings: list[str] = []
    of_allowances: list[str] = []  # those of the warnings that only a player's character earns
    bonuses: dict[Stat, int] = {}  # as the sheet states them, Heart Containers aside
    initiative: Handful = Handful()
    drops: list[str] = []
    unplaced: list[str] = []  # lines that belong to nothing
