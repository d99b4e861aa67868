from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, press
from tests.sites import site

STARTER = "The Lantern of the Sunken Shrine"


def test_friends_play_by_the_machines_name_when_it_listens_to_the_network(tmp_path, visitor):
    with site(tmp_path, host="0.0.0.0") as server:
        dm, friend = visitor(server.url), visitor(f"http://friends.test:{server.port}")
        do.create_owner(dm, server)
        do.sign_up(friend, "ana")
        do.take_hero(friend, "Pim")
        do.join(friend, STARTER, "Pim")
        follow(friend, "Go to the table")
        do.be_live(friend)
        do.open_quest(dm, STARTER)
        press(dm, "Open a session now")
        do.say(friend, "Hello from next door")
        expect(dm.locator("#log")).to_contain_text("Hello from next door")
        press(dm, "Start Wings over the Landing")
        expect(friend.locator(".fighter")).to_have_count(3)


def test_a_character_is_built_and_geared_without_javascript(server, visitor):
    page = visitor(server.url, java_script_enabled=False)
    do.sign_up(page, "ana")
    follow(page, "Make a character")
    fill(page, Name="リンク", Power=80)
    page.get_by_role("radio", name="Goron").check()
    press(page, "Create character")
    expect(page.get_by_role("alert")).to_contain_text("6 Stat Points too many")
    fill(page, Power=70)
    press(page, "Update the preview")
    expect(page.locator("#points")).to_contain_text("4 points left")
    press(page, "Create character")
    press(page, "Buy Plate Harness")
    follow(page, "To the sheet")
    expect(page.locator("#number-armor summary")).to_have_text("Armor 5")


def test_pages_fit_a_phone_and_pass_axe_in_both_themes(server, visitor):
    page = visitor(server.url, bypass_csp=True, **do.PHONE)
    faults = []

    def check():
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            found = Axe().run(page).response["violations"]
            serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
            faults.extend((page.url, theme, fault["id"], fault["nodes"][0]["html"]) for fault in serious)
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((page.url, "is wider than the screen"))

    for path in ("/", "/accounts/signup/"):
        page.goto(path)
        check()
    do.create_owner(page, server, "W" * 30)
    do.take_hero(page, "Nerissa")
    do.join(page, STARTER, "Nerissa")
    check()
    sheet = [
        f"/characters/1/{part}"
        for part in (
            "",
            "edit/",
            "shop/",
            "workshop/item/1/",
            "workshop/item/1/design/?pattern=spiked-shield",
            "export/",
        )
    ]
    for path in (
        "/",
        "/bounties/",
        "/bounties/new/",
        "/bounties/wanted/1/",
        "/quests/1/preparation/",
        "/quests/1/preparation/new/check/",
        "/accounts/me/",
        "/inbox/",
        "/chronicle/",
        "/rules/",
        "/compendium/?kind=enemy",
        "/characters/import/",
        *sheet,
    ):
        page.goto(path)
        check()
    do.open_quest(page, STARTER)
    press(page, "Open a session now")
    do.be_live(page)
    check()
    press(page, "Go The Ferry Landing")
    expect(page.get_by_role("heading", name="The Ferry Landing")).to_be_visible()
    press(page, "Ask Mind the Gap")
    expect(page.locator("#checks")).to_be_visible()
    check()
    follow(page, "Ask for a check")
    expect(page.locator("#popup")).to_be_visible()
    check()
    press(page, "Close", exact=True)
    press(page, "Start Wings over the Landing")
    page.locator(".option:enabled").first.click()
    check()
    page.keyboard.press("Escape")
    page.locator(".fighter a").first.click()
    expect(page.locator("#popup")).to_contain_text("Set Hearts or Magic")
    check()
    press(page, "Close", exact=True)
    do.show_tab(page, "log")
    do.say(page, "$30d10")
    expect(page.locator(".rolled")).to_be_visible()
    check()
    assert faults == []
