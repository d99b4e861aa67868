import json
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


def test_a_whisper_or_a_private_check_sends_the_others_nothing_at_all(people):
    with people["cai"].listen() as other, people["ana"].listen() as meant:
        while json.loads(other.recv(timeout=20)).get("present") != [2, 3]:
            pass
        people["dm"].post("/tables/1/say/", text="/w ana psst")
        people["dm"].post("/quests/1/tools/check/", who=1, kind="power", private="on")
        assert lines_until(meant, 5) == [1, 2, 3, 4, 5]
        people["dm"].post("/tables/1/say/", text="Hello all")
        pushed = json.loads(other.recv(timeout=20))
        assert (pushed["after"], [number for number, _ in pushed["lines"]]) == (3, [6])
        meant.close()
        assert json.loads(other.recv(timeout=20))["present"] == [3]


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


LAST_SEAT = """
import json
from tests.site.world import *
from accounts.models import User
from quests import postings, posters
dm = User.objects.get(username="dm")
postings.post(dm, key="one", title="One seat", story="", party_size=1)
poster = posters.post(dm, key="p", name="Mags", story="", rupees=100)
posters.claim(poster, Character.objects.get(pk=1), "A net.")
heroes = [hero_of(User.objects.create_user(f"rival {n}"), "pim") for n in range(8)]
print(json.dumps([(hero.pk, client_of(hero.owner).cookies["zurpg_session"].value) for hero in heroes]))
"""


def test_the_last_seat_goes_to_one_of_eight_and_a_price_is_paid_once(people):
    server = people["dm"].server
    rivals = json.loads(server.run(LAST_SEAT))
    at_once(8, lambda n: Person(server, rivals[n][1]).post("/quests/2/join/", character=rivals[n][0]))
    at_once(8, lambda _: people["dm"].post("/bounties/wanted/1/pay/", hunt=1))
    assert server.run("q = Quest.objects.get(pk=2); print(q.members.count(), q.applications.count())") == "1 7"
    assert server.run("print(Character.objects.get(pk=1).rupees)") == "400"
