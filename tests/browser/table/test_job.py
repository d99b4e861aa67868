"""Two friends on a standing job, one of them on a phone, with no DM."""

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.test_everyone import faults_of
from tests.sites import site

JOB = """
import json
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.world import client_of, hero_of
people = {name: User.objects.create_user(name) for name in ("ana", "cai")}
phase = {"foe": "keese", "falls": True, "text": "Its aunt arrives.", "add": {"keese": 1}}
bat = {"name": "A bat", "on_entry": True, "battle": {"foes": {"keese": 1}, "phases": [phase]}}
rooms = {"yard": [], "hall": [bat, {"name": "Go home", "ends": "All is well."}]}
job = publish(User.objects.create_user("Marin", role="owner"), adventure(**rooms), reward={"rupees": 40})
Runners(job, hero_of(people["ana"], "tamsin"), hero_of(people["cai"], "dorrum"), with_companions=True)
print(json.dumps({"sessions": {who: client_of(u).cookies["zurpg_session"].value for who, u in people.items()}}))
"""
NOTE_PROCLAMATIONS = """() => new MutationObserver(() => {
  window.proclaimed ??= document.querySelector(".proclaimed")?.textContent.trim();
}).observe(document.querySelector(".spectacle"), { childList: true })"""


def test_two_friends_point_fight_skip_the_pauses_and_are_paid(tmp_path, visitor):
    with site(tmp_path, JOB) as server:
        ana, cai = pages = visitor(server.url, **do.PHONE), visitor(server.url)
        for page, who in zip(pages, ("ana", "cai"), strict=True):
            do.become(page, server, who)
            page.goto("/tables/1/")
            do.be_live(page)
        do.say(ana, "Ready?")
        expect(cai.locator("#log")).to_contain_text("Ready?")
        do.press(cai, "East")
        expect(cai.locator("#proposed")).to_contain_text("Waiting for the leader")
        expect(ana.locator("#lead")).to_contain_text("Dorrum points the way")
        assert faults_of(ana) == []
        do.follow(ana, "Party", exact=True)
        for companion in ("Nerissa", "Pim"):  # or they might win before anyone had a turn
            do.press(ana, f"Play {companion}")
            expect(ana.get_by_role("button", name=f"Autopilot for {companion}")).to_be_visible()
        assert faults_of(ana) == []
        do.press(ana, "Close")
        do.press(ana, "Agree")
        do.press(cai, "Fight!")
        ana.evaluate(NOTE_PROCLAMATIONS)
        for page, hero in zip(pages, ("Tamsin", "Dorrum"), strict=True):
            expect(page.locator("#camp")).to_have_count(0)  # where a hero's name leads to their sheet
            page.locator(".fighter").get_by_role("link", name=hero, exact=True).click()
            expect(page.locator("#automate")).to_be_visible()
        for page in pages:  # one straight after the other, or the first might win alone
            do.press(page, "Put on autopilot")
        expect(ana.locator("#popup")).to_be_hidden()
        do.follow(ana, "Party", exact=True)
        ana.evaluate("localStorage.setItem('skips pauses', 'true')")
        for companion in ("Nerissa", "Pim"):
            do.press(ana, f"Autopilot for {companion}")
            expect(ana.get_by_role("button", name=f"Play {companion}")).to_be_visible()
        do.press(ana, "Close")
        expect(cai.locator("#popup")).to_be_hidden()
        do.press(cai, "Go home")
        expect(ana.locator("#purse")).to_contain_text("100")
        assert ana.evaluate("window.proclaimed") == "Its aunt arrives."
        do.press(ana, "Finish the job")
        expect(ana.locator("#homecoming .call")).to_contain_text("Tamsin earns 90 Rupees")
        expect(cai.locator("#homecoming .call")).to_contain_text("Dorrum earns 90 Rupees")
        expect(ana.locator(".proclaimed")).to_have_count(0)  # as it fades, axe would fault its contrast
        assert faults_of(ana) == []
    assert "Traceback" not in server.output, server.output
