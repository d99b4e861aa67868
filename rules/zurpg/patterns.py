"""The common patterns that the workshop starts from."""

import tomllib
from importlib.resources import files
from typing import Any

import msgspec

from rules.record import Record


class Pattern(Record):
    title: str
    hint: str
    draft: dict[str, Any]


PATTERNS = msgspec.convert(
    tomllib.loads((files(__package__) / "patterns.toml").read_text(encoding="utf-8")), dict[str, Pattern]
)
