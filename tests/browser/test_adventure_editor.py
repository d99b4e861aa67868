"""Writing a dungeon in the editor, and nothing typed being lost when things go wrong."""

import pytest
from playwright.sync_api import expect

from tests.browser import clicks
from tests.sites import site

BLANK = """
import json
from adventures import library
from tests.site.world import client_of
dm = User.objects.create_user("Marin", role="owner")
adventure = library.start(dm, "zurpg", "The Sunken Mill")
print(json.dumps({"sessions": {"dm": client_of(dm).cookies["zurpg_session"].value}, "id": adventure.pk}))
"""


class Author:
    """Counts taps. Picking from a list is two, and going to a field to type in it is part of its words."""

    def __init__(self, page, server):
        page.set_default_timeout(20_000)
        self.page, self.loads, self.taps = page, 0, {}
        clicks.become(page, server, "dm")
        page.on("load", self._count_a_load)
        page.goto(f"/adventures/{server.filled_with['id']}/edit/")

    def _count_a_load(self, _):
        self.loads += 1

    def wait(self):
        expect(self.page.locator("#editor")).to_have_attribute("data-waiting", "0")

    def begin(self, what):
        self.what = what
        self.taps[what] = 0

    def tap(self, name, role="button", on="#pane"):
        self.page.locator(on).get_by_role(role, name=name).first.click()
        self.taps[self.what] += 1
        self.wait()

    def pick(self, label, words):
        self.page.get_by_label(label, exact=True).last.select_option(label=words)
        self.taps[self.what] += 2
        self.wait()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true").last

    def write(self, label, words):
        self.field(label).fill(words)

    def go_on(self, words):
        """Types into whichever field the editor has put the cursor in."""
        self.page.keyboard.insert_text(words)

    def room(self, where, name, text="Dust and old sacks."):
        self.begin(f"room: {name}")
        self.tap(f"Add a room {where}", on="#board")
        self.go_on(name)
        self.page.keyboard.press("Enter")
        self.go_on(text)
        expect(self.page.get_by_role("heading", name=name, exact=True)).to_be_attached()

    def thing(self, pattern, name=""):
        self.begin(f"thing: {name or pattern}")
        self.tap(f"Add: {pattern}")
        if name:
            self.go_on(name)

    def door(self, name):
        self.begin(f"door: {name}")
        self.tap(name, "link")


@pytest.fixture
def blank(tmp_path):
    with site(tmp_path, BLANK) as server:
        yield server
    assert "Traceback" not in server.output, server.output


def write_the_mill(author):
    page = author.page
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("add an Ending")
    author.write("Room's name", "Porch")
    author.thing("Talk")
    author.tap("A new person")
    author.go_on("Old Wenna")
    author.write("What they say", "Something has stopped my wheel.")

    author.room("east of the Porch", "Hall")
    author.room("north of the Hall", "Pantry")
    author.thing("Chest")
    author.tap("a Small Key")
    author.write("Rupees", "20")

    author.begin("going back to the Hall")
    author.tap("Hall. ", on="#board")
    author.room("east of the Hall", "Sluice")
    author.door("West to the Hall")
    author.tap("a Small Key")
    author.thing("Riddle", "Read the wheel")
    author.write("Question", "What has teeth and never eats?")
    author.write("Answers", "a cog\na gear")
    author.write("Hints", "The mill is full of them.")

    author.room("north of the Sluice", "Vault")
    author.door("South to the Sluice")
    author.pick("Add a lock", "after “Read the wheel” in the Sluice")
    author.thing("Chest", "Open the great chest")
    author.tap("a dungeon item…")
    author.go_on("Hookshot")

    author.room("east of the Vault", "Hoard")
    author.door("West to the Vault")
    author.tap("a Bomb")
    author.write("Hint", "A draught comes through a crack.")
    author.thing("Chest", "Open the miller's box")
    author.pick("Add an item", "Red Potion")

    author.begin("going back to the Sluice")
    author.tap("Sluice. ", on="#board")
    author.room("south of the Sluice", "Chasm")
    author.thing("Talk", "Call across")
    author.tap("Old Wenna")
    author.go_on("Mind the drop!")

    author.room("east of the Chasm", "Lair")
    author.door("West to the Chasm")
    author.tap("the Hookshot found in the Vault")
    author.thing("Boss", "Face the beast")
    author.pick("Foe", "King Dodongo")
    author.page.get_by_label("Players are told", exact=True).first.fill("It rears up.")
    author.write("Players are told", "Its young come running.")
    author.write("Ending", "The wheel turns again.")
    author.begin("a newcomer")
    author.pick("Add a newcomer", "Baby Dodongo")
    expect(verdict).to_have_text("It can be finished, and no party can get stuck.")


