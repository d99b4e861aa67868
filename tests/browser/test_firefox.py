"""A battle in Firefox. Every other browser test runs in Chromium."""

import os

import pytest
from marionette_driver.keys import Keys

from tests.browser import firefox
from tests.sites import site

A_DUEL = """
import json
from combat.entrants import Setting
from quests import party, postings, sessions
from quests.exploring import things
from tests.site.world import client_of, entry, hero_of
dm = User.objects.create_user("Marin", role="owner")
quest = postings.post(dm, title="The Belfry", story="It has a bat.", rupees=300, party_size=4)
party.join(quest, hero_of(dm, "dorrum"))
sessions.open_next(quest)
quest.refresh_from_db()
things.fight(quest.table.seats.get(is_dm=True), quest.rooms.get(), "The bat", [entry("keese")], Setting())
print(json.dumps({"table": quest.table_id, "session": client_of(dm).cookies["zurpg_session"].value}))
"""
PICTURES = """
const stage = document.querySelector(".theatre").getBoundingClientRect();
const fits = ({ left, right, top, bottom, width }) =>
  width >= 50 && left >= stage.left && right <= stage.right && top >= stage.top && bottom <= stage.bottom;
const loaded = (picture) => picture.complete && picture.naturalWidth > 0;
const figures = [...document.querySelectorAll(".fighter .figure")];
const standing = figures.map((each) => loaded(each) && fits(each.getBoundingClientRect()));
return [loaded(document.querySelector(".scenery")), ...standing];
"""
MOST_MOVES = 60  # Dorrum seldom needs a second blow, and the Keese never strikes


@pytest.fixture
def duel(tmp_path):
    if not firefox.PATH:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(firefox.MISSING)
    with site(tmp_path, A_DUEL) as server:
        yield server
    assert "Traceback" not in server.output, server.output


def move(page, element):
    """Clicks, and waits for the socket to bring the line."""
    before = len(page.find_all("#log > li"))
    element.click()
    page.wait(lambda: len(page.find_all("#log > li")) > before, "The move left no line")


def play_to_the_end(page):
    has_struck = False
    for _ in range(MOST_MOVES):
        if page.find_all(".verdict"):
            return
        if answers := page.find_all(".answer"):
            move(page, answers[-1])
        elif page.find_all("#turn[data-role=hero]") and not has_struck:
            page.see(".option", "Crush").click()
            move(page, page.see("#fighter-f1.in-reach .figure"))
            has_struck = True
        else:
            move(page, page.see("#end-turn"))
            has_struck = False


@pytest.mark.parametrize(
    ("by_night", "width", "ground"),
    [(False, 1280, "rgb(241, 230, 203)"), (True, 500, "rgb(13, 25, 19)")],
    ids=["wide by day", "narrow by night"],
)
def test_a_battle_is_played_to_its_end(duel, tmp_path, by_night, width, ground):
    with firefox.running(tmp_path, by_night) as page:
        page.set_window_rect(width=width, height=860)
        page.navigate(f"{duel.url}/healthz")
        page.add_cookie({"name": "zurpg_session", "value": duel.filled_with["session"]})
        page.navigate(f"{duel.url}/tables/{duel.filled_with['table']}/")
        page.see("#connection", "Live")
        assert page.see("body").value_of_css_property("background-color") == ground
        page.wait(lambda: page.execute_script(PICTURES) == [True] * 3, "The scenery and two figures do not show")

        play_to_the_end(page)
        page.see(".verdict", "The party wins!")
        page.see("#fighter-f1", "Fallen")

        page.see("#chat textarea").send_keys("Sorry, bat.", Keys.ENTER)
        page.see("#log", "Sorry, bat.")
        assert page.errors_from(duel.url) == []
