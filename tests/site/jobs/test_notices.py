"""Standing jobs, and the parties on them, on the board and at Home."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from quests import posters
from quests.jobs import calling, lairs, publishing, starting
from quests.models import Job
from quests.views import board
from tests.site.hosting.test_scale import queries
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.tabs import Tab
from tests.site.world import client_of, get, hero_of

END = {"name": "Go home", "ends": "All is well."}


@pytest.fixture
def put_up(dm):
    Job.objects.update(is_barred=True)
    return lambda title, game="zurpg", **notice: publish(dm, adventure(game, yard=[END]), title=title, **notice)


def titles(user=None, **query):
    return [each.text for each in Tab(user, "board", **query).page.all("h3")]


def test_standing_jobs_are_searched_and_filtered_as_other_notices(put_up, posted):
    put_up("Rats", client="The miller", difficulty="hard"), put_up("Spoons", "skirmish")
    put_up("Today", day=timezone.now().date())
    assert titles() == ["Spoons", "Rats", "The Well"]
    assert titles(show="now") == titles(length="one") == ["Spoons", "Rats"]
    assert titles(q="MILLER") == titles(difficulty="hard") == titles(show="now", game="zurpg") == ["Rats"]
    assert titles(show="seats") == titles(length="short") == ["The Well"]


def test_start_now_pages_through_open_parties_and_then_jobs(put_up, tamsin, monkeypatch):
    monkeypatch.setattr(board, "PAGE", 2)
    monkeypatch.setattr(board, "STANDING_BESIDE_QUESTS", 1)
    jobs = [put_up(title) for title in "ABCD"]
    starting.start(jobs[0], tamsin, with_seats_open=True)
    assert [titles(show="now", page=page) for page in (1, 2, 3)] == [["A", "D"], ["C", "B"], ["A"]]
    assert "3 more jobs that can start now" in Tab(None, "board").text


def test_a_cleared_job_is_marked_and_comes_last(put_up, ana, cai, tamsin):
    older, newer = put_up("Older"), put_up("Newer")
    run = Runners(newer, tamsin)
    run.do("Go home")
    run.finish()
    assert (titles(ana), titles(cai)) == (["Older", "Newer"], ["Newer", "Older"])
    assert ["Cleared" in Tab(who, "board").text for who in (ana, cai)] == [True, False]
    assert get(ana, "next_job").url == older.get_absolute_url()


def test_a_run_is_offered_only_while_it_has_a_seat_and_is_alive(
    put_up, dm, ana, cai, tamsin, dorrum, time_machine
):
    def is_offered(user):
        return ["Seats open" in Tab(user, route).text for route in ("board", "home")]

    job = put_up("Rats")
    starting.start(job, dorrum)
    starting.start(put_up("Solo", party_size=1), hero_of(cai, "pim"), with_seats_open=True)
    assert is_offered(ana) == [False, False]
    starting.start(job, tamsin, with_seats_open=True)
    assert (is_offered(cai), is_offered(ana)) == ([True, True], [False, False])
    publishing.set_withdrawn(job, dm, True)
    assert is_offered(cai) == [False, False]
    publishing.set_withdrawn(job, dm, False)
    time_machine.move_to(timezone.now() + timedelta(days=4))
    assert is_offered(cai) == [False, False]


def test_home_offers_a_job_a_run_to_pick_up_and_to_dms_a_call(put_up, owner, dm, ana, cai, tamsin):
    job = put_up("Rats")
    assert "Rats" in Tab(ana, "home").text
    run = Runners(job, tamsin, hero_of(dm, "pim"))
    text = Tab(ana, "home").text
    assert ("Tamsin is partway through Rats" in text, "Live now" in text) == (True, False)
    run.press("call")
    address = reverse("step_in", args=[run.pk])
    assert [f'"{address}"' in get(who, "home").text for who in (owner, dm, cai)] == [True, False, False]
    calling.step_in(run.quest, owner)
    assert "You are the DM of a party in Rats" in Tab(owner, "home").text


def test_more_jobs_runs_and_lairs_take_no_more_queries(put_up, owner, dm, ana, tamsin):
    first = put_up("First")

    def grow(numbers):
        for n in numbers:
            job, hero = put_up(f"Job {n}"), hero_of(User.objects.create_user(f"player {n}"), "pim")
            calling.call(starting.start(first, hero, with_companions=False, with_seats_open=True))
            poster = posters.post(dm, name=f"Mags {n}", story="Mud.", rupees=9)
            lairs.choose(poster, dm, job.source, lairs.version(poster))
            put_up(f"Other {n}")

    def counts():
        paths = [reverse("home"), reverse("board"), reverse("board") + "?show=now", first.get_absolute_url()]
        return [queries(client_of(user), path) for user in (None, ana, owner) for path in paths]

    grow(range(1))
    few = counts()
    grow(range(1, 4))
    assert counts() == few
