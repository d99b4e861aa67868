"""The toy is played from end to end on the real server, by links and forms alone."""

import json
import re
from io import BytesIO
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from django.urls import reverse

from tests.process.table import soon
from tests.release.pages import parse
from tests.release.visiting import Visitor
from tests.server import Server, zurpg
from tests.site.everything import routes
from tests.sites import database

PASSWORD = "three wise cuccos"
OF_OTHER_GAMES = re.compile(
    r"\b(?:Hearts?|Magic|Rupees?|Escape|guided|Power|Courage|Wisdom|Skirmish|AP|SP|WP|Weakness\w*|Traits?"
    r"|[Ss]tanding answers|Tamsin|Moblin)\b"
)
# Posters belong to no game, and their prices are in the site's own money.
POSTERS = "/bounties/wanted/"
# Beside other games, only these pages are the toy's alone. The rest have a part or a tab for each game.
THE_TOYS_OWN = re.compile(r"/(?:characters/\d|compendium/\d|adventures/\d|quests/|tables/|replays/)")


class User(Visitor):
    """Looks for other games' words in whatever they are shown."""

    def get(self, path):
        response = super().get(path)
        assert response.status < 500, f"{path} answers {response.status}:\n{self.server.output}"
        is_alone = self.server.variables["DJANGO_SETTINGS_MODULE"].endswith("alone")
        is_text = response.headers.get_content_maintype() == "text"
        if is_text and not path.startswith(POSTERS) and (is_alone or THE_TOYS_OWN.match(path)):
            assert OF_OTHER_GAMES.findall(response.body.decode()) == [], path
        return response

    def text(self, address):
        return self.page(address).text

    def link(self, address, words):
        return next(each.attributes["href"] for each in self.page(address).all("a") if words in each.text)

    def field(self, address, label):
        """Returns the name of the field that has this label."""
        page = self.page(address)
        found = next(each for each in page.all("label") if each.text.startswith(label))
        return page.by_id(found.attributes["for"]).attributes["name"]

    def option(self, address, words):
        return next(each.attributes["value"] for each in self.page(address).all("option") if words in each.text)

    def submit(self, address, words, **typed):
        """Presses the button that begins with these words, and returns the address that it leads to, if any."""
        page = self.page(address)
        found = [(form, each) for form in page.all("form") for each in form.all("button")]
        found = [(form, each.attributes) for form, each in found if each.text.startswith(words)]
        assert found, f"{address} has no button {words}: {page.text}"
        form, button = found[0]
        fields = [(name, value) for name, value in form.fields() if name not in (*typed, "csrfmiddlewaretoken")]
        if "name" in button:
            fields.append((button["name"], button.get("value", "")))
        to = urljoin(address, button.get("formaction") or form.attributes.get("action", ""))
        response = self.ask("POST", to, [*fields, *typed.items()])
        assert response.status in (204, 302), (to, parse(response.body.decode()).text, self.server.output)
        return response.headers["Location"]


def number_in(address):
    return int(re.findall(r"/(\d+)/", address)[-1])


def battle_at(user, table):
    return re.search(r"/tables/\d+/battles/\d+/", user.read(table).decode())[0]


def warmth_of(user, table, name):
    return int(re.search(rf"{name} Warmth (\d+) of", user.page(table).by_id("stage").text)[1])


def signed_in(server):
    return [User.signing_in(server, name, PASSWORD) for name in ("Marin", "ana")]


def sign_up(server):
    for name, address in (("Marin", server.owner_link.removeprefix(server.url)), ("ana", reverse("sign_up"))):
        visitor = User(server, "")
        page = visitor.page(address)
        passwords = [
            each.attributes["name"] for each in page.all("input") if each.attributes["type"] == "password"
        ]
        words = page.all("main")[0].all("button")[-1].text
        visitor.submit(address, words, username=name, sample="", **dict.fromkeys(passwords, PASSWORD))
    return signed_in(server)


def read_up(ana):
    assert "Throwing A snowball takes 1d3 Warmth." in ana.text("/rules/")
    snowman = ana.link("/compendium/?game=snowballs", "Snowman")
    assert "Enemy Warmth. 4 It is made of ammunition." in ana.text(snowman)
    return snowman


def make_characters(ana):
    own = ana.submit("/characters/new/?game=snowballs", "Create", name="Robin", description="Never wears gloves.")
    assert "Robin Snowballs · played by ana Rebuild Appearance Find a quest Never wears gloves." in ana.text(own)
    return ana.submit("/characters/", "Play Holly")


def set_out(dm, ana):
    posting = "/bounties/new/?game=snowballs"
    fort = dm.option(posting, "The Snow Fort")
    quest = dm.submit(posting, "Pin it", title="The Yard", story="Something stirs.", adventure=fort)
    ana.submit(quest, "Join with Holly")
    dm.submit(quest, "Open")
    return quest, re.search(r"/tables/\d+/", ana.read(quest).decode())[0]


def explore(dm, ana, table):
    """Finds the key, and spends it on the door behind which the battle waits."""
    assert "It takes a Gate Key" in ana.text(table)
    for deed in ("Lift the doormat", "Through the gate"):
        assert "An ambush" not in ana.text(table)
        ana.submit(table, deed)
        dm.submit(table, "Yes")
    assert "An ambush" in ana.text(table)


def fight(dm, ana, table):
    ana.submit(table, "Snowman")
    assert 1 <= warmth_of(ana, table, "Snowman") <= 3
    dm.submit(table, "Undo")
    assert warmth_of(ana, table, "Snowman") == 4
    ana.submit(table, "Snowman")
    while "The party wins!" not in ana.text(table):
        dm.submit(table, "Holly")
        ana.submit(table, "Snowman")
    dm.submit(table, "Close the battle")


