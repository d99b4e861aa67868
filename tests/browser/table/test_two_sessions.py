import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, press

STARTER = "The Lantern of the Sunken Shrine"


def battle_on(page):
    return page.locator(".sides").inner_text(), page.locator(".order [aria-current]").inner_text()


def test_a_quest_is_played_over_two_sessions_with_a_break_in_mid_battle(server, visitor):
    dm, ana, cai = everyone = [visitor(server.url), visitor(server.url), visitor(server.url, **do.PHONE)]
    do.create_owner(dm, server)
    do.open_quest(dm, STARTER)
    invitation = dm.get_by_label("The invitation's link").input_value()
    for page, name, hero in ((ana, "ana", "Tamsin"), (cai, "cai", "Dorrum")):
        do.sign_up(page, name)
        do.take_hero(page, hero)
        page.goto(invitation)
        press(page, f"Join with {hero}")
        press(page, "Yes")
        follow(page, "Go to the table")
        do.be_live(page)
    press(dm, "Open a session now")
    expect(dm.locator("#people .here")).to_have_count(3)

    # The story, a check, and a whisper.
    expect(cai.locator("#camp")).to_contain_text("Dusk settles on Reedmere")
    do.ask_for_a_jump(dm, 12)
    expect(cai).to_have_title(re.compile("Your roll"))
    follow(dm, "Hurt or heal")
    fill(dm, Because_of="a splinter", Damage=3)
    dm.locator("#popup").get_by_label("Tamsin").check()
    press(cai, re.compile(r"Roll \d+ Courage"))
    expect(dm.locator("#log")).to_contain_text(re.compile(r"Dorrum's Jump of 12 feet.* (Success|Failure)"))
    press(ana, "Pass")
    do.moving(dm, dm.get_by_role("button", name="Make it so").click)
    expect(ana.locator("#log")).to_contain_text("a splinter")
    follow(ana, "Use something")
    ana.get_by_role("group", name="Red Potion").get_by_role("button", name="On Tamsin").click()
    expect(dm.locator("#log")).to_contain_text("Tamsin uses Red Potion")
    do.say(ana, "/w DM I pocket a spoon")
    expect(dm.locator("#log .private")).to_contain_text("I pocket a spoon")

    # A page that has been offline gets what it missed, once and in order.
    cai.context.set_offline(True)
    expect(cai.locator("#connection")).to_have_text("Offline")
    for number in range(5):
        do.say(dm, f"/narrate Wingbeat {number}.")
    expect(dm.locator("#log .narration")).to_have_count(5)
    cai.context.set_offline(False)
    expect(cai.locator("#log .narration")).to_have_text([re.compile(f"Wingbeat {n}") for n in range(5)])
    assert "spoon" not in cai.content()

    # The session stops in mid-battle.
    press(dm, "Reveal Wings over the Landing")
    expect(dm.locator(".sides")).to_be_visible()
    do.use_tool(dm, ("Keese 1", "Set Hearts or Magic"), "Set", Hearts=0)
    do.be_in_step(everyone, dm)
    do.end_turn(mover := do.whose_turn(everyone))
    do.be_in_step(everyone, mover)
    stopped_at = battle_on(ana)
    do.show_tab(dm, "tools")
    press(dm, "Close the session")
    expect(ana.locator("#actions")).to_contain_text("The battle goes on from here next time")
    follow(dm, "Edit the recap")
    expect(dm.get_by_label("Recap")).to_have_value(re.compile("Wingbeat 4.*middle of a battle", re.S))
    fill(dm, Recap="One bat is down, and one is cross.")
    press(dm, "Save")

    server.kill()
    server.start()
    do.open_quest(dm, STARTER)
    press(dm, "Open a session now")
    expect(ana.locator("#log")).to_contain_text("One bat is down, and one is cross.")
    assert battle_on(ana) == stopped_at
    do.be_live(dm)
    do.use_tool(dm, ("Keese 2", "Set Hearts or Magic"), "Set", Hearts=0)
    expect(dm.locator(".payout")).to_contain_text("Experience")
    press(dm, "Close the battle")
    do.use_tool(dm, "Move", "Go", To="The Moblins' Garden")
    dm.locator("#script summary", has_text="Look in the toll box").click()
    press(dm, re.compile(": Look in the toll box"))
    press(cai, "Take Green Potion")
    expect(ana.get_by_role("button", name="Take Green Potion")).to_have_count(0)

    do.show_tab(dm, "tools")
    follow(dm, "End the quest")
    fill(dm, How_it_changed_the_world="The ferries run again.")
    press(dm, "Finish and pay")
    follow(dm, "In the chronicle")
    expect(dm.locator("main")).to_contain_text("The ferries run again.")
    expect(ana.locator("#log")).to_contain_text("Tamsin earns 300 Rupees, 2 Heart Containers")

    for page, has_secret in ((ana, True), (cai, False)):
        page.goto("/quests/1/sessions/1/")
        with page.expect_download() as download:
            follow(page, "Download")
        text = Path(download.value.path()).read_text()
        assert ("Wingbeat 4" in text, "spoon" in text) == (True, has_secret)
