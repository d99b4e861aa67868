"""Holds the state of a battle at one moment. All of it is plain data."""

from functools import cached_property
from typing import Any, Literal
from zlib import crc32

from msgspec import Struct, json

from rules.adventures.phases import Course
from rules.game import Script
from rules.looks import Look
from rules.record import Record
from rules.refusal import Refusal
from rules.words import SECRET_ITEM, folded
from rules.zurpg.battle.tasks import Moment, Question, Task, Use
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.language import Effect, Status
from rules.zurpg.language.terms import Stat
from rules.zurpg.language.validation import is_only_a_name
from rules.zurpg.sheets.sheet import Sheet

ACTIONS_PER_TURN = 2
BASIC = "basic"
LENT = "lent"


class Until(Record):
    """Says when something ends: after a place in the order in that round, or else with the round (T5)."""

    round: int
    place: str | None = None


class Held(Struct, omit_defaults=True):
    """Holds a status in play. `ref` is the entry that defines it, unless it is a common one."""

    key: str
    ref: str = ""
    giver: str | None = None
    until: Until | None = None
    stacks: int = 1
    defined_as: str = ""  # its key in that entry, if its bearer already had another entry's status of that key
    secret: bool = False  # known only to its bearer's player and the DM

    @property
    def own_key(self) -> str:
        return self.defined_as or self.key


class Gained(Struct, omit_defaults=True):
    """Holds a Bonus gained in the battle (B1)."""

    stat: Stat
    amount: int
    source: str
    until: Until | None = None
    fingerprint: str = ""  # of the entry that gave it


class Fighter(Struct, omit_defaults=True):
    """Holds one fighter's state.

    Entries are named by ref, "owner/holding", which still finds one that has changed hands.
    """

    id: str
    name: str
    side: str
    hearts: int
    magic: int
    initiative: int = 0
    present: bool = True
    reroll_points: int = 0
    temporary_points: int = 0
    equipped: list[str] = []
    loot: list[str] = []
    statuses: list[Held] = []
    bonuses: list[Gained] = []
    covering: str | None = None
    also_covering: list[str] = []  # the rest, of several who were covered at one stroke
    extra_actions: list[bool] = []  # kept for its next turn: of each, whether it may be Combat
    charging: str | None = None
    charge: int = 0
    stored: list[Effect] = []
    summoner: str | None = None
    sat_out: bool = False  # it came in dead, and has had no turn (X7)
    helpers: list[str] = []  # the allies who have supported it
    ambushed_by: list[str] = []  # who killed it by a sneak attack, and their helpers (X8)

    @property
    def alive(self) -> bool:
        return self.hearts > 0

    @property
    def standing(self) -> bool:
        return self.hearts > 0 and self.present

    @property
    def covers(self) -> list[str]:
        return [self.covering, *self.also_covering] if self.covering else []

    def cover_only(self, ids: list[str]) -> None:
        self.covering, self.also_covering = next(iter(ids), None), ids[1:]

    def put_on(self, new: Held) -> None:
        """Adds a status under a key that none of its other statuses has."""
        own_key = new.own_key
        keys = (own_key, *(f"{own_key}~{n}" for n in range(len(self.statuses))))
        new.key = next(key for key in keys if not self.held(key))
        new.defined_as = "" if new.key == own_key else own_key
        self.statuses.append(new)

    def held(self, key: str) -> Held | None:
        for held in self.statuses:
            if held.key == key:
                return held
        return None