def overrule(dm, ana, table):
    """Uses the DM's shared tools, and leaves the battle as it was."""
    battle = battle_at(dm, table)
    snowman = f"{battle}fighters/f2/"
    dm.submit(snowman, "Veil")
    assert "The DM has veiled this sheet." in ana.text(snowman)
    dm.submit(snowman, "Unveil")
    dm.submit(f"{battle}tools/add/", "Add", called="Slush", enemy=dm.option(f"{battle}tools/add/", "Snowman"))
    slush = f"{battle}fighters/f3/"
    dm.submit(slush, "Move", before="f2")
    dm.submit(slush, "Change")
    assert "Holly Slush Snowman List Party Holly Warmth 20 of 20 Slush Warmth 4 of 4 Foes" in ana.text(table)
    dm.submit(slush, "Take out of the battle")


def look_at_the_editor(dm, adventure_id):
    """It offers the toy only what the toy can play."""
    editor = reverse("edit_adventure", args=[adventure_id])
    page = dm.page(editor)
    patterns = {each.attributes["value"] for each in page.all("button") if each.attributes.get("data-do") == "add"}
    assert patterns == {"chest", "fight", "talk", "riddle", "lever", "rest", "boss", "note", "ending"}
    stubs = [each.attributes["href"] for each in page.all("a") if each.attributes.get("class") == "stub"]
    assert stubs
    for stub in stubs:
        # The gallery names the site's drawings, such as the Moblin, which any game may borrow.
        html = Visitor.get(dm, editor + stub).body.decode()
        form = re.sub(r'<div class="choices figure drawings".*?</div>', "", html, flags=re.DOTALL)
        assert "Its button" in form
        assert OF_OTHER_GAMES.findall(form) == [], stub


def open_every_route(people, known):
    """Returns the names of those that showed someone a page."""
    opened = set()
    for route in routes():
        address = reverse(route.name, kwargs={name: known.get(name, 1) for name in route.pattern.converters})
        for person in people:
            if person.get(address).status == 200:
                opened.add(route.name)
            if route.callback.__module__.startswith("games.") and route.pattern.converters:
                assert person.post(address) < 500, address  # another game's form, sent for the toy
    return opened


def practise(ana):
    arena = "/practice/?game=snowballs"
    table = ana.submit(arena, "Fight", hero=ana.option(arena, "Robin"), **{ana.field(arena, "Snowman"): 1})
    ana.submit(table, "Snowman")
    return table


def finish_practice(ana, table):
    tick = f"{battle_at(ana, table)}tick/"
    while "The party wins!" not in ana.text(table):
        soon(lambda: ana.post(tick) == 204 and "Your turn" in ana.text(table))
        ana.submit(table, "Snowman")
    assert "Snowman hits Robin with a snowball." in ana.text(table)


def play(server):
    dm, ana = sign_up(server)
    snowman, holly = read_up(ana), make_characters(ana)
    quest, table = set_out(dm, ana)
    known = {"character_id": number_in(holly), "entry_id": number_in(snowman), "quest_id": number_in(quest)}
    known |= {"table_id": number_in(table), "fighter_id": "f2", "name": "end", "tool": "loot", "kind": "chest"}
    known |= {"shelf": "enemies", "shape": "one", "form": "json"}
    known |= {"adventure_id": number_in(dm.link(quest, "Read it"))}
    look_at_the_editor(dm, known["adventure_id"])
    pages = {"sheet", "ledger", "entry", "table", "camp_tool", "adventure", "download_adventure", "journal"}
    assert pages <= open_every_route([dm, ana], known)

    explore(dm, ana, table)
    overrule(dm, ana, table)
    assert {"table", "fighter", "tool", "rewind"} <= open_every_route([dm, ana], known)
    assert ana.post(f"{table}say/", text="$removeme") == 204
    fight(dm, ana, table)
    assert "The adventure can end here: The fort is yours." in ana.text(table)
    assert warmth_of(ana, table, "Holly") < 20
    dm.submit(table, "Call a rest")
    assert warmth_of(ana, table, "Holly") == 20

    replay = ana.link(table, "Replay it")
    dm.submit(table, "Close the session")
    dm.submit(f"{quest}end/", "Finish and pay", outcome="The yard is safe.")
    assert "The yard is safe." in ana.text("/chronicle/")
    assert "The party wins!" in User(server, "").text(f"{replay}?step=99")
    transcript = f"{quest}sessions/1/"
    assert "Holly hits Snowman with a snowball." in ana.text(transcript)
    assert b"Holly hits Snowman with a snowball." in ana.read(f"{quest}sessions/1.txt")

    with ZipFile(BytesIO(ana.read(reverse("export_account")))) as archive:
        sheets = [each["sheet"] for each in json.loads(archive.read("account.json"))["characters"]]
    assert [(each["name"], each["warmth"]) for each in sheets] == [("Robin", 10), ("Holly", 20)]
    return transcript, practise(ana)


@pytest.mark.parametrize("settings_module", ["tests.toy_game.settings", "tests.toy_game.settings_alone"])
def test_a_game_that_touches_no_shared_file_is_played_from_end_to_end(tmp_path, settings_module):
    first, second = (
        Server(tmp_path / name, **database(), DJANGO_SETTINGS_MODULE=settings_module) for name in "ab"
    )
    for server in (first, second):
        server.data.parent.mkdir()
    with first:
        transcript, practice = play(first)
    for server, command in ((first, "backup"), (second, "restore")):
        done = zurpg(server.data, command, tmp_path / "site.zip", **server.variables)
        assert done.returncode == 0, done.stderr
    with second:
        _, ana = signed_in(second)
        assert "Holly hits Snowman with a snowball." in ana.text(transcript)
        finish_practice(ana, practice)
    assert "Traceback" not in first.output + second.output
