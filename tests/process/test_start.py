import re
import socket
import stat
import subprocess
import sys
import sysconfig
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from xml.etree import ElementTree

import pytest

from tests.server import ROOT, Server, zurpg
from tests.sites import site

pytestmark = pytest.mark.once


def fetch(url, **headers):
    return build_opener(ProxyHandler({})).open(Request(url, headers=headers), timeout=20)


def test_a_first_start_sets_up_its_folder_and_keeps_its_key_and_link(tmp_path):
    with Server(tmp_path) as server:
        link, key = server.owner_link, (server.data / "secret_key").read_text()
        page = fetch(link)
        assert "Add the sample world" in page.read().decode()
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert stat.S_IMODE((server.data / "secret_key").stat().st_mode) == 0o600
        with pytest.raises(HTTPError, match="400") as misnamed:
            fetch(server.url, Host="rebound.test")
        assert "does not answer to the name" in misnamed.value.read().decode()
        assert ("add it to ZURPG_HOSTS" in server.output, "Traceback" in server.output) == (True, False)
        second = zurpg(server.data, "--port", "0")
        assert (second.returncode, f"already running on {server.data}" in second.stderr) == (1, True)
        with pytest.raises(HTTPError) as missing:
            fetch(f"{server.url}/nowhere/")
        assert "Nothing here" in missing.value.read().decode()
        server.kill()
        server.start()
        assert (server.owner_link, (server.data / "secret_key").read_text()) == (link, key)


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = zurpg(tmp_path, "--port", str(port))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"Port {port} is already in use" in done.stderr


@pytest.mark.parametrize("arguments", [("--port", "0"), ("load_sample",)])
def test_an_unwritable_folder_gets_one_sentence(tmp_path, arguments):
    (tmp_path / "file").touch()
    done = zurpg(tmp_path / "file" / "data", *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"cannot write to its data folder {tmp_path}" in done.stderr


def test_a_damaged_database_gets_one_sentence_and_is_left_alone(tmp_path):
    (tmp_path / "zurpg.sqlite3").write_text("not a database " * 100)
    done = zurpg(tmp_path, "--port", "0")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert (tmp_path / "zurpg.sqlite3").read_text() == "not a database " * 100


def test_a_database_that_cannot_be_written_stops_the_start(tmp_path):
    database = site(tmp_path).data / "zurpg.sqlite3"
    with database.open("r+b") as file:  # a later write version, since permissions would not stop root
        file.seek(18)
        file.write(b"\3")
    done = zurpg(database.parent, "--port", "0")
    assert (done.returncode, "readonly database" in done.stderr) == (1, True)


def test_a_command_on_an_empty_folder_says_that_no_site_is_there(tmp_path):
    assert f"No site has been started in {tmp_path}" in zurpg(tmp_path, "axes_reset").stderr


def test_the_sample_loads_into_an_empty_folder_once(tmp_path):
    assert "Added 5 quests" in zurpg(tmp_path / "new", "load_sample").stdout
    assert "already here" in zurpg(tmp_path / "new", "load_sample").stdout


def test_a_wheel_serves_the_site_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--target", tmp_path / "site", ROOT], check=True, capture_output=True)
    assert not list((tmp_path / "site").rglob("development"))
    # -S leaves out the .pth file that points at the checkout; the libraries come by PYTHONPATH.
    command = (sys.executable, "-S", str(tmp_path / "site" / "bin" / "zurpg"))
    path = f"{tmp_path / 'site'}:{sysconfig.get_path('purelib')}"
    with Server(tmp_path, command=command, cwd=tmp_path, PYTHONPATH=path) as server:
        subprocess.run([*command, "load_sample"], env={"ZURPG_DATA": server.data, "PYTHONPATH": path}, check=True)
        board = fetch(f"{server.url}/bounties/").read().decode()
        assert "The Lantern of the Sunken Shrine" in board
        style = fetch(
            server.url + re.search(r"/static/css/site\.\w{12}\.css", board)[0], **{"Accept-Encoding": "gzip"}
        )
        assert ("immutable" in style.headers["Cache-Control"], style.headers["Content-Encoding"]) == (True, "gzip")


@pytest.mark.parametrize("picture", sorted((ROOT / "static").glob("*.svg")), ids=lambda path: path.name)
def test_a_browser_would_take_each_picture_for_svg(picture):
    assert ElementTree.parse(picture).getroot().tag == "{http://www.w3.org/2000/svg}svg"
