"""Holds ZURPG's guide for players, which also lists every Named Effect."""

from functools import cache

import msgspec

from rules.guide import Guide
from rules.record import Record, read_toml
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.text.describe import describe_status


class ZurpgGuide(Guide):
    effect_rulings: dict[str, str] = {}  # by status


class Effect(Record):
    key: str
    name: str
    affinity: str
    rule: str
    ruling: str
    is_field: bool


@cache
def guide() -> ZurpgGuide:
    return msgspec.convert(read_toml("zurpg/guide.toml") | read_toml("zurpg/rulings.toml"), ZurpgGuide)


@cache
def effects() -> list[Effect]:
    """Lists the common statuses for the guide, written from the same data that the engine plays."""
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
