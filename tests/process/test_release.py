"""Whatever users stored with the first release opens whole, and plays on.

These tests know only addresses, HTML and the facts in tests/release/, so they hold through any change within.
"""

import json
import re
import tomllib
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from io import BytesIO
from itertools import filterfalse
from zipfile import ZipFile

import pytest

from tests import release
from tests.release.pages import parse
from tests.release.visiting import Visitor, ration, shape
from tests.server import ROOT, Server, zurpg
from tests.sites import copy_of, database

FACTS = release.facts()
TABLES = FACTS["tables"]
SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.release.settings"}
BROKEN = ("undone", "lured")  # the release itself answers 500 at these tables


class Site:
    def __init__(self, server):
        self.server = server
        self.person = cache(lambda name: Visitor.signing_in(server, name, FACTS["passwords"][name]))

    @contextmanager
    def watched(self):
        before = len(self.server.output)
        yield self
        assert "Traceback" not in self.server.output[before:], self.server.output[before:]


def _restore(folder):
    server = Server(folder, **database(), **SETTINGS)
    done = zurpg(server.data, "restore", release.BACKUP, **server.variables)
    assert done.returncode == 0, done.stderr
    return server, ""


def restored(folder):
    return copy_of("the first release", _restore, folder, **SETTINGS)


def in_place(folder):
    """A backup is a data folder, so this is a site on SQLite whose host has installed the new version."""
    server = Server(folder, **SETTINGS)
    with ZipFile(release.BACKUP) as backup:
        backup.extractall(server.data)
    return server


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with restored(tmp_path_factory.mktemp("release")) as server:
        assert "Traceback" not in server.output, server.output
        yield Site(server)


@pytest.fixture
def site(running):
    """For reading only."""
    with running.watched():
        yield running


@pytest.fixture(scope="module")
def running_for_play(tmp_path_factory):
    with restored(tmp_path_factory.mktemp("played")) as server:
        yield Site(server)


@pytest.fixture
def played(running_for_play):
    """Each test that changes it keeps to a table of its own."""
    with running_for_play.watched():
        yield running_for_play


def missing(texts, whole):
    return [text for text in texts if " ".join(text.split()) not in whole]


def check_heroes(site):
    for hero in FACTS["heroes"]:
        owner, address = site.person(hero["owner"]), f"/characters/{hero['id']}/"
        html, ledger = owner.read(address).decode(), owner.page(f"{address}ledger/").text
        sheet = parse(html)
        assert missing([hero["name"], *hero["gear"]], sheet.text) == [], address
        assert missing(hero["ledger"], ledger) == [], address
        if "ap" in hero:
            assert f"{hero['ap']} AP" in ledger, address
            assert missing([f"of {hero['pools'][0]} SP", f"of {hero['pools'][1]} WP"], html) == [], address
            continue
        assert missing([f"{name} {amount:,}" for name, amount in hero["balances"].items()], sheet.text) == []
        assert "{} of {} Hearts".format(*hero["hearts"]) in html, address
        numbers = {stat: sheet.by_id(f"number-{stat}").all("b")[0].text for stat in hero["numbers"]}
        assert numbers == hero["numbers"], address
        worn = " ".join(card.text for card in sheet.all("article") if re.search("Equipped|Enabled", card.text))
        assert missing(hero["equipped"], worn) == [], address


def is_of_preparation(fact):
    return "/preparation/" in fact["address"]


def check_pages(site):
    for page in filterfalse(is_of_preparation, FACTS["pages"]):
        assert missing(page["texts"], site.person(page["reader"]).page(page["address"]).text) == [], page


def check_pictures(site):
    for picture in filterfalse(is_of_preparation, FACTS["pictures"]):
        content = site.person(picture["reader"]).read(picture["address"])
        assert sha256(content).hexdigest() == picture["sha256"], picture


def check_preparation(site):
    """What was prepared is on the page of the quest's adventure: each step under its title, in the same order."""
    *steps, whole = filter(is_of_preparation, FACTS["pages"])
    dm, titles = site.person(whole["reader"]), whole["texts"]
    links = dm.page(whole["address"].removesuffix("preparation/")).all("a")
    page = dm.page(next(link.attributes["href"] for link in links if link.text == "Read it"))
    texts, shown, title = {}, {}, None
    for element in (each for room in page.all("section") if "data-chapter" in room.attributes for each in room):
        if element.tag in ("h2", "h3"):
            title = re.sub(r"^\d+\. ", "", element.text)
            texts[title], shown[title] = "", []
        elif title and element.tag == "p":
            texts[title] += element.text
        elif element.tag == "img" and element.attributes["alt"]:
            shown[title].append(sha256(dm.read(element.attributes["src"])).hexdigest())
    assert [each for each in texts if each in titles] == titles
    title_at = {step["address"]: title for step, title in zip(steps, titles, strict=True)}
    for step in steps:
        assert missing(step["texts"], texts[title_at[step["address"]]]) == [], step
    for picture in filter(is_of_preparation, FACTS["pictures"]):
        assert shown[title_at[picture["address"].removesuffix("picture/")]] == [picture["sha256"]], picture


