"""Holds the Basic Skills, which every sheet has without buying them."""

import msgspec

from rules.record import read_toml
from rules.zurpg.content.entries import Entry

BASIC_SKILLS = msgspec.convert(read_toml("zurpg/content/basic_skills.toml"), dict[str, Entry])
