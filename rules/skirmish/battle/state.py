"""Holds the state of an encounter at one moment. All of it is plain data."""

from typing import Literal

from msgspec import Struct

from rules.adventures.phases import Course
from rules.dice import Dice
from rules.game import Script
from rules.refusal import Refusal
from rules.skirmish.battle.events import Event
from rules.skirmish.battle.grid import Square
from rules.skirmish.content.entries import Modifiers, Status, Trait
from rules.skirmish.sheets.sheet import Carried, Secret, Sheet

Effort = Literal["surge", "reroll", "sprint", "shake_off"]


class Held(Struct, omit_defaults=True):
    status: Status
    turns: int
    is_boon: bool = False
    giver: str | None = None
    alias: str = ""  # “Winded (2)”, if the fighter already had another Winded

    @property
    def name(self) -> str:
        """Returns the name by which commands and turns refer to the status. No two of a fighter's share one."""
        return self.alias or self.status.name


class Fighter(Struct, omit_defaults=True):
    id: str
    name: str
    side: str
    at: Square
    sp: int
    wp: int
    initiative: int = 0
    present: bool = True
    statuses: list[Held] = []  # oldest first
    used: list[str] = []  # items
    struck: list[str] = []  # Weaknesses

    @property
    def conscious(self) -> bool:
        return self.sp > 0 and self.wp > 0

    @property
    def active(self) -> bool:
        return self.present and self.sp > 0 and self.wp > 0

    def has_shown(self, weakness: Secret) -> bool:
        return weakness.revealed or weakness.id in self.struck

    def has_used_up(self, carried: Carried) -> bool:
        return carried.item.consumable and carried.id in self.used

    def held(self, name: str) -> Held | None:
        return next((held for held in self.statuses if held.name == name), None)

    def held_like(self, status: Status) -> Held | None:
        return next((held for held in self.statuses if held.status.is_like(status)), None)

    @property
    def conditions(self) -> list[Held]:
        return [held for held in self.statuses if not held.is_boon]


class Turn(Struct, omit_defaults=True):
    fighter: str
    began_with: list[str] = []  # the statuses held when the turn began (S19)
    moved: bool = False
    acted: bool = False
    efforts: list[Effort] = []
    trigger: str = ""  # what a delayed turn waits for (S14)
    until_in_reach: bool = False  # as in `Delay`
    left_place: int | None = None  # set while a delayed turn is being taken: where it stood in the order


class Strike(Struct, omit_defaults=True):
    """Holds an attack whose first die is rolled."""

    by: str
    at: str
    trait: Trait
    power: int
    die: int
    surged: bool = False
    end_turn: bool = False
    asks: Literal["effort", "avoid"] = "effort"


class Battle(Struct):
    rows: list[str]
    picture: str = ""
    told_at_end: bool = True  # actions need no description as they are taken (S16)
    cast: dict[str, Sheet] = {}
    fighters: dict[str, Fighter] = {}
    order: list[str] = []
    round: int = 0
    ambushers: list[str] = []  # who acts in round 0
    turns: list[Turn] = []  # the last is being played, and has interrupted those before it
    delays: list[Turn] = []
    turns_begun: int = 0
    strike: Strike | None = None
    veiled: list[str] = []
    winner: str | None = None
    # An adventure's phases, if it has any.
    script: Script[Sheet] | None = None
    course: Course | None = None

    def fighter(self, id: str) -> Fighter:
        if id not in self.fighters or (self.course and id in self.course.became):
            raise Refusal("There is no such fighter.")
        return self.fighters[id]

    @property
    def active(self) -> list[Fighter]:
        return [fighter for id in self.order if (fighter := self.fighters[id]).active]

    @property
    def asked(self) -> str | None:
        return None if not self.strike else self.strike.by if self.strike.asks == "effort" else self.strike.at

    def delay_of(self, fighter: Fighter) -> Turn | None:
        return next((turn for turn in self.delays if turn.fighter == fighter.id), None)

    def modifiers(self, fighter: Fighter) -> list[Modifiers]:
        return [*self.cast[fighter.id].drawbacks, *(held.status for held in fighter.statuses)]

    def occupied(self) -> set[Square]:
        return {fighter.at for fighter in self.fighters.values() if fighter.present}


class Play:
    """Holds the battle, the dice and the events so far, while one command is played."""

    def __init__(self, battle: Battle, dice: Dice) -> None:
        self.battle, self.dice = battle, dice
        self.events: list[Event] = []

    def tell(self, event: Event) -> None:
        self.events.append(event)