def check_logs(site):
    for seat in FACTS["lines"]:
        reader, table = seat["reader"], seat["table"]
        lines = site.person(reader).log(table, seat["last"])
        assert len(lines) == seat["count"], seat
        whole = " ".join(lines)
        for secret in (each for each in FACTS["secrets"] if each["table"] == table):
            assert (secret["words"] in whole) == (reader in secret["for"]), (reader, secret)
        for said in (each for each in FACTS["said"] if (each["reader"], each["table"]) == (reader, table)):
            assert missing(said["texts"], whole) == []


CHECKS = [check_heroes, check_pages, check_pictures, check_preparation, check_logs]


@pytest.mark.parametrize("check", CHECKS)
def test_a_restored_backup_holds_what_was_recorded(site, check):
    check(site)


@pytest.mark.once
def test_a_data_folder_is_upgraded_in_place(tmp_path):
    with in_place(tmp_path) as server:
        site = Site(server)
        for check in CHECKS:
            check(site)
        answer_the_question(site)
    assert "Traceback" not in server.output, server.output


def test_a_sheet_tells_of_the_quest_that_was_finished_and_its_battles(site):
    hero = next(each for each in FACTS["heroes"] if each["name"] == "Tamsin")
    deeds = site.person(hero["owner"]).page(f"/characters/{hero['id']}/").by_id("deeds").text
    assert missing(["1 quest finished", "The Dry Well", "2 battles won", "The warden", "Bog Warden"], deeds) == []


def test_the_site_gains_the_built_in_jobs_once_each(site):
    listing = "from quests.models import Job; print(*(each.adventure.source.key for each in Job.objects.all()))"
    files = ROOT.glob("games/*/quests/jobs.toml")
    keys = [f"{file.parents[1].name}/{name}" for file in files for name in tomllib.loads(file.read_text("utf-8"))]
    assert sorted(site.server.run(listing).split()) == sorted(keys)


def test_notices_and_a_calendars_address_are_kept(site):
    for name, notices in FACTS["notices"].items():
        assert missing(notices, site.person(name).page("/inbox/").text) == [], name
    assert Visitor(site.server, "").read(FACTS["calendar"]).count(b"DTSTART:2097") == 2


def test_each_account_keeps_its_role_time_zone_and_email_address(site):
    for name, details in FACTS["accounts"].items():
        with ZipFile(BytesIO(site.person(name).read("/accounts/export/"))) as download:
            whole = b" ".join(map(download.read, download.namelist()))
        assert [each for each in details if each and json.dumps(each).encode() not in whole] == [], name


def test_the_door_is_as_it_was_left(site):
    stranger = Visitor(site.server, "")
    for name, password in FACTS["shut_out"].items():
        assert stranger.post("/accounts/login/", username=name, password=password) == 200
    assert 'type="password"' not in stranger.get("/accounts/signup/").body.decode()
    assert 'type="password"' in stranger.read(f"/accounts/signup/?invitation={FACTS['invitation']}").decode()


def test_every_step_of_every_replay_is_drawn(site):
    for replay in FACTS["replays"]:
        for step in range(1, replay["steps"] + 1):
            page = Visitor(site.server, "").page(f"{replay['address']}?step={step}")
            assert missing([replay["title"], f"step {step} of {replay['steps']}"], page.text) == []


def most_pages_like(address):
    """The built-in compendium, filters and steps would make a crawl endless."""
    if address.startswith("/compendium/") or "?" in address:
        return 1
    return 50


