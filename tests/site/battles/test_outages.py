"""A question's minute does not run while nobody could answer."""

import pytest
from django.db import OperationalError
from django.urls import reverse

from combat import battles, outages
from combat.models import Battle
from tests.site.battles.test_questions import asked, later  # noqa: F401
from tests.site.world import client_of


@pytest.fixture
def question(asked):  # noqa: F811
    return asked


@pytest.fixture
def watch(question, monkeypatch):
    monkeypatch.setattr(outages, "watch", watch := outages.Watch())
    watch.look()
    return watch


def stay_up(watch, seconds, since=0):
    for second in range(since, since + seconds, outages.BEAT_SECONDS):
        with later(second):
            watch.look()


def is_open_at(second, question, user):
    with later(second):
        question.post(user, "tick")
    return bool(question.battle.asked_at)


def fail(*_):
    raise OperationalError("away")


def test_a_server_that_stays_up_takes_the_safe_answer_after_a_minute(question, watch, cai):
    stay_up(watch, 62)
    assert not is_open_at(62, question, cai)


def test_a_tap_lands_after_a_restart_however_soon_another_page_ticks(question, watch, ana, cai):
    assert is_open_at(65, question, cai)
    stay_up(watch, 56, since=66)
    assert is_open_at(122, question, cai)
    assert question.send(ana, "Answer", 9, by="c1", choice="yes").status_code == 204


def test_the_minute_begins_again_when_the_database_is_back(question, watch, cai, monkeypatch):
    stay_up(watch, 54)
    with monkeypatch.context() as away, later(54):
        away.setattr(Battle.objects, "exists", fail)
        watch.look()
    stay_up(watch, 62, since=56)
    assert [is_open_at(second, question, cai) for second in (114, 118)] == [True, False]


def test_an_answer_that_could_not_be_written_stops_the_clock(question, watch, ana, cai, monkeypatch):
    stay_up(watch, 58)
    with monkeypatch.context() as full, later(58):
        full.setattr(battles, "play", fail)
        assert question.post(ana, "play").status_code >= 500
    assert is_open_at(61, question, cai)


def test_the_minute_begins_again_if_no_page_could_get_through_when_it_ran_out(question, cai):
    with later(65):
        client_of(cai).post(reverse("tick", args=question.ids) + "?cut_off")
    assert [is_open_at(second, question, cai) for second in (120, 127)] == [True, False]


def test_a_page_cannot_keep_a_question_open_by_saying_that_it_was_cut_off(question, cai):
    for second in (65, 130):
        with later(second):
            client_of(cai).post(reverse("tick", args=question.ids) + "?cut_off")
    question.battle.refresh_from_db()
    assert question.battle.asked_at is None