class Battle(Struct, omit_defaults=True, dict=True):
    # Everyone who has ever been in it, even if a rewind has since undone their joining.
    cast: dict[str, Sheet] = {}
    fighters: dict[str, Fighter] = {}
    veiled: list[str] = []
    order: list[str] = []
    lent: list[Entry] = []  # what defines statuses that were cast before the battle, by things not in it
    phase: Literal["exploring", "before", "opening", "turn", "round_start", "round_end"] = "before"
    round: int = 0  # 0 until the Bonus Turns are over
    turn: str | None = None
    turns_begun: int = 0
    to_come: list[str] = []  # the places that this round, or the Bonus Turns, have yet to reach
    actions_left: int = 0
    combat_left: int = 0
    tried: list[str] = []  # each use or charge of an ability by whoever has the turn, for the autopilot
    field: Held | None = None
    used_up: list[str] = []
    shown: list[str] = []  # secret items that have since been equipped or used
    counts: dict[str, dict[str, int]] = {}  # uses of limited abilities, by period
    delayed: list[Use] = []
    winner: str | None = None

    agenda: list[Task] = []  # a stack
    uses: list[Use] = []
    moments: list[Moment] = []
    fallen: dict[str, Fighter] = {}  # those who died in these moments, with all that death then took away
    new_coverers: list[str] = []  # those who took up a Cover in these moments
    question: Question | None = None

    # An adventure's phases, if it has any. `phase`, above, is another thing.
    script: Script[Sheet] | None = None
    course: Course | None = None

    @cached_property
    def cache(self) -> dict[Any, Any]:
        """Holds what is derived from the state, keyed by all that it depends on. It is never saved."""
        return {}

    @cached_property
    def kits(self) -> dict[str, Any]:
        """Holds what `sources.kit` has made for each fighter. It is never saved."""
        return {}

    def fighter(self, id: str) -> Fighter:
        if id not in self.fighters or (self.course and id in self.course.became):
            raise Refusal("There is no such fighter in this battle.")
        return self.fighters[id]

    def entry(self, ref: str) -> Entry:
        if (known := self.cache.get(ref)) is None:
            known = self.cache[ref] = self._entry(ref)
        return known

    def _entry(self, ref: str) -> Entry:
        owner, id = ref.split("/", 1)
        if owner == BASIC:
            return BASIC_SKILLS[id]
        if owner == LENT:
            return self.lent[int(id)]
        return next(holding.entry for holding in self.cast[owner].holdings if holding.id == id)

    def picked_look(self, ref: str) -> Look | None:
        owner, id = ref.split("/", 1)
        holdings = self.cast[owner].holdings if owner in self.cast else ()
        return next((each.look for each in holdings if each.id == id), None)

    def came_secret(self, ref: str) -> bool:
        owner, _, id = ref.partition("/")
        return owner in self.cast and any(each.secret and each.id == id for each in self.cast[owner].holdings)

    def is_secret(self, ref: str) -> bool:
        return self.came_secret(ref) and ref not in self.shown

    def show(self, ref: str) -> None:
        if self.is_secret(ref):
            self.shown.append(ref)

    def public_name(self, ref: str) -> str:
        return SECRET_ITEM if self.is_secret(ref) else self.entry(ref).name

    def status(self, held: Held) -> Status:
        return COMMON.get(held.key) or self.entry(held.ref).statuses[held.own_key]

    def fingerprint(self, ref: str) -> str:
        """Returns a checksum of an entry, which its copies share and a mere namesake does not."""
        if ref and (key := ("fingerprint", ref)) not in self.cache:
            self.cache[key] = f"{crc32(json.encode(self.entry(ref), order='deterministic')):x}"
        return self.cache[key] if ref else ""

    def is_called(self, held: Held, key: str, ref: str) -> bool:
        """Tells whether the entry at `ref` means this status by that key.

        Two entries may use one key for two things.
        """
        meant = None if key in COMMON or not ref else self.entry(ref).statuses.get(key)
        if meant is None:
            return held.own_key == key
        is_candidate = held.own_key == key or is_only_a_name(meant)  # the editor shows no keys
        return is_candidate and folded(meant.name) == folded(self.status(held).name)

    def same_status(self, one: Held, other: Held) -> bool:
        return one.own_key == other.own_key and self.status(one) == self.status(other)

    def held_like(self, fighter: Fighter, new: Held) -> Held | None:
        return next((held for held in fighter.statuses if self.same_status(held, new)), None)

    @property
    def in_order(self) -> list[Fighter]:
        return [self.fighters[id] for id in self.order]

    @property
    def standing(self) -> list[Fighter]:
        fighters = self.fighters
        return [fighter for id in self.order if (fighter := fighters[id]).hearts > 0 and fighter.present]

    def coverer_of(self, fighter: Fighter) -> Fighter | None:
        for other in self.fighters.values():
            if other.covering and fighter.id in other.covers:
                return other
        return None
