"""Defines everything that can change a battle."""

from typing import Annotated

from msgspec import Meta

from rules.commands import Answer as Answer
from rules.commands import AnyCommand
from rules.commands import ByFighter as ByFighter
from rules.commands import CancelChain as CancelChain
from rules.commands import EndBattle as EndBattle
from rules.commands import EndTurn as EndTurn
from rules.commands import RemoveStatus as RemoveStatus
from rules.commands import SetPlace as SetPlace
from rules.commands import SetPresent as SetPresent
from rules.commands import SetSide as SetSide
from rules.commands import SetVeil as SetVeil
from rules.zurpg.language import Attack, Count, Key, Lasts, Name
from rules.zurpg.language.terms import Stat


class UseAbility(ByFighter):
    ability: str
    at: tuple[str, ...] = ()
    end_turn: bool = False
    planned: str = ""  # the charge-up move that a Sneak-Up leads to (K4)


class Charge(ByFighter):
    ability: str
    end_turn: bool = False


class SwitchGear(ByFighter):
    equip: tuple[str, ...]
    end_turn: bool = False


class Dismiss(ByFighter):
    status: str


# These commands are the DM's (T9).


class SetVitals(AnyCommand):
    fighter: str
    hearts: Count | None = None
    magic: Count | None = None
    reroll_points: Count | None = None


class AddStatus(AnyCommand):
    fighter: str
    status: Key
    lasts: Lasts | None = None
    giver: str | None = None


class AddBonus(AnyCommand):
    fighter: str
    stat: Stat
    amount: Annotated[int, Meta(ge=-9999, le=9999)]
    lasts: Lasts = "battle"


class RemoveBonus(AnyCommand):
    fighter: str
    stat: Stat


class StopCover(AnyCommand):
    fighter: str


class SetField(AnyCommand):
    status: Key | None = None
    lasts: Lasts | None = None


class Improvise(AnyCommand):
    """Makes an attack that takes no action, by anyone at anyone."""

    fighter: str
    name: Name
    attack: Attack
    at: Annotated[tuple[str, ...], Meta(min_length=1)]
    gives: Key | None = None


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
