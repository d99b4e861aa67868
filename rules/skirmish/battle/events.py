"""Defines the events that record what happened. `log_text` decides how much of it each reader gets."""

from typing import Literal

from rules.adventures.phases import PhaseBegan
from rules.record import Record
from rules.skirmish.battle.grid import Square
from rules.sums import Sum


class _Event(Record, tag=True):
    pass


class InitiativeRolled(_Event):
    rolls: tuple[tuple[str, int, int], ...]  # who, the die, and the Speed; in the order of acting
    ties: tuple[tuple[str, int], ...] = ()


class RoundBegan(_Event):
    round: int


class Moved(_Event):
    fighter: str
    how: Literal["moves", "rushes", "is pushed", "is pulled"]
    path: tuple[Square, ...]  # with its start


class Described(_Event):
    fighter: str
    text: str


class Attacked(_Event):
    fighter: str
    target: str
    name: str
    die: int


class EffortMade(_Event):
    fighter: str
    name: str
    pool: str
    cost: int
    die: int = 0


class DamageDealt(_Event):
    fighter: str
    target: str
    name: str
    pool: str
    dice: tuple[int, ...]
    damage: Sum
    left: int
    weakness: str = ""


class PoolChanged(_Event):
    fighter: str
    pool: str
    amount: int
    left: int
    cause: str


class StatusGained(_Event):
    fighter: str
    name: str
    turns: int
    is_boon: bool


Fact = Literal[
    "turn",
    "goes_on",
    "delays",
    "interrupts",
    "delay_lost",
    "avoided",
    "boosts",
    "uses",
    "rouses",
    "status_ended",
    "fell",
    "woke",
    "joins",
    "became",
    "crowded_out",
    "denied",
    "pools_set",
    "status_set",
    "put",
    "walls",
    "improvised",
    "taken_out",
    "brought_back",
    "side",
    "reordered",
    "veiled",
    "unveiled",
    "cancelled",
    "skipped",
    "told_at_end",
    "told_now",
    "called_off",
    "befalls",
    "ended",
]


class Happened(_Event):
    """Records an event that holds no secret number. `describe_fact` has the words."""

    fact: Fact
    fighter: str = ""
    other: str = ""
    words: str = ""


Event = (
    InitiativeRolled
    | RoundBegan
    | Moved
    | Described
    | Attacked
    | EffortMade
    | DamageDealt
    | PoolChanged
    | StatusGained
    | PhaseBegan
    | Happened
)
