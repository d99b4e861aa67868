"""Defines the commands that every game has."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from rules.game import NOBODY
from rules.record import Record
from rules.refusal import Refusal

C = TypeVar("C")
Name = Annotated[str, Meta(min_length=1, max_length=60)]


class AnyCommand(Record, tag=True):
    pass


class ByFighter(AnyCommand):
    by: str


class EndTurn(ByFighter):
    pass


class Answer(ByFighter):
    choice: str


# The DM's.


class RemoveStatus(AnyCommand):
    fighter: str
    status: str


class SetPresent(AnyCommand):
    fighter: str
    present: bool


class SetSide(AnyCommand):
    fighter: str
    side: Name


class SetPlace(AnyCommand):
    """Moves a fighter to just before another in the order, or to last."""

    fighter: str
    before: str | None = None


class SetVeil(AnyCommand):
    fighter: str
    veiled: bool


class CancelChain(AnyCommand):
    end_turn: bool = False


class EndBattle(AnyCommand):
    winner: Name | None = None


def read_command(decoder: msgspec.json.Decoder[C], text: str, most: int) -> C:
    if len(text) > most:
        raise Refusal(f"A command is at most {most:,} characters.")
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f"That is not a command of this game: {error}.") from error


def side_named(typed: str) -> str:
    side = " ".join(typed.lower().split()).removeprefix("the ")
    if side in ("", NOBODY):
        raise Refusal("A side needs a name, such as party, foes or guards.")
    return side
