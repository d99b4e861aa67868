from pathlib import Path

from playwright.sync_api import expect

from tests.browser import clicks

PROFILE = (Path(__file__).parents[1] / "profiles" / "area-and-ranged.txt").read_text(encoding="utf-8")


def test_the_preview_follows_a_correction_and_a_mistaken_import_is_deleted(sample, visitor):
    page = visitor(sample.url, **clicks.PHONE)
    clicks.become(page, sample, "ana")
    page.goto("/characters/import/")
    page.get_by_label("Paste the profile").fill(PROFILE)
    clicks.press(page, "Read it")
    outcome = page.get_by_label("The sheet as it will be")
    page.get_by_label("Race").select_option(label="Hylian")
    expect(outcome).to_contain_text("Magic: the sheet's bonus is +0, but its gear and race give +2 here.")
    page.get_by_label("Armor", exact=True).fill("3")
    expect(outcome).to_contain_text("Carried over")
    clicks.press(page, "Save the character")
    expect(page.get_by_text("Waiting for a DM, from the import")).to_be_visible()
    clicks.press(page, "Delete", exact=True)
    expect(page.get_by_text("Perrin Vale is deleted.")).to_be_visible()


def test_a_long_preview_keeps_its_corrections_from_page_to_page(sample, visitor):
    page = visitor(sample.url, **clicks.PHONE)
    clicks.become(page, sample, "ana")
    page.goto("/characters/import/")
    page.get_by_label("Paste the profile").fill(PROFILE + "".join(f"[box=Shell {n}][/box]" for n in range(50)))
    clicks.press(page, "Read it")
    page.get_by_label("Race").select_option(label="Hylian")
    page.get_by_label("Bring Shell 0", exact=True).select_option(label="Leave it out")
    clicks.press(page, "Next")
    expect(page.get_by_label("Bring Shell 49", exact=True)).to_be_visible()
    page.get_by_label("Name", exact=True).press("Enter")
    waiting = page.get_by_text("Waiting for a DM, from the import").locator("..")
    expect(waiting).to_contain_text("Shell 49")
    expect(waiting).not_to_contain_text("Shell 0")


def test_the_buttons_that_turn_a_previews_page_share_a_row_on_a_phone(sample, visitor):
    page = visitor(sample.url, **clicks.PHONE)
    clicks.become(page, sample, "ana")
    page.goto("/characters/import/")
    page.get_by_label("Paste the profile").fill(PROFILE + "".join(f"[box=Shell {n}][/box]" for n in range(100)))
    clicks.press(page, "Read it")
    clicks.press(page, "Next")
    expect(page.get_by_text("Page 2 of 3")).to_be_attached()
    buttons = page.get_by_label("Pages").locator("[name=preview]")
    previous, following = buttons.evaluate_all("buttons => buttons.map(button => button.offsetTop)")
    assert previous == following
