"""Shared source, templates, scripts and styles never name a game. import-linter does the same for imports."""

import re
import tomllib

import pytest

from rules.games import GAMES
from tests.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = [*PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"], "templates", "static"]


def shared_lines():
    """Migrations are left out, since they say what was."""
    for folder in FOLDERS:
        for file in (ROOT / folder).rglob("*"):
            path = file.relative_to(ROOT)
            if file.suffix in (".py", ".html", ".js", ".css") and not {"migrations", *GAMES} & set(path.parts):
                for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                    yield f"{path}:{number}", line


def names(key, line):
    if line.startswith("GAMES = ["):
        return False
    if key != PROJECT["project"]["name"]:
        return key in line.lower()
    # The site and its command are called after this game, so its key counts only where it is used as one.
    line = re.sub(rf'(?:prog=|user_data_\w+\()"{key}"', "", line)
    return bool(re.search(rf"""["']{key}["'/]|(?:game=|games[./]|rules[./]|load ){key}\b""", line))


@pytest.mark.parametrize("key", GAMES)
def test_nothing_shared_names_an_installed_game(key):
    assert [place for place, line in shared_lines() if names(key, line)] == []


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("line", ['if quest.game == "KEY":', "{% include 'KEY/a.html' %}", 'href="?game=KEY"'])
def test_a_line_that_names_one_is_noticed(key, line):
    assert names(key, line.replace("KEY", key))
