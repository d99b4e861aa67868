"""Loads the content that comes with the site."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from rules.game import Json
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.analysis.faults.names import name_faults
from rules.zurpg.content.entries import Enemy, Entry, Hero, Race

Content = Entry | Race | Enemy | Hero

_KINDS: dict[type[Content], str] = {Race: "race", Enemy: "enemy", Hero: "hero"}
_FILES: dict[str, type[Content]] = {"races.toml": Race, "enemies.toml": Enemy, "heroes.toml": Hero}


def kind_of(content: Content) -> str:
    return content.kind if isinstance(content, Entry) else _KINDS[type(content)]


def read(kind: str, data: Json) -> Content:
    return msgspec.convert(data, next((shape for shape, name in _KINDS.items() if name == kind), Entry))


@cache
def _read_files() -> tuple[dict[str, Content], dict[str, str]]:
    """Returns the content, and the name of the file that each is in, both by key."""
    found: dict[str, Content] = {}
    homes: dict[str, str] = {}
    for file in sorted((files(__package__) / "built_in").iterdir(), key=lambda file: file.name):
        for key, data in tomllib.loads(file.read_text(encoding="utf-8")).items():
            if key in found:
                raise ValueError(f"{file.name}: the key {key} is used twice")
            try:
                found[key] = msgspec.convert(data, _FILES.get(file.name, Entry))
            except msgspec.ValidationError as error:
                raise ValueError(f"{file.name}, [{key}]: {error}") from error
            homes[key] = file.name
    return found, homes


def built_in() -> dict[str, Content]:
    """Returns all the content by key. A key is for ever, because sheets refer to it."""
    return _read_files()[0]


def check_built_in() -> None:
    """Raises at the first part that could never play. It is too slow for every process to do as it starts."""
    found, homes = _read_files()
    for key, content in found.items():
        for path, reason in (*faults_in(content), *name_faults(content, lambda _: found.values())):
            raise ValueError(f"{homes[key]}, [{key}], {'.'.join(map(str, path))}: {reason}")
