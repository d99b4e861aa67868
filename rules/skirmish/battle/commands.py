"""Defines everything that can change an encounter."""

from typing import Annotated, Literal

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
from rules.skirmish.battle.grid import Square
from rules.skirmish.content.entries import MAX_SIDE, Name, Status, Trait

Flavor = Annotated[str, Meta(max_length=500)]
_Squares = Annotated[tuple[Square, ...], Meta(max_length=MAX_SIDE**2)]
_Points = Annotated[int, Meta(ge=0, le=9999)]


class Move(ByFighter):
    to: Square


class Action(ByFighter, kw_only=True):
    flavor: Flavor = ""  # the player's description of the action (S16)
    end_turn: bool = False


class Rush(Action):
    to: Square


class Attack(Action):
    trait: str
    at: str
    efforts: tuple[Literal["surge", "reroll"], ...] = ()  # declared before the roll


class UseBoost(Action):
    trait: str
    at: str


class UseItem(Action):
    item: str
    at: str


class Sprint(ByFighter):
    pass


class ShakeOff(ByFighter):
    status: str


class Delay(ByFighter):
    trigger: Annotated[str, Meta(max_length=200)] = ""
    until_in_reach: bool = False  # says in advance that the trigger has happened once it could strike an enemy


class Resume(ByFighter):
    """Takes a delayed turn, because its trigger has happened."""


# The DM's.


class SetPools(AnyCommand):
    fighter: str
    sp: _Points | None = None
    wp: _Points | None = None


class AddStatus(AnyCommand):
    fighter: str
    status: Status
    is_boon: bool = False
    giver: str | None = None


class PutAt(AnyCommand):
    fighter: str
    to: Square


class ToggleWalls(AnyCommand):
    squares: _Squares


class Improvise(AnyCommand):
    """Makes an attack that takes no action and has no range."""

    fighter: str
    trait: Trait
    rank: Annotated[int, Meta(ge=0, le=50)]
    at: Name


class SkipTurn(AnyCommand):
    """Ends a turn, whatever a Condition still demands."""


class DenyTrigger(AnyCommand):
    pass


class SetFlavor(AnyCommand):
    told_at_end: bool


Own = Move | Rush | Attack | UseBoost | UseItem | Sprint | ShakeOff | Delay | Resume | EndTurn | Answer
Overrule = (
    SetPools
    | AddStatus
    | RemoveStatus
    | PutAt
    | ToggleWalls
    | Improvise
    | SkipTurn
    | DenyTrigger
    | SetFlavor
    | SetPresent
    | SetSide
    | SetPlace
    | SetVeil
    | CancelChain
    | EndBattle
)
Command = Own | Overrule
