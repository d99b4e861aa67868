"""What the DM has chosen in a form stays chosen when the table is redrawn."""

import re

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import follow, press


def second_tab(dm):
    other = dm.context.new_page()
    other.goto(dm.url)
    do.be_live(other)
    return other


def fell(dm, name):
    do.use_tool(dm, (name, "Set Hearts or Magic"), "Set", Hearts=0)


def test_a_tick_and_a_choice_stay_with_their_fighters_when_another_falls(seated):
    dm, *_ = seated()
    do.start_battle(dm, Moblin=4)
    other = second_tab(dm)
    do.show_tab(dm, "tools")
    follow(dm, "Improvise an attack")
    by, ticks = dm.get_by_label("By", exact=True), dm.locator("#popup .choice")
    expect(ticks).to_have_count(6)
    first, second, third, _ = [name.strip() for name in ticks.all_inner_texts() if "Moblin" in name]
    dm.locator("#popup").get_by_label(second, exact=True).check()
    by.select_option(label=third)

    fell(other, first)
    expect(ticks).to_have_count(5)
    expect(dm.locator("#popup .choice:has(:checked)")).to_have_text([second])
    expect(by.locator(":checked")).to_have_text(third)

    fell(other, third)
    expect(by.locator(":checked")).to_have_text(f"{third} (no longer a choice)")
    assert "Choose again" in by.evaluate("select => select.validationMessage")
    by.select_option(label="Tamsin")
    press(dm, "Roll it")
    expect(dm.locator("#popup")).to_be_hidden()
    expect(dm.locator("#log")).to_contain_text("The DM improvises an attack")


def test_a_drop_stays_with_the_hero_who_was_given_it_and_enter_pays_nothing(seated):
    dm, *_ = seated()
    do.start_battle(dm, Octorok=1)
    fell(dm, "Octorok")
    drop = dm.locator("#closing").get_by_label("Red Potion")
    proposed = drop.locator(":checked").inner_text()
    other = "Dorrum" if proposed == "Tamsin" else "Tamsin"
    drop.select_option(label=other)
    dm.get_by_text("Change the amounts").click()
    amount = dm.locator("#payout-c1_rupees")
    amount.fill("7")
    amount.press("Enter")
    press(dm, re.compile(f"Was absent.*{proposed}"))
    press(dm, re.compile(f"Give a share.*{proposed}"))
    expect(dm.get_by_role("button", name="Was absent")).to_have_count(2)
    expect(drop.locator(":checked")).to_have_text(other)
    dm.reload()
    expect(drop.locator(":checked")).to_have_text(other)
    press(dm, re.compile(f"Was absent.*{proposed}"))
    press(dm, re.compile(f"Give a share.*{proposed}"))
    expect(dm.get_by_role("button", name="Was absent")).to_have_count(2)
    press(dm, "Close the battle")
    expect(dm.locator("#log")).to_contain_text(f"Red Potion to {other}")
    expect(dm.locator("#log")).to_contain_text("7 Rupees")
