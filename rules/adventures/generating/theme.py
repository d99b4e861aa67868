"""Defines a theme, which is a file in `themes/`: the words and scenery of one kind of dungeon, for every game.

A room's `text`, and a `sight`, are told at every visit, so they must stay true after everything there is done.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.adventures.model import Key, Name, OptionalKey, Person, Riddle, Scenery, Text, Token
from rules.record import Record

Knack = Literal["strength", "agility", "wits"]  # each game says which of its checks tries it
Keepsake = Annotated[str, Meta(min_length=1, max_length=60)]


class Deed(Record):
    name: Name  # its button
    text: Text  # told when it is done
    figure: OptionalKey = ""


class Place(Record, kw_only=True):
    name: Name
    text: Text
    scenery: Scenery = ""  # blank for the theme's


class Lair(Place, kw_only=True):
    """Describes a room with a battle. The game picks the foes, so its words name none."""

    fight: Deed  # its name is told as the foes appear, and its text when they are beaten


class Hall(Place, kw_only=True):
    find: Deed  # yields a key or loot, which its words do not name


class Feature(Place, kw_only=True):
    """Describes something that has a room of its own in a large dungeon, and shares one in a small dungeon."""

    sight: Text  # a sentence that is added to the text of a room that it shares
    deed: Deed


class Puzzle(Feature, kw_only=True):
    """Describes a riddle. It opens a door or yields a find, so its deed's text says neither."""

    riddle: Riddle
    gate: Text  # the door that it opens, while that is shut


class Trial(Feature, kw_only=True):
    """Describes a check. It opens a door or yields a find, so its deed's text says neither."""

    tries: Knack
    reason: Name
    failure: Text
    gate: Text


class Trap(Deed, kw_only=True):
    """Describes a check that is sprung on whoever comes in. Its name is what happens, and its text the escape."""

    tries: Knack
    reason: Name
    failure: Text


class Secret(Place, kw_only=True):
    """Describes a room behind a hidden door."""

    hint: Text  # told in the room before it
    find: Deed
    keepsake: Keepsake


class Cache(Deed, kw_only=True):
    """Describes loot that is hidden in any room."""

    hint: Text


class Barrier(Record):
    """Describes a door that is opened by a deed."""

    text: Text  # while it is shut
    deed: Deed


class Stash(Deed, kw_only=True):
    """Describes loot that is in plain sight, and takes the dungeon's item to reach."""

    sight: Text


class Item(Record):
    """Describes a dungeon's item, and what it overcomes."""

    name: Name
    figure: Key
    find: Deed
    obstacles: Annotated[tuple[Barrier, ...], Meta(min_length=2)]
    stash: Stash


class Boss(Record):
    """Describes a boss. Each game says which of its enemies it fights like."""

    name: Name
    figure: Key
    text: Text  # on its card
    room: Place
    door: Text  # which the big key opens
    fight: Deed
    rallies: Text  # told when it calls for help
    rages: Text  # told when it is nearly beaten


class Premise(Record):
    """Describes a reason to go."""

    titles: Annotated[tuple[Name, ...], Meta(min_length=1)]
    story: Text
    entrance: Place
    patron: Person
    ask: Deed  # the patron says its text
    boss: Boss
    prize: Token  # what the patron wants
    take: Deed  # the prize, once the boss is beaten
    thanks: Deed  # the patron says its text
    ends: Text


class Theme(Record):
    name: Name
    scenery: Scenery
    small_key: Name
    big_key: Name
    locks: Annotated[tuple[Text, ...], Meta(min_length=1)]  # doors that a small key opens
    premises: Annotated[dict[Key, Premise], Meta(min_length=1)]
    items: Annotated[tuple[Item, ...], Meta(min_length=1)]
    short_cuts: Annotated[tuple[Barrier, ...], Meta(min_length=1)]  # seen from one side, and opened from the other
    lairs: tuple[Lair, ...]
    halls: tuple[Hall, ...]
    rests: tuple[Feature, ...]
    puzzles: tuple[Puzzle, ...]
    trials: tuple[Trial, ...]
    traps: tuple[Trap, ...]
    secrets: tuple[Secret, ...]
    caches: tuple[Cache, ...]


@cache
def theme_called(key: str) -> Theme:
    text = (files(__package__) / "themes" / f"{key}.toml").read_text(encoding="utf-8")
    try:
        return msgspec.convert(tomllib.loads(text), Theme)
    except (msgspec.ValidationError, tomllib.TOMLDecodeError) as error:
        raise ValueError(f"The theme {key}.toml: {error}") from error
