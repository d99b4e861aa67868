import msgspec

from rules.record import read_toml
from rules.zurpg.entries import Entry

BASIC_SKILLS = msgspec.convert(read_toml("zurpg/basic_skills.toml"), dict[str, Entry])