def test_eight_rooms_take_one_page_and_three_taps_for_each_part(blank, visitor):
    author = Author(page := visitor(blank.url), blank)
    write_the_mill(author)
    expect(page.get_by_label("Phase 1", exact=True).locator(":checked")).to_have_text(
        "When King Dodongo is down to half"
    )
    assert author.loads == 1
    assert max(author.taps.values()) <= 3, author.taps
    assert sum(author.taps.values()) == 35, author.taps

    # A second lock for the one key: the checker says how a party gets stuck, and points at it.
    author.room("south of the Lair", "Closet")
    author.pick("Add a door", "Hall")
    author.tap("a Small Key")
    author.tap("North to the Lair", "link")
    author.tap("Delete the door")
    expect(page.locator("#verdict")).to_contain_text("Spend the Small Key on the Closet, and the Lair never opens")
    expect(page.locator(".map-door.pointed")).to_have_count(1)
    expect(page.locator(".map-room.pointed")).to_contain_text("Lair")
    author.tap("Undo deleting the door", on="#undo")
    expect(page.get_by_role("link", name="North to the Lair")).to_be_visible()

    # What is typed before the server has answered a tap goes into the new room.
    held = []
    page.route("**/adventures/**", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Add a room below").click()
    page.keyboard.type("Wet cellat")
    page.keyboard.press("Backspace")
    page.keyboard.type("r\nIt drips.")
    held[0].continue_()
    expect(author.field("What players read")).to_have_value("It drips.")
    author.wait()
    expect(page.locator(".map-room.chosen")).to_contain_text("Wet cellar")
    author.tap("Ground floor", "link", on="#board")
    expect(page.get_by_role("button", name="Hall. ")).to_be_visible()

    page.get_by_role("link", name="Its page").click()
    for words in ("Talk to Old Wenna", "Mind the drop!", "A draught comes", "a cog", "Its young come running."):
        expect(page.locator("main")).to_contain_text(words)


def test_what_is_typed_outlasts_a_refusal_an_outage_a_reload_and_another_tab(blank, visitor):
    author = Author(page := visitor(blank.url, **clicks.PHONE), blank)
    other = Author(visitor(blank.url), blank)
    name, text = author.field("Room's name"), author.field("What players read")

    name.fill("x" * 121)
    expect(page.locator(".nameplate")).to_contain_text("at most 120 characters")
    expect(name).to_have_value("x" * 121)
    name.fill("Wet ")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.keyboard.type("Porch")
    author.wait()
    expect(name).to_have_value("Wet Porch")

    # The server takes these, and its answers never come.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/changes/*", lose_the_answer)
    page.get_by_role("button", name="Add: Lever").click()
    text.fill("Rain drums on the roof.")
    expect(page.locator("#trouble")).to_contain_text("Nothing is lost")
    page.reload()
    expect(text).to_have_value("Rain drums on the roof.")
    page.unroute("**/changes/*")
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.get_by_role("link", name="Pull the lever")).to_have_count(1)

    other.write("What players read", "Snow lies on the roof.")
    expect(other.page.locator(".refused")).to_contain_text("It now says: Rain drums on the roof.")
    expect(other.field("What players read")).to_have_value("Snow lies on the roof.")
    expect(other.field("Room's name")).to_have_value("Wet Porch")
    clicks.press(other.page, "Use mine")
    expect(other.page.locator("#saved")).to_have_text("Saved")
    page.reload()
    expect(text).to_have_value("Snow lies on the roof.")

    # Words for a thing that the other tab has deleted are given back.
    for each in (author, other):
        each.begin("opening the lever")
        if not each.page.get_by_label("Its button").count():
            each.tap("Pull the lever", "link")
    other.tap("Delete it")
    author.write("What players are told", "Gears grind.")
    expect(page.locator("#strays")).to_contain_text("That thing is no longer in the adventure.")
    expect(page.locator("#strays textarea")).to_have_value("Gears grind.")
