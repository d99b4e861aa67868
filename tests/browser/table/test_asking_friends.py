from playwright.sync_api import expect

from tests.browser import clicks as do

LOBBY = """
from accounts.models import User
from combat.practice import arena
ana, cai = (User.objects.get(username=name) for name in ("ana", "cai"))
User.objects.create_user("Bea")
sheet = ana.characters.get().fighter_sheet
practice = arena.set_up(ana, game="zurpg", title="Bout", sheet=sheet, foes=[], others={cai: "foes"})
print(practice.table.get_absolute_url())
"""


def test_the_box_for_a_friends_name_is_emptied_once_they_are_asked(sample, visitor):
    do.become(page := visitor(sample.url), sample, "ana")
    page.goto(sample.run(LOBBY).strip())
    do.be_live(page)
    page.get_by_label("Their name").fill("Bea")
    do.press(page, "Beside you")
    expect(page.locator("#log")).to_contain_text("ana asks Bea to join")
    expect(page.get_by_label("Their name")).to_have_value("")
