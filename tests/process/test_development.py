"""Nothing of `make dev` can be reached on a real site. tests/browser/test_development.py uses it."""

import re
import subprocess
import sys
from urllib.error import HTTPError

import pytest

from tests.process.test_start import fetch
from tests.server import ROOT, environment, zurpg
from tests.sites import site

pytestmark = pytest.mark.once


@pytest.mark.parametrize("arguments", [("--port", "0"), ("runserver", "0"), ("migrate",)])
def test_the_development_settings_do_not_load_for_a_real_site(tmp_path, arguments):
    done = zurpg(tmp_path, *arguments, DJANGO_SETTINGS_MODULE="development.settings")
    assert (done.returncode, "only for the throwaway site" in done.stderr) == (1, True)
    assert not (tmp_path / "zurpg.sqlite3").exists()


def test_no_variable_gives_a_real_site_the_development_pages(tmp_path):
    wishes = dict.fromkeys(["DEBUG", "DJANGO_DEBUG", "ZURPG_DEBUG", "ZURPG_DEV"], "1")
    with site(tmp_path, **wishes) as server:
        for path in ("/dev/", "/dev/become/1/", "/dev/components/", "/dev/reload/events/"):
            with pytest.raises(HTTPError, match="404") as missing:
                fetch(server.url + path)
            assert "Nothing here" in missing.value.read().decode()


def test_the_throwaway_site_cannot_be_opened_to_a_network(tmp_path):
    command = [sys.executable, "-m", "development", "--port", "0", "--host", "127.0.0.2"]
    done = subprocess.run(command, env=environment(tmp_path), cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert "unrecognized arguments: --host" in done.stderr


def test_runserver_serves_styled_pages_and_points_to_make_dev(tmp_path):
    real = site(tmp_path)  # whose static files are collected under hashed names
    with subprocess.Popen(
        [sys.executable, "-u", "manage.py", "runserver", "0", "--noreload"],
        env=environment(real.data, **real.variables),
        cwd=ROOT,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            printed = ""
            while not (url := re.search(r"http://127\.0\.0\.1:\d+", printed)):
                printed += next(process.stdout)
            assert "`make dev`" in printed
            style = re.search(r"/static/css/site[\w.]*css", fetch(url[0]).read().decode())[0]
            assert fetch(url[0] + style).read() == (ROOT / "static/css/site.css").read_bytes()
        finally:
            process.kill()
