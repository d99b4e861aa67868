import re
from datetime import date

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, pass_turns_until, press

QUEST = "The Well <b>Runs</b> Dry"


def build_navi(page):
    follow(page, "Make a character")
    fill(page, Name="Na'vi", Power=10, Courage=30, Wisdom=10, Hearts=25)
    page.get_by_role("radio", name=re.compile("^Gerudo")).check()
    expect(page.locator("#points")).to_contain_text("0 points left")
    page.get_by_role("checkbox", name="Fire", exact=True).check()
    expect(page.locator("#points")).to_contain_text("3 points too many")
    press(page, "Create character")
    expect(page.get_by_role("alert")).to_contain_text("3 Stat Points too many")
    for _ in range(3):
        press(page, "Less Wisdom")
    expect(page.locator("#points")).to_contain_text("0 points left")
    press(page, "Create character")
    press(page, "Buy River Spear")
    press(page, "Buy Oak Shield")
    expect(page.locator("#purse")).to_contain_text("650")
    follow(page, "To the sheet")
    expect(page.locator("#bag")).to_contain_text("Oak Shield needs a free hand, and you hold River Spear.")
    press(page, "Unequip River Spear")
    press(page, "Equip Oak Shield")
    expect(page.locator("#number-defense_dice summary")).to_have_text("Defense Dice 3")


def get_an_item_approved(player, dm):
    follow(player, "Personal item")
    follow(player, "A trusty weapon")
    player.locator("[name='f.name']").fill("Dawn Edge")
    player.locator("[name='f.actions.0.name']").fill("Daybreak")
    fill(player, Dice_Modifier=60, Damage="+40")
    expect(player.get_by_label("The card as it will be")).to_contain_text("Courage +60 dice against Courage")
    press(player, "Send to the DMs")
    expect(player.get_by_role("button", name="Equip Dawn Edge")).to_have_count(0)

    follow(dm, "Approvals")
    follow(dm, "Review Dawn Edge")
    expect(dm.get_by_text("+60 Dice Modifier is above the usual ceiling")).to_be_visible()
    fill(dm, Message_to_the_player="A little less, please.")
    press(dm, "Ask for changes")

    follow(player, "Personal item")
    expect(player.get_by_text("A little less, please.")).to_be_visible()
    follow(player, "Change it")
    fill(player, Dice_Modifier=50)
    press(player, "Send to the DMs")
    follow(dm, "Approvals")
    follow(dm, "Review Dawn Edge")
    expect(dm.locator(".changes")).to_contain_text("Now: Daybreak: Melee attack: Courage +50 dice")
    press(dm, "Approve")
    player.reload()
    press(player, "Equip Dawn Edge")
    expect(player.locator(".slots")).to_contain_text("Dawn Edge")


