import re

import pytest
from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import follow, pass_turns_until, press


@pytest.fixture
def table(seated):
    """The DM, Tamsin on a phone and Dorrum, against two Moblins."""
    dm, *_ = pages = seated()
    do.start_battle(dm, Moblin=2)
    do.be_in_step(pages, dm)
    return pages


def strike_tamsin(dm, dice):
    """With 99 more dice it is all but sure to win, and with 99 fewer to lose."""
    fields = {"Called": "Rockfall", "By": "Moblin 1", "Tamsin": True, "Dice_Modifier": dice, "Damage": "5"}
    do.use_tool(dm, "Improvise an attack", "Roll it", **fields)


def test_a_counter_is_asked_and_a_restart_keeps_the_question(table, sample):
    dm, ana, cai = table
    strike_tamsin(dm, -99)
    expect(ana.locator("#turn")).to_contain_text("Counter Moblin 1?")
    expect(ana).to_have_title(re.compile("Your answer"))
    expect(cai.locator("#turn")).to_contain_text("Waiting for Tamsin to answer")
    do.moving(dm, dm.get_by_role("button", name="Pause the clock").click)

    sample.kill()
    expect(ana.locator("#connection")).to_have_text("Offline")
    sample.start()
    for page in table:
        do.be_live(page)
    press(ana, "Slash")
    expect(cai.locator("#log")).to_contain_text("Tamsin counters Moblin 1!")
    expect(cai.locator("#log")).to_contain_text(re.compile("Tamsin's Slash (hits|misses) Moblin 1"))

    # Nobody answers, and an open page has the safe answer taken when the minute is up.
    do.use_tool(
        dm, ("Moblin 1", "Set Hearts"), "Set", Hearts=15 if "16/16" in dm.inner_text("#fighter-f1") else 16
    )
    do.moving(dm, dm.get_by_role("button", name="Restart the clock").click)
    strike_tamsin(dm, -99)
    sample.run(
        "import datetime as d; Battle.objects.update(asked_at=d.datetime.now(d.UTC) - d.timedelta(seconds=57))"
    )
    cai.reload()
    expect(ana.locator("#log")).to_contain_text("The minute is up. Tamsin does not counter.")


def test_a_rewind_a_take_back_a_proxy_and_the_replay(table):
    dm, ana, cai = table
    pass_turns_until(ana, table)
    do.attack(ana, "Cover", "Dorrum")
    cai.get_by_text("Covering Dorrum", exact=True).click()
    expect(cai.locator("#fighter-c1")).to_contain_text("Ends when Tamsin is hit")
    press(ana, "Take back")
    expect(cai.locator("#log .undone")).to_contain_text("Tamsin covers Dorrum.")
    expect(cai.locator("#fighter-c1")).not_to_contain_text("Covering")

    do.attack(ana, "Red Potion", "Tamsin")
    strike_tamsin(dm, 99)
    expect(ana.locator("#fighter-c1")).to_contain_text("14/17")
    follow(dm, "Rewind")
    dm.locator("#popup li", has_text=re.compile("Tamsin's (Bonus Turn|turn)")).first.get_by_role("button").click()
    expect(ana.locator("#fighter-c1")).to_contain_text("17/17")
    expect(ana.locator("#turn")).to_contain_text("Red Potion ×3")  # two bought, and one issued
    expect(cai.locator("#log .undone")).to_have_count(3)

    do.use_tool(dm, ("Tamsin", "Who plays it"), "Hand over", Played_by="cai")
    expect(cai.locator("#turn")).to_contain_text("Tamsin's turn")
    expect(ana.locator(".option")).to_have_count(0)
    do.attack(cai, "Cover", "Dorrum")
    expect(ana.locator("#log")).to_contain_text("cai plays for ana.")
    press(ana, "I am back")
    expect(ana.locator("#turn")).to_contain_text("Your turn")

    do.use_tool(dm, "End the battle", "End it", Winner="The party")
    press(dm, "Close the battle")
    follow(cai, "Replay it")
    expect(cai.locator("#replay")).to_contain_text("Initiative:")
    follow(cai, "End", exact=True)
    expect(cai.locator("#replay")).to_contain_text("The DM ends the battle. The party wins!")
    follow(cai, "Back", exact=True)
    expect(cai.locator("#replay")).to_contain_text("Tamsin covers Dorrum.")


def test_a_turn_is_played_by_keyboard_and_enter_on_the_switch_plays_nothing(table):
    dm, _, cai = table
    pass_turns_until(cai, table)
    lines = do.log_of(cai)
    cai.locator("#and-end").press("Enter")
    cai.get_by_role("button", name=re.compile("^Cover")).press("Enter")
    do.moving(cai, lambda: cai.keyboard.press("Enter"))
    expect(cai.locator("#log > li").last).to_contain_text("Dorrum covers Tamsin.")
    assert len(do.log_of(cai)) == len(lines) + 1
    expect(cai.locator("#turn :focus")).to_have_count(1)

    # The basic skills are fetched when they are wanted.
    expect(cai.locator(".option", has_text="Strike with Power")).to_have_count(0)
    press(cai, "More")
    press(cai, "Strike with Power")
    aim = cai.locator(".aim:visible", has_text="Moblin 1")
    expect(aim).to_contain_text("% hit")
    do.use_tool(dm, ("Moblin 1", "Set Hearts or Magic"), "Set", Hearts=9)
    expect(aim).to_contain_text(re.compile(r"% hit · [\d.]+ of 9\b"))


def test_a_turn_moves_on_even_if_what_is_under_more_cannot_be_fetched(table):
    dm, _, cai = table
    pass_turns_until(cai, table)
    press(cai, "More")
    expect(cai.locator(".option", has_text="Strike with Power")).to_be_visible()
    cai.route("**/updates/*", lambda route: route.fulfill(status=502))
    do.moving(dm, dm.locator("#end-turn").click)
    expect(cai.locator("#turn")).to_contain_text("Waiting for")


def test_the_stage_holds_still_while_the_targets_take_the_place_of_the_actions(table):
    *_, cai = table
    pass_turns_until(cai, table)
    for action in ("Crush", "Strike with Power"):
        option = cai.locator(".option", has_text=action)
        expect(option).to_be_visible()
        before = cai.locator(".theatre").bounding_box()
        option.click()
        expect(option).to_be_hidden()
        assert cai.locator(".theatre").bounding_box() == before
        cai.locator(".aim:visible").first.dispatch_event("click", {"detail": 2})  # the end of a double click
        press(cai, "Back")
        expect(option).to_be_enabled()
        press(cai, "More")
