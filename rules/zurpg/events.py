"""Everything that can happen in a battle. Stored as is, and told in words by `telling`."""

from rules.dice import Handful, Pool
from rules.record import Record
from rules.sums import Sum


class _Event(Record, tag=True):
    pass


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


class TurnStarted(_Event):
    fighter: str
    bonus: bool = False


class AbilityUsed(_Event):
    fighter: str
    ability: str
    targets: tuple[str, ...]
    magic: int = 0


class Roll(Record):
    fighter: str
    size: Sum
    pool: Pool
    rolloff: bool = False


class AttackResolved(_Event):
    attacker: str
    defender: str
    ability: str
    rolls: tuple[Roll, ...]
    attack: int
    defence: int


class DamageDealt(_Event):
    fighter: str
    damage: Sum
    hearts_left: int


class Recovered(_Event):
    fighter: str
    hearts: int
    magic: int


class Siphoned(_Event):
    fighter: str
    by: str
    hearts: int
    magic: int


class Died(_Event):
    fighter: str


class Revived(_Event):
    fighter: str
    hearts: int


class BattleEnded(_Event):
    winner: str
    by_dm: bool = False


Event = (
    InitiativeRolled
    | RoundStarted
    | TurnStarted
    | AbilityUsed
    | AttackResolved
    | DamageDealt
    | Recovered
    | Siphoned
    | Died
    | Revived
    | BattleEnded
)
