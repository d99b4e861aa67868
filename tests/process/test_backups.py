import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests import postgresql
from tests.process.table import Person, lines_until
from tests.server import Server, zurpg
from tests.sites import QUICK_PASSWORDS, database, site

FILLING = """
from tests.process.table import SET_UP
exec(SET_UP)
from quests.sample import load_sample
from tables import chat
load_sample()
from compendium.models import Entry
from quests.models import Poster
from ui.pictures import PUBLIC_FOLDER
for model, size in ((Entry, (60, 40)), (Poster, (40, 60))):
    name = pictures.store_whole(pictures.redrawn(picture(size)), PUBLIC_FOLDER)
    assert model.objects.filter(pk=model.objects.first().pk).update(picture=name)
people["ana"].set_password("three wise cuccos")
people["ana"].save()
chat.say(people["cai"].seats.get(), "/w dm リンク 'hush' \\\\ %s")
start_battle(Quest.objects.get(pk=1), "keese")
from quests.jobs import finishing, starting
from quests.models import Victory
from tests.site.jobs.runs import adventure, publish
job = publish(Quest.objects.get(pk=1).dm, adventure(den=[{"name": "Rest", "on_entry": True, "ends": "Done."}]))
run = starting.start(job, hero := hero_of(people["ana"], "pim"))
finishing.finish(run, run.table.seats.get(), 0)
run.run.dms.add(job.author)
won = {"rounds": 1, "foes": [], "bosses": [], "over_a_boss": False, "was_veiled": False}
Victory.objects.create(character=hero, quest_id=1, battle=Quest.objects.get(pk=1).table.battles.get(), **won)
"""
EVERYTHING = """
from django.core.files.storage import default_storage
from zurpg_site.backups.rows import site_models
for model in site_models():
    print(model.__name__, [{name: bytes(each) for name, each in row["cast"].items()} | row | {"cast": 0} if "cast" in row else row for row in model._base_manager.order_by("pk").values()])
print(default_storage.open(Character.objects.get(pk=1).portrait).read())
"""  # noqa: E501
PICTURES = """
from django.core.files.storage import default_storage
from compendium.models import Entry
from quests.models import Poster
for model in (Entry, Poster):
    print(default_storage.open(model.objects.exclude(picture="").get().picture).read())
"""


def on(server, *arguments):
    return zurpg(server.data, *arguments, **server.variables)


def empty_site(folder, **variables):
    folder.mkdir()
    return Server(folder, **QUICK_PASSWORDS, **variables)


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with site(folder, FILLING) as running:
        assert on(running, "backup", folder / "site.zip").returncode == 0
    return running, folder / "site.zip"


def test_a_running_site_comes_back_whole_on_either_database_and_plays_on(backed_up, tmp_path):
    original, file = backed_up
    copy = empty_site(tmp_path / "sqlite")
    assert on(copy, "restore", file).returncode == 0
    if postgresql.URL:  # and from there back again
        assert on(copy, "backup", file := tmp_path / "again.zip").returncode == 0
        copy = site(tmp_path / "postgresql")
        assert on(copy, "restore", file).returncode == 0
    assert (everything := copy.run(EVERYTHING)) == original.run(EVERYTHING)
    assert all(f"\n{each} [{{" in everything for each in ("Job", "Run", "Run_dms", "Clear", "Victory"))
    assert (kept := copy.run(PICTURES)) == original.run(PICTURES) and kept.count("WEBP") == 2
    with copy:
        assert Person(copy, original.filled_with["sessions"]["cai"]).get("/tables/1/").status == 302
        ana = Person.signing_in(copy, "ana", "three wise cuccos")
        # Before she listens, since a start redraws the open tables, and that takes a number too.
        assert ana.post("/tables/1/say/", text="We are back") == 204
        with ana.listen() as socket:
            assert lines_until(socket, 7) == [1, 2, 3, 5, 6, 7]
        assert "Keese" in ana.get("/tables/1/").body.decode()


def rewritten(file, to, change):
    with ZipFile(file) as old, ZipFile(to, "w") as new:
        for name in old.namelist():
            if (content := change(name, old.read(name))) is not None:
                new.writestr(name, content)
    return to.read_bytes()


@pytest.mark.once
def test_a_damaged_file_or_a_site_with_data_is_refused_and_nothing_changes(backed_up, tmp_path):
    original, file = backed_up
    whole, bad, target = file.read_bytes(), tmp_path / "bad.zip", empty_site(tmp_path / "empty", **database())
    middle = len(whole) // 2
    for content, words in [
        (whole[:middle], "is damaged"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "is damaged"),
        (rewritten(file, bad, lambda name, old: None if "portraits" in name else old), "is missing"),
        (rewritten(file, bad, lambda name, old: b"x" if "portraits" in name else old), "checksum"),
        (rewritten(file, bad, lambda _, old: old.replace(b'"uploads/', b'"uploads/../../')), "contents is wrong"),
        (rewritten(file, bad, lambda _, old: old.replace(b'{"format":1', b'{"format":2')), "newer ZURPG"),
    ]:
        bad.write_bytes(content)
        done = on(target, "restore", bad)
        assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (1, 1, True), done.stderr
    assert target.run("from django.db import connection; print(connection.introspection.table_names())") == "[]"
    assert not [*target.data.glob("scratch*"), *target.data.glob("uploads")]

    original.run("Character.objects.filter(pk=1).update(name='Since')")
    assert "already a site" in on(original, "restore", file).stderr
    assert original.run("print(Character.objects.first())") == "Since"
    assert "is not a backup" in on(original, "backup", original.data / "secret_key").stderr


@pytest.mark.once
def test_an_upgrade_backs_up_first_and_that_backup_restores(backed_up, tmp_path):
    old = empty_site(tmp_path / "old")
    shutil.copytree(backed_up[0].data, old.data)
    assert on(old, "migrate", "zurpg_site", "zero").returncode == 0
    assert not (old.data / "backups").exists()
    with old:
        (file,) = (old.data / "backups").iterdir()
        assert str(file) in old.output
    with ZipFile(file) as archive, closing(sqlite3.connect(archive.extract("zurpg.sqlite3", tmp_path))) as before:
        assert not before.execute("SELECT 1 FROM django_migrations WHERE app = 'zurpg_site'").fetchall()
        assert len(json.loads(archive.read("zurpg-backup.json"))["files"]) == 4
    copy = empty_site(tmp_path / "copy")
    assert on(copy, "restore", file).returncode == 0
    assert copy.run("print(Battle.objects.count(), Upload.objects.count())") == "1 0"

    with closing(sqlite3.connect(copy.data / "zurpg.sqlite3")) as newer, newer:
        newer.execute("INSERT INTO django_migrations VALUES (NULL, 'quests', '9999_later', '2030-01-01')")
    assert zurpg(copy.data, "--port", "0").stderr.startswith("That data is from a newer ZURPG")
