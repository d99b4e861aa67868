"""Several processes and machines on one PostgreSQL."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests import postgresql
from tests.process.table import SET_UP, Person, lines_until, people_at, soon, until_present
from tests.server import Server, zurpg
from tests.sites import needs_postgresql, site


@needs_postgresql
def test_two_machines_share_tables_presence_pictures_and_bans_also_after_the_database_restarts(tmp_path):
    for name in ("east", "west"):
        (tmp_path / name).mkdir()
    with (
        postgresql.Cluster() as cluster,
        Server(tmp_path / "east", DATABASE_URL=cluster.url) as east,
        Server(tmp_path / "west", DATABASE_URL=cluster.url) as west,
    ):
        assert east.owner_link.split("/")[-2] == west.owner_link.split("/")[-2]
        sessions = json.loads(east.run(SET_UP))["sessions"]
        dm, ana, cai = Person(east, sessions["dm"]), Person(east, sessions["ana"]), Person(west, sessions["cai"])
        assert cai.get("/characters/1/portrait.webp").body[8:12] == b"WEBP"
        with cai.listen() as far:
            lines_until(far, 3)
            with ana.listen() as near:
                until_present(near, [2, 3])
                until_present(far, [2, 3])
            until_present(far, [3])
            ana.post("/tables/1/say/", text="Before")
            assert lines_until(far, 4) == [4]

            cluster.stop()
            soon(lambda: "Lost the database" in west.output)
            with ThreadPoolExecutor() as pool:  # each waits for the pool to give up
                assert list(pool.map(lambda path: ana.get(path).status, ["/", "/healthz"])) == [503, 503]
            west.pause()  # so that it misses the word of the next line
            cluster.start()
            soon(lambda: ana.get("/healthz").status == 200)
            assert ana.post("/tables/1/say/", text="Missed") == 204
            west.resume()
            assert lines_until(far, 5) == [5]
            ana.post("/tables/1/say/", text="After")
            assert lines_until(far, 6) == [6]

            dm.post("/people/3/ban/")
            with pytest.raises(ConnectionClosed, match="4403"):
                lines_until(far, 7)
    assert "Traceback" not in west.output


@needs_postgresql
def test_a_process_that_has_held_no_socket_answers_after_the_database_restarts(tmp_path):
    with postgresql.Cluster() as cluster, Server(tmp_path, DATABASE_URL=cluster.url) as server:
        visitor = Person(server, "")
        with psycopg.connect(cluster.url) as holder, ThreadPoolExecutor(8) as pool:
            holder.execute("LOCK TABLE tables_table")  # so that the pool grows to its full size
            checks = [pool.submit(visitor.get, "/healthz") for _ in range(8)]
            soon(lambda: holder.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone() == (8,))
            holder.rollback()
        assert {each.result().status for each in checks} == {200}
        cluster.stop()
        cluster.start()
        soon(lambda: "The database is back" in server.output)  # whereupon its dead connections are dropped
        assert visitor.get("/healthz").status == 200


@needs_postgresql
def test_workers_hear_each_other_and_end_with_their_parent(tmp_path):
    with site(tmp_path, SET_UP, workers=2, ZURPG_LOG="requests") as server:
        people = people_at(server)
        soon(lambda: people["ana"].get("/rules/") and len(server.processes_that_logged("/rules/")) == 2)
        with people["cai"].listen() as listening:
            said = 0
            while len(server.processes_that_logged("/tables/1/say/")) < 2 and said < 300:
                said += people["ana"].post("/tables/1/say/", text="Hello") == 204
            assert len(server.processes_that_logged("/tables/1/say/")) == 2
            assert lines_until(listening, 3 + said) == list(range(1, 4 + said))

    def is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    soon(is_free)


@pytest.mark.once
def test_a_wrong_setting_gets_one_sentence_without_the_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"postgres://me:hush@127.0.0.1:{deaf.getsockname()[1]}/play"
        for arguments, variables, words in [
            (("--workers", "2"), {}, "More than one worker needs PostgreSQL"),
            ((), {"DATABASE_URL": "mysql://me:hush@127.0.0.1/play"}, "DATABASE_URL must look like"),
            ((), {"DATABASE_URL": nowhere}, "cannot use its data in the database play"),
            ((), {"ZURPG_URL": "zurpg.example.org"}, "ZURPG_URL must look like"),
            ((), {"ZURPG_URL": "https://play example.org"}, "ZURPG_URL must look like"),
            ((), {"ZURPG_HOSTS": "play.test,mypc:8000"}, "with no port, not 'mypc:8000'"),
            ((), {"ZURPG_PROXIES": "10.0.0.0/8 banana"}, "not 'banana'"),
        ]:
            done = zurpg(tmp_path, "--port", "0", *arguments, **variables)
            assert (done.returncode, done.stderr.count("\n"), "hush" in done.stderr) == (1, 1, False)
            assert words in done.stderr
        assert "Connection refused" in zurpg(tmp_path, "axes_reset", DATABASE_URL=nowhere).stderr
