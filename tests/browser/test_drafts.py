"""What is typed survives a bad connection, Back, and signing in again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, press

EDITOR = "/compendium/new/entry/"


@pytest.fixture
def dm(sample, visitor):
    page = visitor(sample.url)
    do.become(page, sample, "dm")
    return page


def field(page, path):
    return page.locator(f"[name='f.{path}']")


def hold_posts(page):
    """Returns the list that they wait in."""
    held = []
    page.route("**/*", lambda route: held.append(route) if route.request.method == "POST" else route.continue_())
    return held


def let_go(page, held):
    for route in held:
        route.continue_()
    page.unroute_all()


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "did not answer"),
        (lambda route: route.fulfill(status=500, body="<h1>Bad Gateway</h1>"), "could not do that"),
        (lambda route: route.abort(), "did not answer"),
    ],
)
def test_the_editor_and_the_builder_say_what_went_wrong_and_keep_their_forms(dm, trouble, words):
    for address, button in ((EDITOR, "Remove Action 1"), ("/characters/new/", "More Power")):
        dm.goto(address)
        dm.route("**/*", trouble)
        dm.get_by_label("Name", exact=True).first.fill("Moonblade")
        press(dm, button)
        expect(dm.get_by_role("alert").first).to_contain_text(words)
        expect(dm.locator("body")).not_to_contain_text("Bad Gateway")
        dm.unroute_all()
        press(dm, button)
        expect(dm.locator("[data-preview]")).to_contain_text("Moonblade")
        expect(dm.locator("[data-trouble]")).to_be_hidden()


def test_the_editor_outlasts_signing_out_and_in_in_another_tab(server, visitor):
    do.create_owner(dm := visitor(server.url), server)
    dm.goto(EDITOR)
    field(dm, "name").fill("Moonblade")
    other = dm.context.new_page()
    other.goto("/accounts/me/")
    press(other, "Sign out")
    press(dm, "Add action")
    expect(dm.locator("[data-trouble]")).to_contain_text("You are signed out")
    other.goto("/accounts/login/")
    fill(other, Name="Marin", Password=do.PASSWORD)
    press(other, "Sign in")
    expect(other.get_by_role("heading", name="Well met")).to_be_visible()
    press(dm, "Save")
    expect(dm.get_by_text("Moonblade is saved")).to_be_visible()


def test_typing_during_a_late_redraw_loses_no_letter_and_rows_keep_their_own_text(dm):
    dm.goto(EDITOR)
    for count in (2, 3):
        press(dm, "Add action")
        field(dm, f"actions.{count - 1}.name").fill(f"Row {count}")
    held = hold_posts(dm)
    press(dm, "Remove Action 1")
    field(dm, "actions.1.name").press("End")
    dm.keyboard.type(" and")
    let_go(dm, held)
    expect(field(dm, "actions.2.name")).to_have_count(0)
    dm.keyboard.type(" more")
    assert [field(dm, f"actions.{n}.name").input_value() for n in (0, 1)] == ["Row 2 and more", "Row 3"]


def test_a_draft_comes_back_after_back_and_a_reload_until_it_is_saved_or_discarded(dm):
    dm.goto(EDITOR)
    field(dm, "name").fill("Moonblade")
    press(dm, "Add action")
    field(dm, "actions.1.name").fill("Gleam")
    dm.get_by_label("Add to Action 2").select_option(label="Attack")
    field(dm, "actions.1.attack.reach").select_option(label="Ranged")
    do.follow(dm, "Bounties")
    for come_back in (dm.go_back, dm.reload):
        come_back()
        expect(dm.locator("#card")).to_contain_text("Gleam. Ranged attack")
    press(dm, "Save")
    expect(dm.get_by_text("Moonblade is saved")).to_be_visible()
    dm.goto(EDITOR)
    expect(field(dm, "name")).to_have_value("")
    field(dm, "name").fill("A slip")
    dm.reload()
    press(dm, "Discard it")
    dm.reload()
    expect(field(dm, "name")).to_have_value("")


def test_an_old_draft_does_not_overwrite_a_newer_notice_unseen(dm):
    dm.goto("/quests/1/edit/")
    fill(dm, Story="My draft.")
    other = dm.context.new_page()
    other.goto("/quests/1/edit/")
    fill(other, Title="A newer title")
    press(other, "Save")
    expect(other.get_by_text("The notice is changed")).to_be_visible()
    dm.reload()
    expect(dm.get_by_label("Story")).to_have_value("My draft.")
    press(dm, "Save")
    expect(dm.get_by_text("changed after you opened this form")).to_be_visible()
    dm.goto("/quests/1/edit/")
    expect(dm.get_by_label("Title")).to_have_value("A newer title")
    expect(dm.get_by_label("Story")).to_have_value("My draft.")
    press(dm, "Save")
    expect(dm.get_by_text("The notice is changed")).to_be_visible()


def test_a_form_whose_answer_was_lost_comes_back_and_counts_once(dm):
    dm.goto("/bounties/new/")
    fill(dm, Title="Lost answer", Story="It was sent.")
    dm.route("**/bounties/new/", lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)
    press(dm, "Pin it")
    dm.wait_for_url(re.compile("^chrome-error"))
    dm.context.clear_cookies(name=re.compile("zurpg_sent|messages"))  # `fetch` kept what the answer set
    dm.goto("/bounties/new/")
    expect(dm.get_by_label("Story")).to_have_value("It was sent.")
    press(dm, "Pin it")
    expect(dm.get_by_text("sent twice, and counted once")).to_be_visible()
    do.follow(dm, "Bounties")
    expect(dm.get_by_role("link", name="Lost answer")).to_have_count(1)


def test_enter_in_an_amount_does_not_end_the_quest(dm):
    dm.goto("/quests/1/end/")
    held = hold_posts(dm)
    dm.get_by_text("Change the amounts").click()
    dm.get_by_label("Rupees").first.fill("5")
    dm.keyboard.press("Enter")
    dm.keyboard.type("0")
    expect(dm.get_by_label("Rupees").first).to_have_value("50")
    assert held == []


def test_the_map_editor_keeps_its_map_fills_a_quick_drag_and_undoes(dm):
    dm.goto("/compendium/new/map/?game=skirmish")
    rows = dm.locator("[name=rows]")
    blank = rows.input_value()
    for size in ("", "1", "99"):
        dm.get_by_label("Squares across").fill(size)
        dm.keyboard.press("Enter")
        assert rows.input_value() == blank
    box = dm.locator("svg.map").bounding_box()
    dm.mouse.move(box["x"] + 5, box["y"] + 5)
    dm.mouse.down()
    dm.mouse.move(box["x"] + box["width"] - 5, box["y"] + 5, steps=1)
    dm.mouse.up()
    assert set(rows.input_value().split()[0]) == {"#"}
    hedges = dm.locator(".terrain use:is([href$=hedge], [href$=berries], [href$=thicket])")
    expect(hedges).to_have_count(rows.input_value().count("#"))
    dm.get_by_label("Squares across").fill("3")
    dm.keyboard.press("Tab")
    assert rows.input_value().split()[0] == "###"
    for _ in range(2):
        press(dm, "Undo")
    assert rows.input_value() == blank
    expect(hedges).to_have_count(0)


def test_only_a_drag_that_begins_on_the_map_draws_and_only_where_it_is_on_it(dm):
    dm.goto("/compendium/new/map/?game=skirmish")
    rows, box = dm.locator("[name=rows]"), dm.locator("svg.map").bounding_box()
    left, right, top = box["x"] + 5, box["x"] + box["width"] - 5, box["y"] + 5
    walls = rows.input_value().count("#")
    dm.mouse.move(left, top)
    dm.mouse.down()
    for point in ((left, top - 15), (right, top - 15), (right, top)):
        dm.mouse.move(*point)
    dm.mouse.up()
    assert (drawn := rows.input_value()).count("#") == walls + 2
    dm.mouse.move(left + 100, top - 15)
    dm.mouse.down()
    dm.mouse.move(left + 100, top)
    dm.mouse.up()
    assert rows.input_value() == drawn


def test_a_form_is_not_sent_in_the_name_of_someone_who_has_signed_in_since(server, visitor):
    do.create_owner(page := visitor(server.url), server)
    page.goto("/accounts/me/")
    page.get_by_label("Time zone").select_option("Asia/Tokyo")
    other = page.context.new_page()
    other.goto("/accounts/signup/")
    fill(other, Name="Bea", Password=do.PASSWORD)
    press(other, "Sign up")
    expect(other.get_by_role("heading", name="Well met, Bea")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_text("Bea has signed in since")).to_be_visible()
    other.goto("/accounts/me/")
    expect(other.get_by_label("Time zone")).not_to_have_value("Asia/Tokyo")


def test_a_draft_goes_on_after_a_refusal_and_is_apart_from_another_forms(dm):
    dm.goto("/compendium/new/enemy/")
    field(dm, "text").fill("Large.")
    press(dm, "Save")
    expect(dm.get_by_role("alert").first).to_contain_text("Name: This is needed")
    field(dm, "name").fill("Ogre")
    dm.goto("/compendium/new/enemy/?game=skirmish")
    field(dm, "name").fill("Troll")
    dm.goto("/compendium/new/enemy/")
    assert [field(dm, name).input_value() for name in ("name", "text")] == ["Ogre", "Large."]


def test_a_refused_claim_keeps_its_draft_while_the_first_is_withdrawn(sample, visitor):
    do.become(ana := visitor(sample.url), sample, "ana")
    ana.goto("/bounties/wanted/1/")
    for words, answer in (("With a net.", "Your claim is in"), ("With a rope.", "has already claimed")):
        fill(ana, How_they_did_it=words)
        press(ana, "Claim it")
        expect(ana.get_by_text(answer)).to_be_visible()
    press(ana, "Withdraw")
    expect(ana.get_by_text("That claim is gone")).to_be_visible()
    expect(ana.get_by_label("How they did it")).to_have_value("With a rope.")


def test_the_editor_adds_a_row_where_a_click_leaves_the_focus_beside_its_button(dm):
    dm.goto(EDITOR)
    dm.locator("[data-parts]").focus()
    dm.get_by_role("button", name="Add action").dispatch_event("click")
    expect(field(dm, "actions.1.name")).to_be_visible()
