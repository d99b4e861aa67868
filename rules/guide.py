"""The player's guide: the rules in short, with where each comes from, and the house rulings."""

from functools import cache
from typing import Literal

import msgspec

from rules.games import DEFAULT_GAME
from rules.record import Record, read_toml
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.text.describe import describe_status


class Point(Record):
    text: str
    source: Literal["rulebook", "forum", "house"] = "rulebook"


class Section(Record):
    key: str
    title: str
    points: tuple[Point, ...]


class Topic(Record):
    title: str
    rulings: tuple[str, ...]


class Guide(Record):
    sections: tuple[Section, ...]
    topics: tuple[Topic, ...]  # the finer house rulings: what the site does where the rulebook is silent
    effect_rulings: dict[str, str] = {}  # by status


class Effect(Record):
    key: str
    name: str
    affinity: str
    rule: str
    ruling: str
    is_field: bool


@cache
def guide(game: str = DEFAULT_GAME) -> Guide:
    return msgspec.convert(read_toml(f"{game}/guide.toml") | read_toml(f"{game}/rulings.toml"), Guide)


@cache
def effects() -> list[Effect]:
    """Written from the same data that the engine plays."""
    return [
        Effect(
            key,
            status.name,
            status.category or "",
            describe_status(status, {}),
            guide().effect_rulings.get(key, ""),
            status.field,
        )
        for key, status in sorted(COMMON.items(), key=lambda each: each[1].name)
    ]
