"""Keeps what is written for the DM from everyone else."""

from typing import TypeVar, cast

from msgspec import Struct, structs

from rules.zurpg import language
from rules.zurpg.battle.state import Battle
from rules.zurpg.content.entries import Enemy, Entry
from rules.zurpg.engine.sources import kit
from rules.zurpg.language.effects import WITHHELD
from rules.zurpg.language.rewriting import rewritten
from rules.zurpg.language.validation import within

T = TypeVar("T")


def _left_to_the_dm(piece: Struct) -> Struct:
    """Marks an action that has no effects as left to the DM.

    Without the note that explains it, an action with no effects would read as one that does nothing.
    """
    if not isinstance(piece, language.Action):
        return piece
    does = piece.attack or piece.effects or piece.further_effects or piece.with_affinity
    return piece if does else structs.replace(piece, effects=(language.Note(WITHHELD),))


def _with_note_withheld(piece: Struct) -> Struct:
    if isinstance(piece, language.Note):
        return language.Note(WITHHELD)
    if isinstance(
        piece, language.Abilities
    ):  # that a trigger exists would tell when the DM has something in store
        kept = tuple(t for t in piece.triggers if not all(isinstance(each, language.Note) for each in t.effects))
        if kept != piece.triggers:
            return rewritten(structs.replace(piece, triggers=kept), _left_to_the_dm)
    return piece


def without_notes(pieces: T) -> T:
    """Returns a copy without the words of any "Tell the DM" effect."""
    return rewritten(pieces, _with_note_withheld)


def _enemy_entry_for_players(entry: Entry) -> Entry:
    """Returns an enemy's entry without its notes, which are the DM's too.

    A character's note holds rules that its player must be able to read.
    """
    if entry.note:
        entry = rewritten(structs.replace(entry, note=""), _left_to_the_dm)
    return without_notes(entry)


def entry_for(battle: Battle, ref: str, for_dm: bool) -> Entry:
    """Returns an entry of this battle, as the DM or anyone else may read it."""
    if for_dm:
        return battle.entry(ref)
    if (key := ("for players", ref)) not in battle.cache:
        sheet = battle.cast.get(ref.split("/")[0])
        battle.cache[key] = (_enemy_entry_for_players if sheet and sheet.kin else without_notes)(battle.entry(ref))
    return cast(Entry, battle.cache[key])


def has_notes(battle: Battle) -> bool:
    """Tells whether an option or a chip in this battle could hold a "Tell the DM"."""
    kits = [kit(battle, fighter) for fighter in battle.fighters.values()]
    for each in kits:
        if "has notes" not in each.derived:
            pieces = (piece for source in each.sources for piece in within(source.abilities))
            each.derived["has notes"] = any(isinstance(piece, language.Note) for piece in pieces)
    return any(each.derived["has notes"] for each in kits)


def for_players(content: T) -> T:
    """Returns an entry, a race or an enemy, as anyone but a DM may read it."""
    if isinstance(content, Enemy):
        abilities = tuple(map(_enemy_entry_for_players, content.abilities))
        return structs.replace(content, abilities=abilities, temper="")
    return without_notes(content)
