import tomllib
from importlib.resources import files

import msgspec

from rules.zurpg.entries import Entry

BASIC_SKILLS = msgspec.convert(
    tomllib.loads((files(__package__) / "basic_skills.toml").read_text(encoding="utf-8")), dict[str, Entry]
)
