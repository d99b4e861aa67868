"""A battle as plain data. Every game's has a `cast`, its `fighters` by id, and a list of the `veiled`."""

from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import structs

from rules.game import Json, Saved

B = TypeVar("B")


_MOST_SHEETS = 1024
# By identity, since a sheet holds dictionaries. A value holds the sheet, so that its id stays its own.
_ENCODED: dict[int, tuple[object, msgspec.Raw]] = {}


def _encoded(sheet: object) -> msgspec.Raw:
    if (known := _ENCODED.get(id(sheet))) is None:
        if len(_ENCODED) >= _MOST_SHEETS:
            _ENCODED.clear()
        known = _ENCODED[id(sheet)] = sheet, msgspec.Raw(msgspec.json.encode(sheet))
    return known[1]


def save(battle: Any) -> Saved:
    """The sheets stay encoded: they are most of a battle, and a move does not change them."""
    state = msgspec.json.decode(msgspec.json.encode(structs.replace(battle, cast={})))
    state.pop("cast", None)
    return Saved({id: _encoded(sheet) for id, sheet in battle.cast.items()}, state)


@lru_cache(_MOST_SHEETS)
def _sheet(encoded: bytes, shape: type) -> Any:
    """Checking a sheet costs more than playing a move."""
    return msgspec.json.decode(encoded, type=shape)


def load(saved: Saved, shape: type[B], sheet: type) -> B:
    battle: Any = msgspec.convert({**saved.state, "cast": {}}, shape)
    battle.cast = {id: _sheet(msgspec.json.encode(each), sheet) for id, each in saved.cast.items()}
    return battle  # type: ignore[no-any-return]


def still_veiled(now: Saved, earlier: Json) -> Saved:
    """A veil is no part of play: looking back, or going back, must not lift it."""
    veiled = dict.fromkeys([*earlier.get("veiled", []), *now.state.get("veiled", [])])
    return Saved(now.cast, {**earlier, "veiled": list(veiled)})
