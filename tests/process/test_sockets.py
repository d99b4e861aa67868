from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.process.table import Person, lines_until, seat_people
from tests.server import Server


@pytest.fixture
def people(tmp_path):
    with Server(tmp_path, ZURPG_HOSTS="*") as server:
        yield seat_people(server)
    assert "Traceback" not in server.output, server.output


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


def test_of_eight_requests_at_once_one_counts(people):
    dm, server = people["dm"], people["dm"].server
    ids = "from tests.site.world import entry; print(entry('keese').pk, entry('bomb').pk)"
    keese, bomb = server.run(ids).split()
    at_once(8, lambda _: people["ana"].post("/characters/1/buy/", version=1, entry=bomb))
    for path, data in [
        ("/quests/1/battles/", {f"foe_{keese}": 1}),
        ("/tables/1/battles/1/play/", {"version": 1, "command": '{"type": "EndBattle"}'}),
        ("/tables/1/battles/1/close/", {"version": 2}),
    ]:
        assert sorted(at_once(8, lambda _, path=path, data=data: dm.post(path, **data))) == [204] + [409] * 7
    at_once(8, lambda _: dm.post("/quests/1/end/"))
    # 300 left of the purse, less one Bomb, and half of 400.
    assert server.run("c = Character.objects.get(pk=1); print(c.rupees, c.heart_containers)") == "450 1"
