"""The statuses that every entry may name: the Named and Field Effects (N), and those of the Basic Skills."""

import tomllib
from importlib.resources import files

import msgspec

from rules.zurpg.language import Status

# Their order in the file is the order in which their triggers fire.
COMMON = msgspec.convert(
    tomllib.loads((files(__package__) / "statuses.toml").read_text(encoding="utf-8")), dict[str, Status]
)
PLACE = {key: place for place, key in enumerate(COMMON)}
