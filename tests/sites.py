"""Sites for the real server, on whichever database is being tested. Each is a copy, since making one is slow."""

import fcntl
import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from tests import postgresql
from tests.server import Server

SHARED_FOLDER = "TEST_SITES"
QUICK_PASSWORDS = {"DJANGO_SETTINGS_MODULE": "tests.server_settings"}
needs_postgresql = pytest.mark.skipif(not postgresql.URL, reason="`make test-postgresql` runs this")
needs_sqlite = pytest.mark.skipif(bool(postgresql.URL), reason="`make test` runs this")


def database(like=None):
    """The variables that name a new one."""
    return {"DATABASE_URL": postgresql.new_database(like=like)} if postgresql.URL else {}


def _once(name, make):
    """Made once in a run, by whichever of its processes needs it first. `make` returns (server, printed)."""
    folder = Path(os.environ[SHARED_FOLDER]) / sha256(name.encode()).hexdigest()[:16]
    folder.mkdir(exist_ok=True)
    with (folder / "made.json").open("a+") as made:
        fcntl.flock(made, fcntl.LOCK_EX)
        made.seek(0)
        if known := made.read():
            return json.loads(known)
        shutil.rmtree(folder / "data", ignore_errors=True)  # of a try that failed
        site, printed = make(folder)
        original = {"data": str(site.data), "database": site.variables.get("DATABASE_URL"), "printed": printed}
        json.dump(original, made)
        return original


def copy_of(name, make, folder, **options):
    """A server that is not yet started, on a copy of what `make` made."""
    original = _once(name, make)
    shutil.copytree(original["data"], folder / "data")
    server = Server(folder, **database(like=original["database"]), **options)
    server.filled_with = json.loads(original["printed"] or "null")
    return server


def site(folder, filling="", **options):
    """A server that is not yet started. `filling` is Python that is run on the site first; see `filled_with`."""

    def make(folder):
        server = site(folder) if filling else Server(folder, **database())
        return server, server.run(filling or "from zurpg_site.server.starting import prepare; prepare()")

    return copy_of(filling, make, folder, **QUICK_PASSWORDS, **options)
