"""What a backup leaves out, what it will not replace, and what it leaves behind."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests import release
from tests.process.table import SET_UP
from tests.process.test_backups import empty_site, on
from tests.process.test_release import CHECKS, SETTINGS, Site, in_place
from tests.server import ROOT, Server, environment, zurpg
from tests.sites import database, needs_postgresql, site

VISIT = (
    "from django.test import Client; Client(SERVER_NAME='localhost').post('/practice/lesson/'); "
    "assert User.guests.exists()"
)
SECRETS = """
from axes.models import AccessAttempt
from accounts.models import Notice, Receipt
AccessAttempt.objects.bulk_create(
    AccessAttempt(username=f"xyzzy {n}", ip_address="192.0.2.7", post_data="xyzzy " * 2000, failures_since_start=1)
    for n in range(50)
)
Receipt.objects.create(key="k", contents="c", location="/xyzzy/")
with connection.cursor() as cursor:  # as on a machine whose SQLite leaves what is deleted in place
    cursor.execute("PRAGMA secure_delete=OFF" if connection.vendor == "sqlite" else "SELECT 1")
Notice.objects.create(user_id=1, text="xyzzy " * 9000).delete()
AccessAttempt.objects.filter(username__endswith="1").delete()
"""
AS_THE_RELEASE_LEFT_IT = """
from django.db.migrations.executor import MigrationExecutor
from zurpg_site.backups import rows
from pathlib import Path
folder = Path({folder!r})
with rows.sqlite_at(folder / "zurpg.sqlite3") as old:
    applied = list(MigrationExecutor(connections[old]).loader.applied_migrations)
    latest = [max(each for each in applied if each[0] == app) for app in dict(applied)]
    models = MigrationExecutor(connection).migrate(latest).apps
    with transaction.atomic():
        rows.replace(rows.site_models(models), source=old, target="default")
for file in folder.glob("uploads/*/*"):
    Upload.objects.create(name=f"{{file.parent.name}}/{{file.name}}", content=file.read_bytes())
"""
DATABASES = "from django.db import connection, connections, transaction\n"


def refusal(server, file):
    before, done = file.read_bytes(), on(server, "backup", file)
    assert (done.returncode, done.stderr.count("\n"), file.read_bytes() == before) == (1, 1, True), done.stderr
    return done.stderr


def with_code_first(code, *arguments):
    return [sys.executable, "-c", f"{code}\nfrom zurpg_site.server.cli import main; main()", *map(str, arguments)]


def test_a_backup_holds_no_sign_in_lockout_receipt_or_deleted_word_and_says_what_it_holds(tmp_path):
    server = site(tmp_path, SET_UP)
    server.run(DATABASES + SECRETS)
    done = on(server, "backup", tmp_path / "site.zip")
    place = server.variables.get("DATABASE_URL", "").rpartition("/")[2] or server.data
    assert (
        f"{place} is backed up in {tmp_path / 'site.zip'}: 4 accounts, 2 characters, 1 quest and 3 log lines."
        in (done.stdout)
    )
    with ZipFile(tmp_path / "site.zip") as archive:
        content = archive.read("zurpg.sqlite3")
    secrets = ["xyzzy", "192.0.2.7", *server.filled_with["sessions"].values()]
    assert [each for each in ["The Well", *secrets] if each.encode() in content] == ["The Well"]


def test_a_backup_is_replaced_only_by_the_same_site_on_a_later_day(tmp_path):
    stale, file = site(tmp_path / "stale", SET_UP), tmp_path / "good.zip"
    assert on(stale, "backup", file).returncode == 0
    moved = empty_site(tmp_path / "moved", **database())
    assert on(moved, "restore", file).returncode == 0
    assert on(moved, "backup", file).returncode == 0

    said = refusal(empty := site(tmp_path / "empty"), file)
    assert "is the backup of another site" in said
    assert "It holds 4 accounts" in said and "holds 0 accounts" in said
    empty.run("for name in 'abcde': User.objects.create_user(name)")
    assert "is the backup of another site" in refusal(empty, file)

    for news in (
        "from tests.site.world import hero_of; hero_of(User.objects.get(pk=2), 'pim')",
        "Character.objects.get(pk=3).delete(); from tables import chat; chat.say(Seat.objects.first(), 'Hello')",
    ):
        moved.run(news)
        assert on(moved, "backup", file).returncode == 0
        assert "is a later state of this site" in refusal(stale, file)


@pytest.mark.once
def test_guests_are_no_accounts_to_a_backup_or_a_restore(tmp_path):
    server, file = site(tmp_path / "old"), tmp_path / "good.zip"
    server.run(f"{VISIT}; User.objects.create_user('ana')")
    assert "1 account," in on(server, "backup", file).stdout
    server.run("User.guests.all().delete()")
    assert on(server, "backup", file).returncode == 0
    (new := site(tmp_path / "new")).run(VISIT)
    assert on(new, "restore", file).returncode == 0


@pytest.mark.once
def test_a_moved_site_is_not_behind_for_having_cleared_a_guests_log(tmp_path):
    old, new, file = site(tmp_path / "old"), site(tmp_path / "new"), tmp_path / "good.zip"
    old.run(
        f"{VISIT}; User.objects.create_user('ana'); from tables.models import Line; assert Line.objects.exists()"
    )
    assert on(old, "backup", file).returncode == on(new, "restore", file).returncode == 0
    time_passes = "User.guests.update(joined_at='2020-01-01T00:00Z')"
    new.run(f"{time_passes}; from combat.practice import visits; visits.clear_overdue()")
    done = on(new, "backup", file)
    assert "0 log lines" in done.stdout, done.stderr


@pytest.mark.once
def test_the_first_releases_backup_is_replaced_by_its_own_site_and_by_no_other(tmp_path):
    file = tmp_path / "site.zip"
    shutil.copyfile(release.BACKUP, file)
    assert "is the backup of another site" in refusal(site(tmp_path / "other", SET_UP), file)
    assert on(in_place(tmp_path), "backup", file).returncode == 0
    assert file.read_bytes() != release.BACKUP.read_bytes()


@pytest.mark.once
def test_a_backup_is_put_together_beside_its_file_and_the_next_clears_up_after_a_killed_one(tmp_path):
    server, elsewhere = site(tmp_path, SET_UP), tmp_path / "elsewhere"
    (elsewhere / "scratch-my_notes").mkdir(parents=True)
    (by_the_release := server.data / "scratch-a1b2c3d4").mkdir()
    (by_the_release / "zurpg.sqlite3").touch()
    killed = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)"
    subprocess.run(with_code_first(killed, "backup", elsewhere / "site.zip"), env=environment(server.data))
    assert (len([*elsewhere.rglob("zurpg.sqlite3")]), len([*server.data.rglob("zurpg.sqlite3")])) == (1, 1)
    assert on(server, "backup", elsewhere / "site.zip").returncode == 0
    assert sorted(each.name for each in elsewhere.iterdir()) == ["scratch-my_notes", "site.zip"]


@pytest.mark.once
def test_a_backup_with_no_room_says_so_and_keeps_the_last_one(tmp_path):
    server, file = site(tmp_path, SET_UP), tmp_path / "site.zip"
    assert on(server, "backup", file).returncode == 0
    cramped = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    before, command = file.read_bytes(), with_code_first(cramped, "backup", file)
    done = subprocess.run(command, env=environment(server.data), cwd=ROOT, capture_output=True, text=True)
    assert (
        done.stderr == f"CommandError: {file} could not be written, and nothing was changed: its disk is full.\n"
    )
    assert (file.read_bytes(), [*tmp_path.glob(".*")]) == (before, [])


@pytest.mark.once
def test_a_stopped_site_is_backed_up_from_a_disk_with_no_room_at_all(tmp_path):
    server = site(tmp_path, SET_UP)
    full_until_the_copy = """
