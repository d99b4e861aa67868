"""An evening with `make dev`, on a copy of the checkout."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import clicks
from tests.process.table import soon
from tests.server import ROOT, environment

QUEST = "The Lantern of the Sunken Shrine"
A_RESTART = 45_000  # milliseconds, on a busy machine
FIRST_PING = 3000  # a new page learns after a second which server it has, and only then can it notice another


@pytest.fixture
def checkout(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=shutil.ignore_patterns(".*", "tests", "docs"))


@pytest.fixture
def url(tmp_path, checkout):
    """The shell names a real site, which must be left alone: its DATABASE_URL would even stop a start."""
    log, real = tmp_path / "dev.log", tmp_path / "real"
    with log.open("w") as out:
        process = subprocess.Popen(
            [sys.executable, "-m", "development", "--port", "0"],
            env=environment(real, DATABASE_URL="no address", ZURPG_URL="https://play.test"),
            cwd=checkout,
            stdout=out,
            stderr=out,
        )
    try:
        soon(lambda: re.search("ZURPG is at|Traceback", log.read_text()))
        started = re.search(r"(http://127\.0\.0\.1:\d+)/dev/ \(throwaway data in (.+)\)", log.read_text())
        assert started, log.read_text()
        yield started[1]
    finally:
        process.terminate()
        process.wait(60)
    assert (real.exists(), Path(started[2]).exists()) == (False, False)


def append(file, text):
    file.write_text(file.read_text() + text)


def test_a_developer_plays_edits_and_sees_each_change_and_each_error(url, checkout, visitor):
    ana, dm = visitor(url), visitor(url)
    for page, name in ((ana, "Ana"), (dm, "Marin")):
        page.goto("/dev/")
        clicks.press(page, f"{name} at {QUEST}")
        clicks.be_live(page)
    expect(dm.locator(".fighter").first).to_be_visible()
    clicks.say(ana, "Is this thing on?")
    expect(dm.locator("#log")).to_contain_text("Is this thing on?")
    ana.context.close()  # a change reloads only one browser

    append(checkout / "templates/combat/card.html", "<i>A remembered part</i>")
    expect(dm.locator(".fighter").first).to_contain_text("A remembered part")
    append(checkout / "static/css/site.css", "body { word-spacing: 3px; }")
    expect(dm.locator("body")).to_have_css("word-spacing", "3px")

    dm.evaluate("document.body.dataset.old = ''")
    dm.wait_for_timeout(FIRST_PING)
    append(checkout / "games/zurpg/quests/sample.toml", "\n")
    expect(dm.locator("body[data-old]")).to_have_count(0, timeout=A_RESTART)
    clicks.be_live(dm)
    expect(dm.locator("#log")).to_contain_text("Is this thing on?")

    dm.goto("/inbox/")
    dm.wait_for_timeout(FIRST_PING)
    append(checkout / "accounts/notices/views.py", "\n\ndef show_inbox(request):\n    raise KeyError('a slip')\n")
    expect(dm.locator("#summary")).to_contain_text("KeyError at /inbox/", timeout=A_RESTART)
    expect(dm.locator("#summary")).to_have_css("background-color", "rgb(255, 255, 204)")
