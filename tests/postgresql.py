"""python -m tests.postgresql COMMAND...: runs it with TEST_DATABASE_URL naming a throwaway PostgreSQL."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

URL = os.environ.get("TEST_DATABASE_URL", "")


def _programs():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    if not (initdb := debians[-1] if debians else shutil.which("initdb")):
        sys.exit("These tests need PostgreSQL's server programs: initdb is not on the PATH.")
    return Path(initdb).resolve().parent


class Cluster:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="zurpg-postgresql-"))
        # It refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgres://zurpg@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "--username=zurpg", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [_programs() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off -c jit=off"
        options += " -c synchronous_commit=off -c full_page_writes=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")


def new_database(server=URL, like=None):
    """Its URL. `like` is the URL of one to copy."""
    name, template = f"zurpg_{secrets.token_hex(4)}", like.rpartition("/")[2] if like else "template1"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    with Cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "TEST_DATABASE_URL": cluster.url}))
