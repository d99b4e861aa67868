import re

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, press
from tests.browser.test_everyone import faults_of


def tap_square(page, x, y, grid="#grid"):
    svg = page.locator(grid)
    cell = svg.bounding_box()["width"] / int(svg.get_attribute("viewBox").split()[2])
    svg.click(position={"x": (x + 0.5) * cell, "y": (y + 0.5) * cell})


def token(page, name):
    return page.locator(f".token[data-name='{name}']")


def redraw(page):
    """As when a phone wakes."""
    page.locator("#stage .round").evaluate("round => round.replaceChildren()")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#stage .round")).not_to_be_empty()


def test_a_character_is_built_on_a_phone_and_plays_an_encounter_to_its_end(server, visitor):
    dm, ana = visitor(server.url), visitor(server.url, **do.PHONE)
    do.create_owner(dm, server)
    do.sign_up(ana, "ana")
    follow(ana, "Characters")
    follow(ana, "Build for Skirmish")
    fill(ana, Name="Wren", Speed=1, Rank_in_Longblade=4)
    expect(ana.locator("#points")).to_contain_text("1 AP too many")
    ana.get_by_role("checkbox", name="Frost", exact=True).check()
    expect(ana.locator("#points")).to_contain_text("0 AP left")
    press(ana, "Create character")
    follow(dm, "Approvals")
    for name in ("Longblade", "Frost"):
        press(dm, f"Approve {name}")

    dm.goto("/compendium/?game=skirmish")
    follow(dm, "New map")
    fill(dm, Name="The yard", Squares_across=12, Squares_down=3)
    dm.get_by_label("Squares down").blur()
    tap_square(dm, 2, 2, "svg.map")
    dm.get_by_label("Foe token").check()
    tap_square(dm, 9, 2, "svg.map")
    press(dm, "Save the map")

    dm.goto("/bounties/new/?game=skirmish")
    fill(dm, Title="Yard work", Story="A bandit.")
    press(dm, "Pin it to the board")
    do.join(ana, "Yard work", "Wren")
    press(dm, "Open a session now")
    follow(ana, "Go to the table")
    do.be_live(ana)
    follow(dm, "Start a battle")
    dm.get_by_text("How it opens").click()
    dm.locator("#popup").get_by_label("Map").select_option(label="The yard")
    fill(dm, Bandit=1)
    press(dm, "Start the battle")

    expect(ana.locator("#map-box .column-names span")).to_have_text(list("ABCDEFGHIJKL"))
    expect(token(ana, "Wren")).to_be_in_viewport()
    expect(token(ana, "Bandit")).not_to_be_in_viewport()
    expect(ana.locator("#find-foes")).to_have_text("1 foe →")
    expect(ana.locator("#beyond .foes")).to_be_in_viewport()
    expect(ana.locator("#zoom")).to_have_text("Zoom out")
    first_piece = ana.locator(".terrain use").first.element_handle()

    # A Delay, with its trigger, interrupts the bandit's turn.
    press(ana, "More")
    press(ana, re.compile("^Delay"))
    fill(ana, The_trigger="The bandit comes close")
    do.moving(ana, ana.locator(".aim:visible").click)
    expect(dm.locator("#turn")).to_contain_text("Bandit's turn")
    expect(token(ana, "Bandit")).to_be_in_viewport()
    expect(ana.locator("#map-box .row-names")).to_be_in_viewport(ratio=0.9)
    for _ in range(2):  # whoever has used a button by keyboard keeps their place on the map too
        dm.locator("#more").press("Enter")
    dm.locator("#grid").focus()
    for key in ["ArrowLeft"] * 5 + ["Enter"]:
        dm.keyboard.press(key)
    redraw(dm)
    expect(dm.locator("#spoken")).to_contain_text("E3: in reach")
    ana.locator("#grid").dispatch_event("touchmove")  # Ana has just scrolled, so the map stays where she put it
    scrolled = ana.locator("#map-box").evaluate("box => box.scrollLeft = box.scrollWidth - box.clientWidth")
    dm.keyboard.press("Enter")
    expect(token(ana, "Bandit")).to_have_attribute("data-at", "4,2")
    ana.wait_for_timeout(500)
    assert ana.locator("#map-box").evaluate("box => box.scrollLeft") == scrolled
    assert first_piece.evaluate("piece => piece.isConnected")
    expect(dm.locator("#spoken")).to_be_empty()
    press(ana, "It has happened")

    # The path goes round the wall, and shows who would be in range.
    expect(ana.locator("#grid .lit")).to_be_attached()
    tap_square(ana, 3, 2)
    expect(ana.locator("#grid .route")).to_have_attribute("d", "M1.5 2.5L1.5 1.5L2.5 1.5L3.5 1.5L3.5 2.5")
    expect(token(ana, "Bandit")).to_have_class(re.compile("in-range"))
    assert faults_of(ana) == []
    do.moving(ana, lambda: press(ana, "Move to D3 (4)"))

    press(ana, re.compile("^Longblade"))
    tap_square(ana, 4, 2)
    expect(ana.locator(".dock .refusal")).to_contain_text("Describe your action")
    fill(ana, Describe_your_action="I vault the wall & swing.")
    tap_square(ana, 4, 2)
    expect(ana.locator(".answers")).to_be_visible()
    expect(dm.locator("#clash")).to_have_text("Wren attacks Bandit with Longblade")
    do.moving(ana, lambda: press(ana, "Surge, +3"))
    expect(ana.locator("#answer-keep")).to_contain_text("of 30 SP")
    do.moving(ana, lambda: press(ana, "Keep it"))
    expect(dm.locator("#log")).to_contain_text("Wren: I vault the wall & swing.")
    do.use_tool(dm, ("Bandit", "Set SP or WP"), "Set", SP=0)
    expect(ana.locator("#actions")).to_contain_text("The party wins!")
    press(dm, "Close the battle")
    expect(ana.get_by_role("img", name="27 of 30 SP")).to_be_visible()
    press(dm, "Call a rest")
    expect(ana.get_by_role("img", name="30 of 30 SP")).to_be_visible()
    follow(dm, "Replay it")
    follow(dm, "End", exact=True)
    expect(token(dm, "Wren")).to_have_attribute("data-at", "3,2")
    expect(dm.locator(".terrain use").first).to_be_attached()
    expect(dm.locator("#zoom")).to_be_visible()
    dm.set_viewport_size({"width": 360, "height": 740})
    assert faults_of(dm) == []