def test_a_dm_and_two_players_play_a_quest_from_an_empty_site(server, visitor):
    dm = visitor(server.url, timezone_id="America/New_York")
    ana = visitor(server.url, timezone_id="Asia/Tokyo")
    cai = visitor(server.url, **do.PHONE)
    everyone = [dm, ana, cai]

    # The owner appoints a DM, and then plays.
    do.create_owner(cai, server, "cai")
    do.sign_up(dm, "Marin")
    do.sign_up(ana, "ana")
    follow(cai, "People")
    press(cai, "Make Marin a DM")
    dm.reload()

    build_navi(ana)
    get_an_item_approved(ana, dm)
    do.take_hero(cai, "Dorrum")
    follow(cai, "Rebuild")
    fill(cai, Name="リンク")
    press(cai, "Save")

    follow(dm, "Bounties")
    follow(dm, "Post a quest")
    fill(
        dm,
        Title=QUEST,
        Client="The miller",
        Story="Something has moved into the well.",
        Rupees=301,
        Heart_Containers=2,
    )
    press(dm, "Pin it to the board")
    fill(dm, Plan_a_session=f"{date.today().year + 1}-01-20T19:00")
    press(dm, "Schedule")
    do.join(ana, QUEST, "Na'vi")
    expect(ana.locator("time")).to_contain_text(re.compile("21 Jan .* 09:00 JST"))
    do.join(cai, QUEST, "リンク")
    press(dm, "Open a session now")
    for player in (ana, cai):
        follow(player, "Go to the table")
    for page in everyone:
        do.be_live(page)

    do.say(ana, "<i>Hey!</i> Listen!")
    do.say(ana, "$12d10")
    expect(dm.locator("#log")).to_contain_text("Na'vi: <i>Hey!</i> Listen!")
    expect(dm.locator("#log .rolled .dice i")).to_have_count(12)
    expect(cai.locator("#log .rolled")).to_be_in_viewport()
    do.say(ana, "$3d10+")
    expect(ana.locator(".log .refusal")).to_contain_text("That is not a roll")
    expect(ana.get_by_label("Message")).to_have_value("$3d10+")

    do.start_battle(dm, Moblin=2)
    do.be_in_step(everyone, dm)
    expect(cai.locator(".fighter")).to_have_count(4)

    # A foe's two taps end its turn too, and nobody's half-typed message is touched.
    pass_turns_until(dm, everyone)
    do.attack(dm, "Shove", "リンク")
    expect(ana.locator("#log")).to_contain_text(re.compile(r"Moblin \d's Shove (hits|misses) リンク"))
    do.decline_questions(everyone, dm)
    expect(dm.get_by_role("log").locator("p").last).to_contain_text(re.compile(r"'s (Bonus Turn|turn)\."))
    expect(ana.get_by_label("Message")).to_have_value("$3d10+")

    pass_turns_until(cai, everyone)
    expect(cai).to_have_title(re.compile("Your turn"))
    press(cai, "More")
    do.attack(cai, "Strike with Courage", "Moblin 2")
    do.decline_questions(everyone, cai)
    expect(cai.locator("#turn")).to_contain_text("One Combat Action a turn.")
    do.show_tab(cai, "log")
    cai.get_by_label("Message").tap()
    cai.get_by_label("Message").fill("Hup!")
    cai.get_by_role("button", name="Send").tap()
    expect(ana.locator("#log")).to_contain_text("Hup!")
    cai.get_by_label("Message").blur()
    do.be_in_step(everyone, ana)

    # A double click, a reload and a crash lose and repeat nothing.
    pass_turns_until(ana, everyone)
    press(ana, "Daybreak")
    do.moving(ana, ana.locator(".aim:visible", has_text="Moblin 1").dblclick)
    expect(dm.locator("#fighter-f1")).to_contain_text("Fallen")
    expect(dm.locator("#log summary", has_text="Daybreak")).to_have_count(1)
    lines = do.log_of(ana)
    ana.reload()
    assert do.log_of(ana) == lines
    server.kill()
    expect(dm.locator("#connection")).to_have_text("Offline")
    server.start()
    assert server.owner_link is None
    for page in everyone:
        do.be_live(page)
        assert do.log_of(page) == lines

    do.end_turn(ana)
    do.be_in_step(everyone, ana)
    pass_turns_until(ana, everyone)
    press(ana, "Daybreak")
    ana.locator("#fighter-f2").click()
    expect(cai.locator("#actions")).to_contain_text("The party wins!")
    ana.locator("#log summary", has_text="Daybreak").last.click()
    expect(ana.locator("#log")).to_contain_text("81 dice = 30 Courage +1 Desert Drill +50 Daybreak")
    press(dm, "Close the battle")
    expect(ana.locator("#log")).to_contain_text(re.compile(r"60 Rupees and \d+ Experience to Na'vi"))

    do.show_tab(dm, "tools")
    follow(dm, "End the quest")
    dm.get_by_role("button", name="Finish and pay").dblclick()
    expect(ana.locator("#log")).to_contain_text("Na'vi earns 151 Rupees and 2 Heart Containers.")
    expect(cai.locator("#log")).to_contain_text("リンク earns 150 Rupees")
    ana.goto(ana.locator("#camp").get_by_role("link", name="Na'vi").get_attribute("href"))
    expect(ana.locator(".facts")).to_contain_text("861")
    expect(ana.get_by_role("img", name="27 of 27 Hearts")).to_be_visible()