@pytest.mark.once
def test_every_link_leads_to_a_page_and_none_to_anothers_secret(site):
    shapes, faults = set(), []
    for name in [*FACTS["passwords"], None]:
        visitor = site.person(name) if name else Visitor(site.server, "")
        secrets = [each["words"].encode() for each in FACTS["secrets"] if name not in each["for"]]
        for address, response in visitor.crawl(ration(most_pages_like)):
            shapes |= {shape(address)} if response.status == 200 else set()
            faults += [(name, address, response.status)] if response.status >= 500 else []
            faults += [(name, address, words) for words in secrets if words in response.body]
    assert faults == []
    assert shapes >= {
        "/adventures/N/",
        "/approvals/N/",
        "/characters/N/export.json",
        "/quests/N/sessions/N.txt",
        "/replays/N/",
        "/tables/N/battles/N/fighters/N/",
        "/tables/N/pictures/N/",
    }


def test_every_entry_that_a_dm_wrote_opens_in_the_editor(site):
    for page in (each for each in FACTS["pages"] if each["address"].startswith("/compendium/")):
        editor = site.person(page["reader"]).page(f"{page['address']}edit/")
        assert page["texts"][0] in [field.attributes.get("value") for field in editor.all("input")], page


def answer_the_question(site):
    table = TABLES["question"]
    player, address = site.person(table["player"]), f"/tables/{table['table']}/"
    form = (before := player.page(address)).by_id("turn")
    player.press(form, next(button for button in form.all("button") if button.text.startswith("Reroll")))
    assert "reroll" not in before.by_id("log").text.lower()
    assert "reroll" in player.page(address).by_id("log").text.lower()


def play_to_the_end(site, table):
    """The DM takes over every fighter, plays what the autopilot suggests, and closes the battle."""
    dm, address = site.person(table["dm"]), f"/tables/{table['table']}/"
    for popup in dict.fromkeys(
        re.findall(r'"(/tables/\d+/battles/\d+/fighters/[\w-]+/)"', dm.read(address).decode())
    ):
        form = next(each for each in dm.page(popup).all("form") if "/tools/player/" in each.attributes["action"])
        dm.press(form, to="")
    for _ in range(1000):
        if closing := (page := dm.page(address)).by_id("closing"):
            break
        dm.press(page.by_id("turn"), page.by_id("suggestion").all("button")[0])
    assert closing, "The battle does not end"
    dm.press(closing)
    after = site.person(table["player"]).page(address)
    assert not (after.by_id("turn") or after.by_id("closing"))
    replay = [link for each in after.all("a") if (link := each.attributes["href"]).startswith("/replays/")][-1]
    for step in (1, 3, 9999):
        dm.read(f"{replay}?step={step}")
    dm.read(f"/quests/{table['quest']}/sessions/1/")


def test_the_open_question_is_answered_and_its_battle_is_played_to_the_end(played):
    answer_the_question(played)
    play_to_the_end(played, TABLES["question"])


def test_the_skirmish_on_a_dms_map_is_played_to_the_end(played):
    play_to_the_end(played, TABLES["map"])


@pytest.mark.parametrize("name", BROKEN)
def test_a_table_that_the_release_broke_opens_and_is_played_to_the_end(running_for_play, name):
    with running_for_play.watched() as site:
        table = TABLES[name]
        site.person(table["player"]).read(address := f"/tables/{table['table']}/")
        dm = site.person(table["dm"])
        dm.read(re.search(r'"(/tables/\d+/battles/\d+/rewind/)"', dm.read(address).decode())[1])
        play_to_the_end(site, table)


def test_the_waiting_check_is_rolled_and_the_loot_is_taken(played):
    table = TABLES["camp"]
    player, address = played.person(table["player"]), f"/tables/{table['table']}/"
    for name in ("roll", "loot"):
        page = player.page(address)
        pairs = ((form, button) for form in page.all("form") for button in form.all("button"))
        player.press(*next(pair for pair in pairs if pair[1].attributes.get("name") == name))
    assert "success" in player.page(address).by_id("log").text
    pim = next(hero for hero in FACTS["heroes"] if hero["name"] == "Pim")
    assert "Reed Mask" in player.page(f"/characters/{pim['id']}/").by_id("gear").text


@pytest.mark.once
@pytest.mark.parametrize("form", release.EXPORTS)
def test_an_export_is_read_as_the_release_read_it(tmp_path, form):
    done = zurpg(tmp_path, "import_profile", release.EXPORTS[form], "--preview")
    assert done.returncode == 0, done.stderr
    read, recorded = json.loads(done.stdout), FACTS["previews"][form]
    read["entries"] = [[each["name"], each["equipped"]] for each in read["entries"]]
    # The release's preview took a Hylian's own bonuses for unexplained ones. An export has none of those.
    assert {name: read[name] for name in recorded} == {**recorded, "carried_over": {}}
