"""Requests at the same moment, to several processes where the database allows it."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests import postgresql
from tests.process.table import SET_UP, Person, people_at
from tests.sites import site

AT_ONCE = 8


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    with site(tmp_path_factory.mktemp("races"), SET_UP, workers=2 if postgresql.URL else 1) as server:
        yield people_at(server)
    assert "Traceback" not in server.output, server.output


def at_once(act):
    barrier = Barrier(AT_ONCE)

    def when_all_are_ready(number):
        barrier.wait()
        return act(number)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return sorted(pool.map(when_all_are_ready, range(AT_ONCE)))


def test_one_purchase_one_command_and_one_payout_count(people):
    dm, server = people["dm"], people["dm"].server
    ids = server.filled_with["entries"]
    assert set(at_once(lambda _: people["ana"].post("/characters/1/buy/", version=1, entry=ids["bomb"]))) == {302}
    for path, data in [
        ("/quests/1/battles/", {f"foe_{ids['keese']}": 1}),
        ("/tables/1/battles/1/play/", {"version": 1, "command": '{"type": "EndBattle"}'}),
        ("/tables/1/battles/1/close/", {"version": 2}),
    ]:
        assert at_once(lambda _, path=path, data=data: dm.post(path, **data)) == [204] + [409] * 7
    assert set(at_once(lambda _: dm.post("/quests/1/end/"))) <= {200, 302}
    # 300 left of the purse, less one Bomb, and half of 400.
    assert server.run("c = Character.objects.get(pk=1); print(c.rupees, c.heart_containers)") == "450 1"


def test_a_form_that_is_sent_eight_times_at_once_makes_one_thing(people):
    dm, server = people["dm"], people["dm"].server
    hero = server.filled_with["entries"]["hero-pim"]
    assert set(at_once(lambda _: dm.post("/characters/ready-made/", hero=hero))) == {302}
    assert set(at_once(lambda _: dm.post("/practice/lesson/", key="once"))) == {302}
    assert server.run("print(Character.objects.filter(owner=1).count(), Practice.objects.count())") == "1 1"


def test_eight_taps_make_one_guest_and_eight_visitors_cannot_take_the_last_two_places(people):
    server = people["dm"].server
    assert set(at_once(lambda _: Person(server, "").post("/practice/lesson/"))) == {302}
    assert server.run("print(User.guests.count(), Practice.objects.filter(host__is_guest=True).count())") == "1 1"
    server.run(
        "from accounts.guests import MOST_AT_ONCE\n"
        "for n in range(MOST_AT_ONCE - 3): User.guests.create(username=str(n), name_key=n, is_guest=True)"
    )

    def visit(number):
        visitor, token = Person(server, ""), str(number) * 32
        visitor.headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        return visitor.ask("POST", "/practice/lesson/", {}).headers["Location"].split("/")[1]

    assert at_once(visit) == ["practice"] * 6 + ["tables"] * 2
    server.run("User.guests.update(joined_at='2020-01-01T00:00Z')")
    assert at_once(visit) == ["tables"] * 8
    server.run("User.guests.update(joined_at='2020-01-01T00:00Z')")
    server.run("from zurpg_site.server.starting import prepare; prepare()")
    assert server.run("print(User.guests.count())") == "0"


RIVALS = """
import json
from tests.site.world import *
from accounts.models import User
from games.zurpg.characters import designs
from quests import postings, posters
from rules.zurpg.content.entries import Entry as Thing
dm = User.objects.get(username="dm")
postings.post(dm, title="One seat", story="", party_size=1)
heroes = [hero_of(User.objects.create_user(f"rival {n}", role="dm"), "pim") for n in range(8)]
asker = hero_of(User.objects.create_user("asker"), "tamsin")
posters.claim(posters.post(dm, name="Mags", story="", rupees=100), asker, "A net.")
designs.submit(designs.slots_of(asker)[0], Thing("Ring", "mask", bonuses={"armor": 1}))
print(json.dumps([(hero.pk, client_of(hero.owner).cookies["zurpg_session"].value) for hero in heroes]))
"""
OUTCOME = """
quest, asker = Quest.objects.get(pk=2), Character.objects.get(owner__username="asker")
print(quest.members.count(), quest.applications.count())
print(asker.rupees, asker.possessions.filter(personal=True).count())
print(asker.owner.notices.filter(text__contains="Ring").count(), User.objects.filter(name_key="twin").count())
"""


def test_of_eight_people_one_gets_the_last_seat_pays_a_price_approves_an_item_or_takes_a_name(people):
    server = people["dm"].server
    rivals = [(hero, Person(server, session)) for hero, session in json.loads(server.run(RIVALS))]
    sign_up = {"username": "twin", "password": "three wise cuccos", "time_zone": "UTC"}
    statuses = [
        *at_once(lambda n: rivals[n][1].post("/quests/2/join/", character=rivals[n][0])),
        *at_once(lambda n: rivals[n][1].post("/bounties/wanted/1/pay/", hunt=1)),
        *at_once(lambda n: rivals[n][1].post("/approvals/1/", verdict="approved")),
        *at_once(lambda _: Person(server, "").post("/accounts/signup/", **sign_up)),
    ]
    assert max(statuses) < 400
    assert server.run(OUTCOME).split() == ["1", "7", "400", "1", "1", "1"]
