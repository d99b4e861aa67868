"""Sites for the real server, on whichever database is being tested. Each is a copy, since making one is slow."""

import atexit
import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests import postgresql
from tests.server import Server

needs_postgresql = pytest.mark.skipif(not postgresql.URL, reason="`make test-postgresql` runs this")


def database(like=None):
    """The variables that name a new one."""
    return {"DATABASE_URL": postgresql.new_database(like=like)} if postgresql.URL else {}


@cache
def _original(filling):
    folder = Path(tempfile.mkdtemp(prefix="zurpg-site-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    site = Server(folder, **database())
    return site, site.run(f"from zurpg_site.starting import prepare; prepare()\n{filling}")


def site(folder, filling="", **options):
    """A server that is not yet started. `filling` is Python that is run on the site first; see `filled_with`."""
    original, printed = _original(filling)
    shutil.copytree(original.data, folder / "data")
    server = Server(folder, **database(like=original.variables.get("DATABASE_URL")), **options)
    server.filled_with = json.loads(printed or "null")
    return server
