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
        press(dm, "Reveal Wings over the Landing")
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
