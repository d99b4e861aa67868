"""Holds the base of all plain data that never changes, and reads this package's TOML files."""

import tomllib
from importlib.resources import files
from typing import Any, dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Holds plain data that never changes. Unknown keys are refused at load."""


def read_toml(path: str) -> dict[str, Any]:
    """Reads a file of this package, such as "KEY/guide.toml"."""
    return tomllib.loads(files("rules").joinpath(path).read_text(encoding="utf-8"))
