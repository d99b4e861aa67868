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


def _copy(original, folder, **options):
    shutil.copytree(original["data"], folder / "data")
    return Server(folder, **database(like=original["database"]), **QUICK_PASSWORDS, **options)


def _original(filling):
    """Made once in a run, by whichever of its processes needs it first."""
    folder = Path(os.environ[SHARED_FOLDER]) / sha256(filling.encode()).hexdigest()[:16]
    folder.mkdir(exist_ok=True)
    with (folder / "made.json").open("a+") as made:
        fcntl.flock(made, fcntl.LOCK_EX)
        made.seek(0)
        if known := made.read():
            return json.loads(known)
        shutil.rmtree(folder / "data", ignore_errors=True)  # of a try that failed
        site = _copy(_original(""), folder) if filling else Server(folder, **database())
        printed = site.run(filling or "from zurpg_site.server.starting import prepare; prepare()")
        original = {"data": str(site.data), "database": site.variables.get("DATABASE_URL"), "printed": printed}
        json.dump(original, made)
        return original


def site(folder, filling="", **options):
    """A server that is not yet started. `filling` is Python that is run on the site first; see `filled_with`."""
    server = _copy(original := _original(filling), folder, **options)
    server.filled_with = json.loads(original["printed"] or "null")
    return server
