"""What is on the disk: who may read it, what a stop leaves, and what happens when it is full."""

import json
import resource
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from tests import release
from tests.process.table import SET_UP, Person, people_at
from tests.server import Server, zurpg
from tests.sites import site

pytestmark = pytest.mark.once


def noise():
    Image.effect_noise((384, 384), 90).save(data := BytesIO(), "PNG")
    return data.getvalue()


def open_to_others(folder):
    private = (each for each in folder.rglob("*") if each.relative_to(folder).parts[0] != "static")
    return [each.name for each in private if each.stat().st_mode & 0o077]


def test_nothing_in_a_folder_that_anyone_may_enter_is_for_others_to_read(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data").chmod(0o755)
    with Server(tmp_path) as server:
        server.filled_with = json.loads(server.run(SET_UP))
        assert people_at(server)["ana"].upload("/characters/1/portrait/", noise()).status == 302
        assert zurpg(server.data, "backup", server.data / "site.zip").returncode == 0
        assert (server.data / "zurpg.sqlite3-wal").exists()
        assert open_to_others(server.data) == []


def test_a_start_closes_what_the_first_release_left_open(tmp_path):
    with ZipFile(release.BACKUP) as backup:
        backup.extractall(data := tmp_path / "data", [name for name in backup.namelist() if "json" not in name])
    (data / "backups").mkdir()
    shutil.copy(release.BACKUP, data / "backups")
    for name in ("zurpg.sqlite3-wal", "zurpg.sqlite3-shm"):
        (data / name).touch()
    for each in data.rglob("*"):
        each.chmod(0o755 if each.is_dir() else 0o644)
    with Server(tmp_path):
        assert open_to_others(data) == []


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP], ids=lambda how: how.name)
def test_after_a_stop_the_database_file_alone_holds_everything(tmp_path, how):
    with site(tmp_path, SET_UP) as server, people_at(server)["cai"].listen():
        assert people_at(server)["ana"].post("/tables/1/say/", text="Last words") == 204
        assert server.stop(how) == 0
    with closing(sqlite3.connect(shutil.copy(server.data / "zurpg.sqlite3", tmp_path))) as copy:
        assert copy.execute("SELECT count(*) FROM tables_line WHERE data LIKE '%Last words%'").fetchone() == (1,)
    assert "Traceback" not in server.output, server.output


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a process that is running")
def test_a_full_disk_is_named_leaves_no_file_and_is_forgotten_once_there_is_room(tmp_path):
    with site(tmp_path, SET_UP) as server:
        ana, uploads = people_at(server)["ana"], sorted(server.data.glob("uploads/*/*"))
        for text in range(5):  # makes the write-ahead log longer than the limit
            assert ana.post("/tables/1/say/", text=text) == 204
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
        health = ana.get("/healthz")
        assert (health.status, health.body, ana.get("/tables/1/").status) == (503, b"The disk is full.\n", 200)
        Image.new("RGB", (9, 9)).save(tiny := BytesIO(), "PNG")
        for answer in (
            ana.ask("POST", "/tables/1/say/", {"text": "Hello"}),
            ana.upload("/characters/1/portrait/", tiny.getvalue()),
            ana.upload("/characters/1/portrait/", noise()),
            ana.upload("/characters/1/portrait/", bytes(1_000_000)),
            Person(server, "").ask("POST", "/accounts/login/", {"username": "ana", "password": "wrong"}),
        ):
            assert (answer.status, b"disk is full" in answer.body) == (507, True)
        assert sorted(server.data.glob("uploads/*/*")) == uploads
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert (ana.get("/healthz").status, ana.post("/tables/1/say/", text="Hello")) == (200, 204)
