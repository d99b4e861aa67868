"""Holds a character as the forum and our exports describe it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.dice import Handful
from rules.zurpg.content.entries import Entry, Race
from rules.zurpg.language.terms import Affinity, Bought, Stat

LARGEST_STAT = 9999
LARGEST_SUM = 2_000_000_000  # what an integer column holds on every database
MOST_COPIES = 99
LONGEST_DESCRIPTION = 4000

Number = Annotated[int, Meta(ge=0, le=LARGEST_STAT)]
Balance = Annotated[int, Meta(ge=0, le=LARGEST_SUM)]
# A personal item, a Signature Skill (C11), or a passive of its own that the build does not use just now.
Role = Literal["", "item", "signature", "spare"]


class Box(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Holds one item or skill on a profile."""

    entry: Entry
    equipped: bool = False  # or, for a counter skill, enabled
    amount: Annotated[int, Meta(ge=1, le=MOST_COPIES)] = 1
    role: Role = ""
    exact: bool = False  # it is our own data, not a reading of text
    stolen_by: str = ""

    @property
    def is_spare(self) -> bool:
        return self.role == "spare" and bool(self.entry.points)

    @property
    def points(self) -> int:
        return 0 if self.is_spare else self.entry.points

    @property
    def copies(self) -> int:
        """Counts how many things it puts on a sheet."""
        if self.is_spare:
            return 0
        return self.amount if self.entry.is_item else 1


class Profile(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Holds a character as it is imported or exported. In JSON, this is the export's "character"."""

    name: str
    stats: dict[Bought, Number]
    race: str = ""
    affinities: list[Affinity] = []
    heart_containers: Balance = 0
    rupees: Balance = 0
    reroll_points: Balance = 0
    signature_skills: Balance = 0  # earned, besides the first
    awarded_points: Balance = 0
    experience: Balance = 0
    blessing: str = ""
    description: str = ""
    other_bonuses: str = ""
    race_rules: Race | None = None  # where the race's name alone would not find it
    boxes: list[Box] = []


class PastLine(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Holds a line of an exported ledger.

    Anyone can edit a file, so once imported it is only ever shown, and never added up.
    """

    at: Annotated[str, Meta(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}")]  # ISO 8601
    why: str
    amount: int = 0
    currency: str = ""
    by: str = ""


class Reading(Struct):
    """Holds a profile, and what the reader saw besides."""

    profile: Profile
    warnings: list[str] = []
    of_allowances: list[str] = []  # those of the warnings that only a player's character earns
    bonuses: dict[Stat, int] = {}  # as the sheet states them
    containers_apart: bool = False  # the sheet shows that its bonus to Hearts does not count them
    initiative: Handful | None = None
    drops: list[str] = []
    unplaced: list[str] = []  # lines that belong to nothing
    is_raceless: bool = False  # it says that it has no race, where most just do not say
    portrait: bytes = b""  # as the file has it, unchecked
    appearance: dict[str, str] = {}  # likewise
    source: str = ""  # the text to keep beside the sheet

    @property
    def description(self) -> str:
        return "\n".join(filter(None, [self.profile.description, *self.unplaced]))
