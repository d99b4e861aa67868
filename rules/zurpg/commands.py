"""Everything that can change a battle."""

from typing import Annotated

from msgspec import Meta

from rules.record import Record
from rules.zurpg.language import Attack, Count, Key, Lasts, Name
from rules.zurpg.terms import Stat


class _Command(Record, tag=True):
    pass


class ByFighter(_Command):
    by: str


class UseAbility(ByFighter):
    ability: str
    at: tuple[str, ...] = ()
    end_turn: bool = False
    planned: str = ""  # K4: the charge-up move that a Sneak-Up leads to


class Charge(ByFighter):
    ability: str
    end_turn: bool = False


class SwitchGear(ByFighter):
    equip: tuple[str, ...]
    end_turn: bool = False


class Dismiss(ByFighter):
    status: str


class EndTurn(ByFighter):
    pass


class Answer(ByFighter):
    choice: str


# T9: the DM's.


class SetVitals(_Command):
    fighter: str
    hearts: Count | None = None
    magic: Count | None = None
    reroll_points: Count | None = None


class AddStatus(_Command):
    fighter: str
    status: Key
    lasts: Lasts | None = None
    giver: str | None = None


class RemoveStatus(_Command):
    fighter: str
    status: str


class AddBonus(_Command):
    fighter: str
    stat: Stat
    amount: Annotated[int, Meta(ge=-9999, le=9999)]
    lasts: Lasts = "battle"


class RemoveBonus(_Command):
    fighter: str
    stat: Stat


class StopCover(_Command):
    fighter: str


class SetField(_Command):
    status: Key | None = None
    lasts: Lasts | None = None


class SetPresent(_Command):
    fighter: str
    present: bool


class SetSide(_Command):
    fighter: str
    side: Name


class SetPlace(_Command):
    """Just before another fighter in the order, or last."""

    fighter: str
    before: str | None = None


class SetVeil(_Command):
    fighter: str
    veiled: bool


class Improvise(_Command):
    """An attack that takes no action, by anyone at anyone."""

    fighter: str
    name: Name
    attack: Attack
    at: Annotated[tuple[str, ...], Meta(min_length=1)]
    gives: Key | None = None


class CancelChain(_Command):
    end_turn: bool = False


class EndBattle(_Command):
    winner: Name | None = None


Move = UseAbility | Charge | SwitchGear | Dismiss | EndTurn | Answer
Overrule = (
    SetVitals
    | AddStatus
    | RemoveStatus
    | AddBonus
    | RemoveBonus
    | StopCover
    | SetField
    | SetPresent
    | SetSide
    | SetPlace
    | SetVeil
    | Improvise
    | CancelChain
    | EndBattle
)
Command = Move | Overrule
