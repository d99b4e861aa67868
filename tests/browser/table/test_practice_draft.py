"""The choices for a practice outlast a reload, until it is set up."""

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, press


def test_the_set_up_of_a_practice_is_kept_until_it_is_taken(sample, visitor):
    do.become(page := visitor(sample.url), sample, "dm")
    page.goto("/practice/")
    fill(page, Keese=2, Friends_beside_you="Nobody by this name")
    page.reload()
    expect(page.get_by_label("Keese", exact=True)).to_have_value("2")
    expect(page.get_by_label("Friends beside you")).to_have_value("Nobody by this name")
    fill(page, Friends_beside_you="")
    press(page, "Fight", exact=True)
    expect(page.locator(".marquee h2")).to_contain_text("Keese ×2")
    page.goto("/practice/")
    expect(page.get_by_label("Keese", exact=True)).to_have_value("0")
