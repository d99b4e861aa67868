"""Stores what lasts on someone between battles, and puts it back into play (X6)."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct, structs

from rules.game import Entrant, Json
from rules.record import Record
from rules.zurpg.battle.events import Happened
from rules.zurpg.battle.state import LENT, Battle, Fighter, Gained, Held
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine import vitals
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.sources import carried

HIDING = ("hidden", "overlooked")


class CarriedEffect(Record):
    """Holds one piece of an effect from outside battle: a status, a Bonus or Temporary Reroll Points."""

    caster: str  # blank if the DM or the surroundings gave it
    cast: int  # rises with each use in the room
    ability: str
    status: Held | None = None
    entry: Entry | None = None  # what defines the status; its owner may be elsewhere by now
    is_field: bool = False
    bonus: Gained | None = None
    rerolls: int = 0
    fingerprint: str = ""  # of the entry that has the ability


class StoredCondition(Struct, omit_defaults=True):
    """Holds what a character carries from one battle to the next. Whatever a quest has not touched is full."""

    hearts: int | None = None
    magic: int | None = None
    beyond: dict[str, int] = {}  # how far lingering effects have moved the two maximums
    lingering: list[CarriedEffect] = []
    counts: dict[str, dict[str, int]] = {}  # uses of limited abilities in this room
    sneaked: int = 0  # the margin of a Sneak-Up that has been won and not yet followed up (K4)
    spent: list[str] = []  # a recruit's holdings that are used up


def read(condition: Json) -> StoredCondition:
    return msgspec.convert(condition, StoredCondition)


def moved_on(condition: Json) -> Json:
    """Returns the condition that someone has in a new room."""
    return {key: value for key, value in condition.items() if key in ("hearts", "magic", "spent")}


def restored(condition: Json) -> Json:
    return {key: value for key, value in condition.items() if key == "spent"}


def is_dead(condition: Json) -> bool:
    return condition.get("hearts") == 0


def rested(condition: Json) -> Json:
    """Returns the condition after a rest.

    It restores Hearts and Magic (T8), but the dead need a victory or a revival (X7).
    """
    return condition if is_dead(condition) else restored(condition)


def _held(battle: Battle, piece: CarriedEffect) -> Held | None:
    assert piece.status
    held = structs.replace(piece.status, giver=piece.caster if piece.caster in battle.fighters else None)
    if piece.entry:
        owner = battle.fighters.get(held.ref.split("/")[0])
        if not (owner and held.ref in carried(battle, owner) and battle.entry(held.ref) == piece.entry):
            if piece.entry.statuses[held.own_key].upkeep:  # a mode ends with its item
                return None
            if piece.entry not in battle.lent:
                battle.lent.append(piece.entry)
            held.ref = f"{LENT}/{battle.lent.index(piece.entry)}"
    return held


def put_in_play(play: Play, pieces: Iterable[tuple[Fighter, CarriedEffect]]) -> None:
    """Puts carried effects back silently, oldest first: whatever they set off, they did when they were cast."""
    battle = play.battle
    for fighter, piece in sorted(pieces, key=lambda each: each[1].cast):
        if piece.status and (held := _held(battle, piece)):
            if piece.is_field:
                battle.field = held
            elif earlier := battle.held_like(fighter, held):
                earlier.secret = earlier.secret and held.secret
                earlier.stacks = min(earlier.stacks + held.stacks, battle.status(held).stacks)
            else:
                fighter.put_on(held)
        fighter.bonuses += [structs.replace(piece.bonus)] if piece.bonus else []
        fighter.temporary_points += piece.rerolls
        if piece.caster not in (*fighter.helpers, fighter.id, ""):
            fighter.helpers.append(piece.caster)
    for fighter in battle.fighters.values():
        vitals.cap_at_maximums(play, fighter)


def carry_in(play: Play, entered: Sequence[tuple[Fighter, Entrant]], sneak: Fighter | None) -> None:
    """Brings in each caster's latest effect (X6).

    Ruling: a hiding place serves only who opens the battle from it.
    """
    pieces = [(fighter, piece) for fighter, entrant in entered for piece in read(entrant.condition).lingering]
    latest = {piece.caster: piece.cast for _, piece in sorted(pieces, key=lambda each: each[1].cast)}

    def comes(fighter: Fighter, piece: CarriedEffect) -> bool:
        if piece.caster:
            return piece.cast == latest[piece.caster]
        return fighter is sneak or not (piece.status and piece.status.key in HIDING)

    kept = [each for each in pieces if comes(*each)]
    told = ((fighter.id, piece.ability, bool(piece.status and piece.status.secret)) for fighter, piece in kept)
    for id, ability, secret in dict.fromkeys(told):
        play.events.append(Happened("carried_in", id, name=ability, secret=secret))
    put_in_play(play, kept)
