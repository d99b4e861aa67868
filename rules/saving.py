"""Saves and loads a battle as plain data.

Every game's has a `cast`, its `fighters` by id, and a list of the `veiled`. One with phases has a `script` too,
which never changes, and so is kept with the sheets.
"""

from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache, cached
from msgspec import Struct, structs

B = TypeVar("B")


_MOST_SHEETS = 1024
SCRIPT = "script"  # its key among the saved sheets; no fighter has this id


class Saved(Struct, frozen=True):
    """Holds a battle as plain data: the sheets, which seldom change, and the small state, which each step does."""

    cast: dict[str, Any]
    state: dict[str, Any]


@cached(LRUCache(_MOST_SHEETS), key=id, lock=Lock())
def _encoded(sheet: object) -> tuple[msgspec.Raw, object]:
    """Encodes a sheet, cached by identity since it holds dictionaries.

    The sheet is kept too, so that its id stays its own.
    """
    return msgspec.Raw(msgspec.json.encode(sheet)), sheet


def save(battle: Any) -> Saved:
    """Returns the battle as plain data.

    The sheets stay encoded: they are most of a battle, and a move does not change them.
    """
    bare, lasting = structs.replace(battle, cast={}), battle.cast
    if script := getattr(battle, SCRIPT, None):
        bare.script, lasting = None, {**lasting, SCRIPT: script}
    state = msgspec.json.decode(msgspec.json.encode(bare))
    state.pop("cast", None)
    state.pop(SCRIPT, None)
    return Saved({id: _encoded(each)[0] for id, each in lasting.items()}, state)


@lru_cache(_MOST_SHEETS)
def _sheet(encoded: bytes, shape: type) -> Any:
    """Decodes a sheet and caches it, since checking a sheet costs more than playing a move."""
    return msgspec.json.decode(encoded, type=shape)


def load(saved: Saved, shape: type[B], sheet: type, script: Any) -> B:
    battle: Any = msgspec.convert({**saved.state, "cast": {}}, shape)
    battle.cast = {id: _sheet(msgspec.json.encode(each), sheet) for id, each in saved.cast.items() if id != SCRIPT}
    if SCRIPT in saved.cast:
        battle.script = _sheet(msgspec.json.encode(saved.cast[SCRIPT]), script)
    return battle  # type: ignore[no-any-return]


def still_veiled(now: Saved, earlier: dict[str, Any]) -> Saved:
    """Returns an earlier state with today's veils kept.

    A veil is no part of play: looking back, or going back, must not lift it.
    """
    veiled = dict.fromkeys([*earlier.get("veiled", []), *now.state.get("veiled", [])])
    return Saved(now.cast, {**earlier, "veiled": list(veiled)})
