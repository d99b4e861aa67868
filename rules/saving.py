"""A battle as plain data. Every game's has a `cast`, its `fighters` by id, and a list of the `veiled`."""

from typing import TypeVar

import msgspec

from rules.game import Json, Saved

B = TypeVar("B")


def save(battle: msgspec.Struct) -> Saved:
    state = msgspec.json.decode(msgspec.json.encode(battle))
    return Saved(state.pop("cast"), state)


def load(saved: Saved, shape: type[B]) -> B:
    return msgspec.convert({**saved.state, "cast": saved.cast}, shape)


def still_veiled(now: Saved, earlier: Json) -> Saved:
    """A veil is no part of play: looking back, or going back, must not lift it."""
    veiled = dict.fromkeys([*earlier.get("veiled", []), *now.state.get("veiled", [])])
    return Saved(now.cast, {**earlier, "veiled": list(veiled)})
