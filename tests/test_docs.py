"""Every path in backticks and every relative link in the Markdown files leads somewhere."""

import re

import pytest

from rules.games import GAMES
from tests.server import ROOT

PAGES = sorted(str(page.relative_to(ROOT)) for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")))
FILES = {
    f"/{file.relative_to(ROOT).as_posix()}"
    for top in ROOT.iterdir()
    if top.name == ".ci" or not top.name.startswith(".")
    for file in (top, *top.rglob("*"))
}
PATH = re.compile(r"[\w.-]+(?:/[\w.-]*)+|[\w.-]+\.(?:py|html|js|css|toml|yaml|jsonl|md)")
NOT_IN_A_CHECKOUT = (".venv/", "uploads/", "backups/")  # the last two are in a site's data folder


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def exists(path):
    """A path may leave out its first folders, as a template's name does. KEY is the key of any game."""
    endings = tuple(f"/{path.rstrip('/').replace('KEY', key)}" for key in GAMES)
    return path.startswith(NOT_IN_A_CHECKOUT) or any(file.endswith(endings) for file in FILES)


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_path_in_backticks_exists(page):
    words = [word for code in re.findall(r"`([^`]+)`", prose_of(ROOT / page)) for word in code.split()]
    assert [word for word in words if PATH.fullmatch(word) and not exists(word)] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub("`[^`]+`", "", prose_of(ROOT / page))):
        path, _, anchor = link.partition("#")
        target = (ROOT / page).parent / path if path else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(link)
    assert broken == []
