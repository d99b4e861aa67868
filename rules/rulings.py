"""The house rulings: what the site does where the rulebook is silent."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec


class Topic(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rulings: tuple[str, ...]


@cache
def rulings() -> list[Topic]:
    text = (files(__package__) / "zurpg" / "rulings.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text)["topics"], list[Topic])
