import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.process.table import Person, lines_until, until_present


def at_once(count, act):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(act, range(count)))


def test_a_socket_is_for_the_seated_from_our_own_pages(people):
    ana = people["ana"]
    for person, origin in [
        (Person(ana.server, "nobody"), ""),
        (people["outsider"], ""),
        (ana, "http://elsewhere.test"),
        (ana, "http://127.0.0.1:1"),
        (ana, None),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            person.listen(origin=origin)
    with ana.listen() as socket:
        assert lines_until(socket, 3) == [1, 2, 3]


def test_every_line_arrives_once_and_in_order_live_or_caught_up(people):
    with people["cai"].listen(after=2) as live:
        assert set(at_once(120, lambda n: people["ana"].post("/tables/1/say/", text=n))) == {204}
        assert lines_until(live, 123) == list(range(3, 124))
    with people["cai"].listen(after=10) as returning:
        assert lines_until(returning, 123) == list(range(11, 124))


def test_losing_a_seat_or_signing_out_closes_the_socket_before_it_hears_more(people):
    with people["ana"].listen() as removed, people["cai"].listen() as signed_out:
        for socket in (removed, signed_out):
            lines_until(socket, 3)
        people["cai"].post("/accounts/logout/")
        people["dm"].post("/quests/1/leave/", character=1)
        for socket in (removed, signed_out):
            with pytest.raises(ConnectionClosed):
                lines_until(socket, 4)


def test_signing_out_closes_the_socket_of_a_quiet_table(people):
    with people["cai"].listen() as socket:
        lines_until(socket, 3)
        people["cai"].post("/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4403"):
            lines_until(socket, 4)


def test_a_ban_closes_the_socket_at_once(people):
    with people["ana"].listen() as banned, people["dm"].listen() as other:
        lines_until(banned, 3)
        people["dm"].post("/people/2/ban/")
        with pytest.raises(ConnectionClosed, match="4403"):
            lines_until(banned, 4)
        people["cai"].post("/tables/1/say/", text="Still here")
        assert lines_until(other, 4) == [1, 2, 3, 4]
    with pytest.raises(InvalidStatus, match="403"):
        people["ana"].listen()


def test_a_whisper_or_a_private_check_sends_the_others_nothing_at_all(people):
    with people["cai"].listen() as other, people["ana"].listen() as meant:
        until_present(other, [2, 3])
        people["dm"].post("/tables/1/say/", text="/w ana psst")
        people["dm"].post("/quests/1/tools/check/", who=1, kind="power", private="on")
        assert lines_until(meant, 5) == [1, 2, 3, 4, 5]
        people["dm"].post("/tables/1/say/", text="Hello all")
        pushed = json.loads(other.recv(timeout=20))
        assert (pushed["after"], [number for number, _ in pushed["lines"]]) == (3, [6])
        meant.close()
        assert json.loads(other.recv(timeout=20))["present"] == [3]


@pytest.mark.once
def test_a_client_that_keeps_dropping_gets_every_line_meant_for_it_once_and_in_order(people):
    def talk():
        for n in range(150):
            people["ana"].post("/tables/1/say/", text=f"/w dm {n}" if n % 3 == 1 else n)

    heard, last = [], 3
    with ThreadPoolExecutor(1) as pool:
        pool.submit(talk)
        while last < 153:
            with people["cai"].listen(after=last) as socket:
                update = json.loads(socket.recv(timeout=20))
            heard, last = heard + [number for number, _ in update["lines"]], update["upto"]
    assert heard == [4 + n for n in range(150) if n % 3 != 1]


def drawing_process_of(server):
    listed = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], text=True)
    children = [row.split(None, 2) for row in listed.splitlines() if row.split()[1] == str(server.process.pid)]
    (pid,) = [int(pid) for pid, _, command in children if "spawn_main" in command]
    return pid


def test_when_the_drawing_process_is_killed_a_page_is_told_to_come_back_and_then_misses_nothing(people):
    ana = people["ana"]
    with ana.listen() as socket:
        assert lines_until(socket, 3) == [1, 2, 3]
        os.kill(drawing_process_of(ana.server), signal.SIGKILL)
        assert ana.post("/tables/1/say/", text="Anyone there?") == 204
        with pytest.raises(ConnectionClosed, match="1013"):
            lines_until(socket, 4)
    with ana.listen(after=3) as socket:
        assert lines_until(socket, 4) == [4]
