"""A visitor plays the guided battle as a guest, and leaves nothing behind."""

from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import guests, signup_invitations
from accounts.forms import SignUpForm
from accounts.models import Receipt, SignupInvitation, User
from combat.models import Battle, Practice
from combat.practice import visits
from combat.practice.forms import PracticeForm
from tables import responses
from tables.models import Line, Table
from tests.site.world import get, post, said

PASSWORD = "three wise cuccos"
NEWCOMER = {"username": "Bea", "password": PASSWORD, "time_zone": "UTC"}


def begin(client=None, address="127.0.0.1"):
    client = client or Client()
    client.answer = client.post(reverse("lesson"), {"key": "drawn"}, REMOTE_ADDR=address)
    client.table = client.answer["Location"]
    return client


def say(client, text, key):
    return client.post(client.table + "say/", {"text": text, "key": key}, headers={"X-Table-After": "0"})


def left_behind():
    return [rows.count() for rows in (User.guests, Table.objects, Battle.objects, Line.objects, Receipt.objects)]


def time_passes():
    User.guests.update(joined_at=timezone.now() - guests.STAY)


def test_one_tap_on_the_front_page_puts_a_visitor_on_the_stage():
    client = Client(enforce_csrf_checks=True)
    token = client.get("/").context["csrf_token"]
    page = client.post(reverse("lesson"), {"csrfmiddlewaretoken": str(token)}, follow=True)
    assert "Tap Slash" in page.text and "straw-knight" in page.text and ">Sign up<" in page.text
    assert not User.guests.get().has_usable_password()
    assert client.session.get_expiry_age() <= 2 * 60 * 60
    assert "data-visitor" in client.get("/").text


def test_a_second_tap_goes_to_the_same_battle_even_if_the_first_answer_was_lost():
    first, twin = Client(), Client()
    first.get("/")
    twin.cookies = deepcopy(first.cookies)
    assert begin(first).table == begin(twin).table == begin(first).table
    assert twin.get(twin.table).status_code == 200
    assert Battle.objects.count() == 1
    stranger = begin()
    assert stranger.table != first.table
    assert stranger.get(first.table)["Location"].startswith(reverse("sign_in"))


def test_no_list_or_name_finds_a_guest(owner, ana):
    begin()
    name = User.guests.get().username
    assert "Guest" not in get(owner, "people").text
    assert get(owner, "person", User.guests.get().pk).status_code == 404
    assert "Nobody else here is called" in str(PracticeForm({"rivals": name}, ana, "zurpg").errors["rivals"])
    assert "visitors who try a battle" in str(SignUpForm(NEWCOMER | {"username": name}).errors)


def test_a_member_who_has_long_been_called_guest_does_not_clash():
    member = User.objects.create_user("Guest 2")
    begin()
    assert User.guests.get().username.split() == ["Guest", "2"]
    assert User.objects.get_by_natural_key(User.guests.get().username) == member


@pytest.mark.parametrize("way", ["sign_up", "sign_in", "sign_out"])
def test_signing_up_in_or_out_clears_the_visit_away(way):
    if way == "sign_in":
        User.objects.create_user("Bea", PASSWORD)
    client = begin()
    assert say(client, "Hello", "a").status_code == 204
    assert all(left_behind())
    visit = client.session.session_key
    assert client.post(reverse(way), NEWCOMER).status_code == 302
    assert not any(left_behind())
    assert not Session.objects.filter(pk=visit).exists()
    assert client.session.get_expiry_age() > 30 * 24 * 60 * 60


def test_a_visit_ends_after_two_hours_and_is_cleared_when_the_next_begins():
    client = begin()
    say(client, "Hello", "a")
    time_passes()
    assert client.get(client.table)["Location"].startswith(reverse("sign_in"))
    old = client.table
    assert begin(client).table != old
    assert (User.guests.count(), Table.objects.count(), Receipt.objects.count()) == (1, 1, 0)


def test_clearing_takes_sessions_and_spares_members(ana):
    begin()
    time_passes()
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    post(ana, "lesson")
    User.objects.update(joined_at=timezone.now() - timedelta(days=9))
    visits.clear_overdue()
    assert (Practice.objects.get().host, Session.objects.count(), User.guests.count()) == (ana, 1, 0)


def test_visits_are_limited_for_an_address_and_in_all(monkeypatch):
    monkeypatch.setattr(guests, "MOST_FROM_AN_ADDRESS", 2)
    monkeypatch.setattr(guests, "MOST_AT_ONCE", 3)
    first, _, third = (begin(address="192.0.2.1") for _ in range(3))
    assert "2 guests from your network" in said(third.answer)
    assert begin(address="192.0.2.2").table.startswith("/tables/")
    assert "Every place for a guest is taken" in said(begin(address="192.0.2.3").answer)
    assert begin(first, "192.0.2.1").table.startswith("/tables/")
    time_passes()
    assert begin(third, "192.0.2.1").table.startswith("/tables/")


def test_a_guest_can_store_only_so_much(monkeypatch):
    monkeypatch.setattr(responses, "MOST_FOR_A_GUEST", 6)
    talker, idler = begin(), begin()
    answers = [say(talker, "Hello", "") for _ in range(6)]
    assert answers[0].status_code == 204 and "this one is full" in answers[-1].json()["refusal"]
    tick = f"{idler.table}battles/0/tick/"
    for key in range(9):
        idler.post(tick, {"key": key}, headers={"X-Table-After": "0"})
    assert Receipt.objects.count() == 5


def test_a_site_that_is_by_invitation_says_how_to_get_in():
    signup_invitations.require()
    client = begin()
    Battle.objects.update(waiting_for="")
    page = client.get(client.table).text
    assert "How to join" in page and "for an invitation link" in page and "Sign up" not in page
    assert client.post(reverse("sign_up"), NEWCOMER).status_code == 403
    assert client.get(client.table).status_code == 200


def test_an_invitation_outlasts_the_visit():
    signup_invitations.require()
    client = Client()
    client.get(SignupInvitation.objects.get().get_absolute_url())
    assert begin(client).session.get_expiry_age() > 30 * 24 * 60 * 60
    assert client.post(reverse("sign_up"), NEWCOMER).status_code == 302


def test_an_invitation_that_is_opened_after_the_lesson_outlasts_the_visit():
    signup_invitations.require()
    client = begin()
    client.get(SignupInvitation.objects.get().get_absolute_url())
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        visits.clear_overdue()
        assert client.post(reverse("sign_up"), NEWCOMER).status_code == 302


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("2001:db8::1", "2001:db8::f:0:0:2", "2001:db8:0:1::1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
def test_a_household_counts_as_one_address(monkeypatch, first, same, other):
    monkeypatch.setattr(guests, "MOST_FROM_AN_ADDRESS", 1)
    assert [begin(address=each).table.startswith("/tables/") for each in (first, same, other)] == [
        True,
        False,
        True,
    ]


def test_this_machine_has_no_limit_of_its_own(monkeypatch):
    monkeypatch.setattr(guests, "MOST_FROM_AN_ADDRESS", 0)
    assert all(
        begin(address=each).table.startswith("/tables/") for each in ("127.0.0.1", "::1", "::ffff:127.0.0.1")
    )
