"""Holds the common patterns that the workshop starts from."""

from typing import Any

import msgspec

from rules.record import Record, read_toml


class Pattern(Record):
    title: str
    hint: str
    draft: dict[str, Any]


PATTERNS = msgspec.convert(read_toml("zurpg/content/patterns.toml"), dict[str, Pattern])
