"""The abilities of forum.jsonl that touch a battle, as entries, by their forum names."""

import json
import tomllib
from pathlib import Path

import msgspec

from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.entries import Entry

HERE = Path(__file__).parent
FORUM = [json.loads(line) for line in (HERE / "forum.jsonl").read_text(encoding="utf-8").splitlines()]

# Every sheet has these already, so they need no holding.
BASIC = {
    "Basic Counter": BASIC_SKILLS["counter"],
    "Cover": BASIC_SKILLS["cover"],
    "Reverse Cover": BASIC_SKILLS["cover"],
    "Hide": BASIC_SKILLS["hide"],
    "Sneak-Up": BASIC_SKILLS["sneak-up"],
    "Two Hands for One": BASIC_SKILLS["two-hands"],
}


def read(*files: Path) -> dict[str, Entry]:
    found = {}
    for file in files:
        for key, data in tomllib.loads(file.read_text(encoding="utf-8")).items():
            try:
                entry = msgspec.convert(data, Entry)
            except msgspec.ValidationError as error:
                raise ValueError(f"{file.name}, [{key}]: {error}") from error
            if found.setdefault(entry.name, entry) is not entry:
                raise ValueError(f"{file.name}: {entry.name} is written twice")
    return found


ENTRIES: dict[str, Entry] = read(*sorted((HERE / "entries").glob("*.toml"))) | BASIC
