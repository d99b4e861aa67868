"""Defines what a game stocks its dungeons with, which is the `dungeons.toml` beside its rules."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from rules.adventures.generating.theme import Knack
from rules.adventures.model import Check, Key, OptionalKey
from rules.games import GAMES
from rules.record import Record

SomeKeys = Annotated[tuple[Key, ...], Meta(min_length=1)]


class BossStock(Record):
    like: Key  # the enemy whose abilities it has
    minion: Key  # who comes when it rallies
    status: OptionalKey = ""  # what it gets when it rages
    field: OptionalKey = ""  # what its rage sets the field to


class ThemeStock(Record):
    foes: SomeKeys  # the weakest first
    bosses: dict[Key, BossStock]  # by the key of the theme's premise
    loot: SomeKeys  # everyday finds
    treasures: SomeKeys  # for secrets
    maps: tuple[Key, ...] = ()


class Pool(Record):
    path: str
    for_each_hero: int  # what a boss has before it is tuned


class Scaling(Record):
    """Names the numbers of an enemy that make it stronger, each by its path, such as "stats.hearts"."""

    pools: dict[str, Pool]  # how long it lasts, by the name of each pool whose loss is a wound
    skills: tuple[str, ...]  # how hard it hits
    usual_skill: int  # a boss's best, before it is tuned
    most_skill: int
    # What a boss gets instead when that is not enough, for each step of might that is left over:
    bonuses: dict[str, int] = {}
    guards: float = 0  # for each hero, of the theme's strongest kind


class Stock(Record):
    work: int  # how many commands of battles tuning may play
    scaling: Scaling
    boss: dict[str, Any]  # the fields that make an enemy a boss
    checks: dict[Knack, Check]
    harm: int  # of a failed check
    rupees: int = 0  # in an everyday find
    themes: dict[Key, ThemeStock] = {}


@cache
def stock_of(game: str) -> Stock | None:
    """Returns None for a game that has no such file, and so no generator."""
    file = files(type(GAMES[game]).__module__.rpartition(".")[0]) / "dungeons.toml"
    if not file.is_file():
        return None
    try:
        return msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8")), Stock)
    except (msgspec.ValidationError, tomllib.TOMLDecodeError) as error:
        raise ValueError(f"{game}'s dungeons.toml: {error}") from error
