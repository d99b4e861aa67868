"""A player lines up a move while waiting, and the DM gives like foes one order."""

import re

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import pass_turns_until, press


def line_up(page, action, target):
    page.locator("#ahead").get_by_role("button", name=re.compile(f"^{action}")).click()
    page.locator(".fighter.in-reach", has_text=target).click()
    expect(page.locator("#lined-up")).to_contain_text(f"Lined up: {action} {target}")


def set_hearts(dm, name, hearts):
    do.use_tool(dm, (name, "Set Hearts or Magic"), "Set", Hearts=hearts)


def test_a_move_is_lined_up_and_offered_or_else_dropped_with_a_word(seated):
    dm, ana, cai = table = seated()
    do.start_battle(dm, Moblin=2)
    do.be_in_step(table, dm)
    pass_turns_until(cai, table)
    press(ana, "Plan my turn")
    press(ana, "Slash")
    set_hearts(dm, "Moblin 1", 9)
    expect(ana.locator(".aim:visible", has_text="Moblin 1")).to_contain_text(re.compile(r"% hit · [\d.]+ of 9\b"))
    press(ana, "Back")
    line_up(ana, "Slash", "Moblin 1")
    pass_turns_until(ana, table)
    expect(ana.locator("#play-lined-up b")).to_have_text(re.compile(r"Slash Moblin 1, >?\d+% hit"))
    set_hearts(dm, "Moblin 1", 0)
    expect(ana.locator("#lined-up")).to_contain_text("Slash Moblin 1 cannot be played now.")
    expect(ana.locator("#play-lined-up")).to_be_hidden()

    do.end_turn(ana)
    do.be_in_step(table, ana)
    expect(ana.locator("#lined-up")).to_be_hidden()
    if do.whose_turn(table) is ana:  # her Bonus Turn was the last, and her turn is the first
        do.end_turn(ana)
        do.be_in_step(table, ana)
    press(ana, "More")
    line_up(ana, "Strike with Power", "Moblin 2")
    pass_turns_until(ana, table)
    expect(ana.locator("#log")).not_to_contain_text("Tamsin's Strike")
    ana.locator("#play-lined-up").click()
    expect(cai.locator("#log")).to_contain_text(re.compile("Tamsin's Strike with Power.* Moblin 2"))


def test_the_dms_tick_outlasts_a_redraw_and_the_order_is_carried_out(seated, sample):
    dm, *_ = table = seated()
    sample.run("Seat.objects.update(answers={'counter': 'never', 'reroll': 'never'})")
    do.start_battle(dm, Keese=3)
    do.be_in_step(table, dm)
    while not dm.get_by_label("All 3 Keese").count():
        do.end_turn(current := do.whose_turn(table))
        do.be_in_step(table, current)
    dm.get_by_label("All 3 Keese").check()
    set_hearts(dm, "Dorrum", 15)
    expect(dm.get_by_label("All 3 Keese")).to_be_checked()
    do.attack(dm, "Swoop", "Dorrum")
    swoops = dm.locator("#log > li", has_text=re.compile("Swoop (hits|misses) Dorrum"))
    while dm.locator("#orders").count():
        if (current := do.whose_turn(table)) and current is not dm:
            do.end_turn(current)
            do.be_in_step(table, current)
        dm.wait_for_timeout(200)
    expect(swoops).to_have_count(3)
