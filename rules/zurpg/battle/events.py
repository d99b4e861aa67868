"""Defines the events of a battle. They are stored as they are, and `log_text` tells them in words."""

from typing import Literal

from rules.adventures.phases import PhaseBegan
from rules.dice import Handful
from rules.record import Record
from rules.sums import Sum
from rules.zurpg.battle.tasks import Roll
from rules.zurpg.language.terms import Stat


class _Event(Record, tag=True):
    pass


Fact = Literal[
    "opened",
    "carried_in",
    "pounced",
    "joined",
    "became",
    "crowded_out",
    "left",
    "died",
    "charged",
    "status_gained",
    "status_ended",
    "status_resisted",
    "bonus_ended",
    "field_began",
    "field_ended",
    "covered",
    "cover_ended",
    "cover_refused",
    "redirected",
    "failed",
    "dodged",
    "effect_cancelled",
    "recovery_failed",
    "cheated_death",
    "delayed",
    "resumed",
    "countered",
    "declined",
    "chose",
    "rerolled",
    "reroll_gained",
    "extra_action",
    "turn_goes_on",
    "stored",
    "stole",
    "item_returned",
    "used_up",
    "switched",
    "changed_side",
    "overruled",
]


class Happened(_Event):
    """Records an event with no number in it, so a veil has nothing to hide."""

    fact: Fact
    fighter: str = ""
    other: str = ""
    name: str = ""
    secret: bool = False  # told only to the fighter's own player and the DM


class InitiativeRoll(Record):
    fighter: str
    dice: Handful
    faces: tuple[int, ...]
    breaks_tie: bool = False


class InitiativeRolled(_Event):
    rolls: tuple[InitiativeRoll, ...]
    order: tuple[str, ...]


class RoundStarted(_Event):
    round: int


class Standing(Record):
    fighter: str
    hearts: int
    magic: int
    notes: tuple[str, ...] = ()


class StandingsShown(_Event):
    """Records everyone's Hearts, Magic and statuses, which are shown as a round starts (T4)."""

    standings: tuple[Standing, ...]


class TurnStarted(_Event):
    fighter: str
    bonus: bool = False


class AbilityUsed(_Event):
    fighter: str
    ability: str
    targets: tuple[str, ...] = ()
    magic: int = 0
    magic_left: int = 0
    upkeep: bool = False


class ChanceRolled(_Event):
    fighter: str
    source: str
    sides: int
    face: int
    came_up: bool


class AttackResolved(_Event):
    attacker: str
    defender: str
    ability: str
    rolls: tuple[Roll, ...]
    attack: int
    defence: int
    contest: bool = False


class DamageDealt(_Event):
    fighter: str
    by: str
    source: str
    damage: Sum
    hearts_left: int
    of_hit: bool = False


class Changed(_Event):
    """Records that Hearts or Magic changed, other than by damage or spending. `to` got what was lost.

    The log tells it as one gain or one loss, so a gain of one and a loss of the other need an event each.
    """

    fighter: str
    source: str
    hearts: int
    magic: int
    hearts_left: int
    magic_left: int
    to: str = ""


class BonusGained(_Event):
    fighter: str
    stat: Stat
    amount: int
    source: str


class Revived(_Event):
    fighter: str
    hearts: int


class NumberSet(_Event):
    """Records that the DM has set one of a fighter's numbers."""

    fighter: str
    what: str
    before: int
    after: int


class Noted(_Event):
    """Records that an ability has a note, which the DM alone reads."""

    fighter: str
    source: str
    text: str
    standing: bool = False  # it holds for the whole battle, and is not about this moment


class BattleEnded(_Event):
    winner: str
    by_dm: bool = False


Event = (
    Happened
    | InitiativeRolled
    | RoundStarted
    | StandingsShown
    | TurnStarted
    | AbilityUsed
    | ChanceRolled
    | AttackResolved
    | DamageDealt
    | Changed
    | BonusGained
    | Revived
    | NumberSet
    | Noted
    | PhaseBegan
    | BattleEnded
)
