"""Holds the statuses that every entry may name: the Named and Field Effects (N), and those of the Basic Skills."""

import msgspec

from rules.record import read_toml
from rules.zurpg.language import Status

# Their order in the file is the order in which their triggers fire.
COMMON = msgspec.convert(read_toml("zurpg/content/common_statuses.toml"), dict[str, Status])
PLACE = {key: place for place, key in enumerate(COMMON)}
