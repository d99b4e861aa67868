"""A hero is dressed by keyboard on a phone, with the figure in view."""

import re

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, press
from tests.browser.test_everyone import faults_of


def test_the_figure_follows_the_race_and_colours_and_stays_in_view(server, visitor):
    page = visitor(server.url, **do.PHONE)
    do.sign_up(page, "ana")
    follow(page, "Make a character")
    fill(page, Name="Bo")
    page.get_by_role("radio", name="Goron").check()
    page.get_by_role("group", name="Clothes").get_by_role("radio", name="As drawn").focus()
    page.keyboard.press("ArrowRight")
    figure = page.locator(".pinned .figure")
    expect(figure).to_have_attribute("src", "/art/costumes/goron.svg?clothes=red")
    expect(figure).to_be_in_viewport(ratio=1)
    faults = faults_of(page, thin_out=True)

    page.reload()  # the draft brings the choices back
    expect(figure).to_have_attribute("src", "/art/costumes/goron.svg?clothes=red")
    press(page, "Create character")
    press(page, "Buy Oak Shield")
    follow(page, "To the sheet")
    follow(page, "Appearance")
    page.get_by_role("group", name="Skin").get_by_role("radio", name="Stone").check()
    expect(figure).to_have_attribute("src", re.compile("clothes=red&skin=stone"))
    press(page, "Save")
    expect(page.locator(".standing > .figure")).to_have_attribute("src", re.compile("clothes=red&skin=stone"))
    assert faults + faults_of(page) == []