import resource
from zurpg_site.backups import scratch
resource.setrlimit(resource.RLIMIT_FSIZE, (0, -1))
scratch.sweep = lambda _: resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
"""
    command = with_code_first(full_until_the_copy, "backup", tmp_path / "site.zip")
    done = subprocess.run(command, env=environment(server.data), cwd=ROOT, capture_output=True, text=True)
    assert "4 accounts" in done.stdout, done.stderr


@pytest.mark.once
def test_an_upgrade_that_keeps_failing_keeps_one_backup_from_before_it_began(tmp_path):
    server = in_place(tmp_path)
    with closing(sqlite3.connect(server.data / "zurpg.sqlite3")) as old, old:
        (migrations,) = old.execute("SELECT count(*) FROM django_migrations").fetchone()
        old.execute(
            "CREATE TRIGGER failing BEFORE INSERT ON django_migrations "
            f"WHEN (SELECT count(*) FROM django_migrations) > {migrations} BEGIN SELECT RAISE(FAIL, 'broken'); END"
        )
    for _ in range(3):
        assert "broken" in zurpg(server.data, "--port", "0").stderr
    (file,) = server.data.glob("backups/*.zip")
    with ZipFile(file) as archive, closing(sqlite3.connect(archive.extract("zurpg.sqlite3", tmp_path))) as kept:
        assert kept.execute("SELECT count(*) FROM django_migrations").fetchone() == (migrations,)


@pytest.mark.once
def test_an_earlier_database_put_back_after_a_failed_upgrade_is_upgraded_and_both_are_kept(tmp_path):
    server = in_place(tmp_path)
    with closing(sqlite3.connect(server.data / "zurpg.sqlite3")) as later, later:
        later.execute("UPDATE tables_table SET last_number = last_number + 1")
        later.execute(
            "CREATE TRIGGER failing BEFORE INSERT ON django_migrations BEGIN SELECT RAISE(FAIL, 'broken'); END"
        )
    assert "broken" in zurpg(server.data, "--port", "0").stderr
    for file in server.data.glob("zurpg.sqlite3*"):
        file.unlink()
    with in_place(tmp_path):
        assert len([*server.data.glob("backups/*.zip")]) == 2


@needs_postgresql
def test_postgresql_at_the_first_release_is_backed_up_before_its_upgrade_and_that_restores(tmp_path):
    with ZipFile(release.BACKUP) as backup:
        backup.extractall(tmp_path / "release")
    old = empty_site(tmp_path / "old", **database())
    old.run(DATABASES + AS_THE_RELEASE_LEFT_IT.format(folder=str(tmp_path / "release")))
    with old:
        (file,) = (old.data / "backups").iterdir()
        assert str(file) in old.output
    with ZipFile(file) as new, ZipFile(release.BACKUP) as original:
        assert sorted(new.namelist()) == sorted(original.namelist())
        assert json.loads(new.read("zurpg-backup.json"))["format"] == 1
    (tmp_path / "copy").mkdir()
    copy = Server(tmp_path / "copy", **SETTINGS)
    assert on(copy, "restore", file).returncode == 0
    with copy:
        for check in CHECKS:
            check(Site(copy))
