"""Prints an adventure as TOML that is pleasant to edit by hand. tomlkit writes each key and each value."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import msgspec
import tomlkit

from rules.adventures.files.reading import Reading, without_ids
from rules.adventures.model import Adventure
from rules.adventures.names import mentions
from rules.games import GAMES
from rules.words import folded

_WIDTH = 100  # past which a table gets a heading, and a list gets a line for each member
_RANDOM_KEY = re.compile(r"[a-z]+-[0-9a-f]{8}")  # as the editor makes them
_TABLES = {"room": "rooms", "person": "people", "token": "tokens", "mark": "tokens", "key": "tokens"}
_ALWAYS_HEADED = {"tokens", "people", "rooms", "doors", "entries"}


def key_from(name: str, otherwise: str, taken: set[str]) -> str:
    """Returns a key that is made from a name, and adds it to those `taken`."""
    words = re.findall(r"[a-z0-9]+", folded(name).removeprefix("the "))
    stem = "-".join(words)[:30].strip("-") or otherwise
    key = next(each for n in count(1) if (each := stem if n == 1 else f"{stem}-{n}") not in taken)
    taken.add(key)
    return key


def with_plain_keys(adventure: Adventure) -> Adventure:
    """Gives the rooms, people and tokens that have random keys ones that are made from their names."""
    data = msgspec.json.decode(msgspec.json.encode(adventure))
    givers = {token: thing.name for _, thing in adventure.things() for token in thing.gives}
    new: dict[str, dict[str, str]] = {}
    for table, plain in (("rooms", "room"), ("people", "person"), ("tokens", "token")):
        taken, new[table] = set(parts := data.get(table, {})), {}
        for key in filter(_RANDOM_KEY.fullmatch, parts):
            new[table][key] = key_from(parts[key].get("name") or givers.get(key, ""), plain, taken)
    for path, sort in {(each.path, each.sort) for each in mentions(adventure) if each.sort in _TABLES}:
        holder, keys = data, new[_TABLES[sort]]
        for step in path[:-1]:
            holder = holder[step]
        old = holder[path[-1]]
        holder[path[-1]] = keys.get(old, old) if isinstance(old, str) else [keys.get(key, key) for key in old]
    for table in new.keys() & data.keys():
        data[table] = {new[table].get(key, key): part for key, part in data[table].items()}
    return msgspec.convert(data, Adventure)


def _key(key: str) -> str:
    return tomlkit.key(key).as_string()


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str):
        # Between triple quotes, a carriage return would be read as part of a Windows line ending.
        return tomlkit.string(value, multiline="\n" in value and "\r" not in value).as_string()
    return str(tomlkit.item(value).as_string())


def _has_headings(path: tuple[str, ...], value: Any) -> bool:
    tables = value if isinstance(value, list) else [value]
    if not value or not all(isinstance(each, dict) for each in tables):
        return False
    is_a_part = len(path) <= 2 and path[0] in _ALWAYS_HEADED and not (path[0] == "tokens" and path[1:])
    return is_a_part or path[2:] == ("things",) or len(text := _inline(value)) > _WIDTH or "\n" in text


def _lines(table: Mapping[str, Any], path: tuple[str, ...] = (), brackets: int = 1) -> Iterator[str]:
    headed = {key: value for key, value in table.items() if _has_headings((*path, key), value)}
    if path and (brackets == 2 or not headed or len(headed) < len(table)):
        yield f"\n{'[' * brackets}{'.'.join(map(_key, path))}{']' * brackets}"
    for key, value in table.items():
        if key not in headed:
            text = _inline(value)
            if isinstance(value, list) and len(text) > _WIDTH:
                text = "[\n" + "".join(f"  {_inline(each)},\n" for each in value) + "]"
            yield f"{_key(key)} = {text}"
    for key, value in headed.items():
        for each in value if isinstance(value, list) else [value]:
            yield from _lines(each, (*path, key), 2 if isinstance(value, list) else 1)


def printed(reading: Reading) -> str:
    """Returns the TOML that `read` turns into the same again. It leaves out ids, and whatever is a default."""
    rules = GAMES[reading.adventure.game].content
    data = msgspec.json.decode(msgspec.json.encode(without_ids(reading.adventure)))
    for key, (content, figure, picture) in reading.entries.items():
        look = {name: value for name, value in (("figure", figure), ("picture", picture)) if value}
        fields = msgspec.json.decode(msgspec.json.encode(content))
        data.setdefault("entries", {})[key] = {"name": "", "kind": rules.kind_of(content)} | fields | look
    return "\n".join(_lines(data)) + "\n"
