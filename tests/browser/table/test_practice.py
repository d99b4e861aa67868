import re

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, press


def test_a_newcomer_goes_from_the_front_page_through_the_guided_battle(server, visitor):
    page = visitor(server.url, **do.PHONE)
    page.goto("/")
    press(page, "Try a guided battle")
    do.be_live(page)
    coach = page.locator("#coach")
    expect(coach).to_contain_text("Tap Slash")
    press(page, re.compile("^Slash"))
    expect(page.locator(".aim:visible")).to_contain_text(re.compile(r"\d+% hit"))
    do.moving(page, page.locator(".aim:visible").click)
    expect(coach).to_contain_text("Rolls and Cover")
    do.attack(page, "Cover", "Pip")
    do.end_turn(page)
    expect(page.locator("#log")).to_contain_text("Straw Knight's Broom")
    expect(page).to_have_title(re.compile("Your turn"))
    do.attack(page, "Ember", "Straw Knight")
    expect(page.locator("#coach, #again")).to_contain_text(re.compile("Charging|wins"))
    follow(page, "Sign up")
    fill(page, Name="ana", Password=do.PASSWORD)
    press(page, "Sign up")
    press(page, re.compile("^Set out with Tamsin"))
    do.be_live(page)
    expect(page).to_have_title(re.compile("The Miller's Cellar"))


def test_the_autopilot_plays_a_battle_out_and_the_bench_draws_its_charts(server, visitor):
    dm = visitor(server.url)
    do.create_owner(dm, server)
    do.take_hero(dm, "Dorrum")
    do.join(dm, "The Lantern of the Sunken Shrine", "Dorrum")
    follow(dm, "Read it")
    follow(dm, "Try it on the bench")
    wings = dm.locator("option", has_text="Wings over the Landing")
    dm.locator("select", has=wings).select_option(wings.get_attribute("value"))
    press(dm, "Try it")
    expect(dm.locator("#bench")).to_contain_text("From 400 battles", timeout=60_000)
    expect(dm.locator("#bench progress")).to_have_count(0)
    expect(dm.locator(".chances li")).to_have_count(3)
    dm.goto("/quests/1/")
    press(dm, "Open a session now")
    do.start_battle(dm, Keese=1)
    do.use_tool(dm, ("Keese", "Set Hearts or Magic"), "Set", Hearts=1)
    do.show_tab(dm, "tools")
    do.moving(dm, lambda: press(dm, "Foes on autopilot"))
    dm.locator(".fighter").get_by_role("link", name="Dorrum").click()
    press(dm, "Put on autopilot")
    expect(dm.locator("#closing")).to_be_attached(timeout=90_000)
