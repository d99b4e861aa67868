"""The Miller's Cellar, played to its ending by a DM and by a player on a phone."""

import re

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.test_everyone import faults_of
from tests.sites import site

CELLAR = """
import json
from tests.site.adventures.parties import Party, millers_cellar
from tests.site.world import client_of, hero_of
people = {"dm": User.objects.create_user("Marin", role="owner"), "ana": User.objects.create_user("Ana")}
Party(people["dm"], millers_cellar(), hero_of(people["ana"], "tamsin"))
print(json.dumps({"sessions": {who: client_of(u).cookies["zurpg_session"].value for who, u in people.items()}}))
"""
WIDTH = ("is wider than the screen",)


def check(dm, ana):
    assert faults_of(ana) == []
    assert [fault for fault in faults_of(dm) if fault[1:] != WIDTH] == []


def be_in(room, *pages):
    for page in pages:
        expect(page.locator("#camp .marquee h2")).to_have_text(room)


def on_the_map(page, room):
    return page.locator("#chart").get_by_role("button", name=re.compile(f"^{room}"))


def win(dm):
    expect(dm.locator("#turn")).to_be_visible()
    do.use_tool(dm, "End the battle", "End it", Winner="The party")
    do.press(dm, "Close the battle")
    do.show_tab(dm, "log")


def play(dm, ana):
    def propose(label, answer="Yes"):
        ana.locator("#deeds").get_by_role("button", name=label).click()
        dm.locator(".proposal").get_by_role("button", name=answer).click()
        expect(dm.locator(".proposal")).to_have_count(0)

    expect(ana.get_by_role("button", name="It takes a Small Key")).to_be_disabled()
    do.press(ana, "Ask Hob")
    do.press(ana, "Take it back")
    expect(ana.locator("#proposed")).to_have_count(0)
    expect(dm.locator(".proposal")).to_have_count(0)
    ana.locator(".person").tap()
    expect(dm.locator(".proposal")).to_contain_text("Ask Hob what happened")
    check(dm, ana)
    do.press(dm, "Yes", exact=True)
    expect(ana.locator("#tokens")).to_contain_text("Small Key")
    expect(dm.locator(".bubble")).to_contain_text("It groaned")
    expect(ana.locator(".told").get_by_text("It groaned")).to_be_in_viewport()

    do.press(dm, "Speak as Hob the miller")
    do.press(dm, "Speak as Hob the miller")
    dm.keyboard.type("Mind the third step.\n")
    expect(ana.locator("#log .voiced:has(.face)").last).to_contain_text("Hob the miller NPC: Mind the third step.")

    propose("South")
    win(dm)
    be_in("The Flour Store", dm, ana)
    dm.locator("#script summary", has_text="Shift the millstone").click()
    propose("Look closer")
    do.press(dm, "Skip the trial")  # what the DM had opened is still open
    expect(ana.locator("#tokens")).to_contain_text("Keg")
    propose("West")
    propose("Open the tin")
    do.press(ana, "Take Red Potion")

    do.press(dm, "Let the adventure answer")
    expect(dm.locator("#answering")).to_have_attribute("aria-pressed", "true")
    do.press(ana, "East: The Flour Store")
    be_in("The Flour Store", ana)
    do.press(ana, "East", exact=True)
    be_in("The Sluice", dm, ana)
    do.press(dm, "Let the adventure answer")
    expect(dm.locator("#answering")).to_have_attribute("aria-pressed", "false")

    propose("Speak to the brass face")
    answer = ana.get_by_label("Your answer")
    answer.fill("a clock")
    answer.press("Enter")
    expect(dm.locator(".proposal")).to_contain_text("would call it wrong")
    expect(answer).to_be_empty()
    answer.fill("a riv")
    ana.set_viewport_size({"width": 360, "height": 380})  # the keyboard
    do.press(dm, "Wrong")
    for part in (ana.locator(".riddle .prose").first, ana.locator(".riddle .hint"), answer):
        expect(part).to_be_in_viewport(ratio=1)
    expect(answer).to_be_focused()
    check(dm, ana)
    ana.keyboard.type("er\n")
    ana.set_viewport_size(do.PHONE["viewport"])
    expect(dm.locator(".proposal")).to_contain_text("“a river”")
    do.press(dm, "Right")

    on_the_map(dm, "The Bricked-Up Nook").click()
    be_in("The Bricked-Up Nook", dm, ana)
    do.press(dm, "Undo")
    be_in("The Sluice", dm, ana)
    propose("South")
    win(dm)
    be_in("The Wheel Pit", dm, ana)

    do.show_tab(ana, "map")
    expect(ana.locator(".map-room.here")).to_be_in_viewport(ratio=1)
    check(dm, ana)
    on_the_map(ana, "The Mill Yard").tap()
    do.press(dm, "Yes", exact=True)
    do.show_tab(ana, "stage")
    propose("Tell Hob that the wheel turns")
    for page in (dm, ana):
        expect(page.locator("#ending")).to_contain_text("The mill turns again.")
    expect(dm.locator("#ending").get_by_role("link", name="End the quest")).to_be_visible()


def test_a_dm_and_a_player_on_a_phone_play_an_adventure_to_its_ending(tmp_path, visitor):
    with site(tmp_path, CELLAR) as server:
        dm, ana = visitor(server.url), visitor(server.url, **do.PHONE)
        for who, page in (("dm", dm), ("ana", ana)):
            do.become(page, server, who)
            page.goto("/tables/1/")
            do.be_live(page)
        play(dm, ana)
    assert "Traceback" not in server.output, server.output
