"""Choosing from a compendium that is too long to be listed."""

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, press
from tests.sites import site

LARGE = f"""{do.SAMPLE_TABLE}
from tests.site.hosting.test_long_lists import grow, publish
publish(people["dm"], grow(range(200)))
"""


def test_each_kind_of_picker_finds_more_and_keeps_what_is_chosen(tmp_path, visitor):
    with site(tmp_path, LARGE) as server:
        do.become(dm := visitor(server.url), server, "dm")
        dm.goto("/quests/1/")
        do.follow(dm, "Edit its rooms")
        do.follow(dm, "Wings over the Landing")
        fill(dm, Search_Add_a_foe="ogre 0000")
        dm.get_by_label("Add a foe", exact=True).select_option(label="Ogre 0000")
        expect(dm.get_by_label("How many of Ogre 0000", exact=True)).to_have_value("1")
        dm.reload()
        expect(dm.locator("option:checked", has_text="Ogre 0000")).to_have_count(1)

        dm.goto("/bounties/new/")
        fill(dm, Title="Swords", Story="Two.")
        dm.locator("summary", has_text="Prizes").click()
        for name in ("Sword 0000", "Sword 0001"):
            fill(dm, Search_Prizes=name)
            dm.locator("#div_id_prizes").get_by_label(name).check()
        press(dm, "Pin it")
        expect(dm.locator(".particulars .things > *")).to_have_text(["Sword 0000", "Sword 0001"])

        dm.goto("/tables/1/")
        do.be_live(dm)
        do.follow(dm, "Start a battle")
        fill(dm, Search_the_foes="ogre 0000", Ogre_0000=2)
        (other := dm.context.new_page()).on("dialog", lambda dialog: dialog.accept())
        other.goto("/tables/1/")
        do.be_live(other)
        do.moving(dm, lambda: press(other, "Call a rest"))
        fill(dm, Search_the_foes="keese", Keese=1)
        press(dm, "Start the battle")
        expect(dm.locator(".marquee h2")).to_contain_text("Keese and Ogre 0000 ×2")
