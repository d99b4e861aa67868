"""Loads the content that comes with the site."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from rules.game import Json
from rules.skirmish.content.entries import FORMS, Content, Enemy, Hero, Item, Map, Trait, Weakness

SHAPES: dict[str, type[Content]] = {shape.kind: shape for shape in (Trait, Item, Weakness, Enemy, Hero, Map)}
_FILES = {"traits": "trait", "items": "item", "enemies": "enemy", "heroes": "hero", "maps": "map"}


def read(kind: str, data: Json) -> Content:
    return msgspec.convert(data, SHAPES[kind])


@cache
def built_in() -> dict[str, Content]:
    """Returns all the built-in content by key, and a key never changes.

    An enemy or a hero names a Trait, an item or a Weakness by key.
    """
    found: dict[str, Content] = {}
    written: dict[str, Json] = {}
    for name, kind in _FILES.items():
        file = files(__package__) / "built_in" / f"{name}.toml"
        for key, data in tomllib.loads(file.read_text(encoding="utf-8")).items():
            if key in found:
                raise ValueError(f"{file.name}: the key {key} is used twice")
            if kind == "trait":
                data["key"] = key
            if "weaknesses" in data:
                data["weaknesses"] = [
                    each if each in FORMS else {"name": written[each]["name"], "trait": each}
                    for each in data["weaknesses"]
                ]
            for ranked in data.get("traits", ()):
                ranked["trait"] = written[trait] if isinstance(trait := ranked["trait"], str) else trait
            if "items" in data:
                data["items"] = [written[item] for item in data["items"]]
            try:
                found[key], written[key] = read(kind, data), data
            except msgspec.ValidationError as error:
                raise ValueError(f"{file.name}, [{key}]: {error}") from error
    return found
