"""An account's address, its password links, and its notices."""

from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.notices.mail import outgoing
from accounts.notices.sending import notify
from tests.site.accounts.test_people import NEW, PASSWORD, choosing_a_password, signing_in, with_password
from tests.site.world import client_of, get, post, said

SITE, OLD = "https://zurpg.example.org", "ana@example.org"


@pytest.fixture
def ana(ana):
    ana.email = OLD
    return with_password(ana)


@pytest.fixture(autouse=True)
def _one_hour():
    with time_machine.travel(timezone.now().replace(minute=5)):
        yield


@pytest.fixture
def sent_by(settings, django_capture_on_commit_callbacks):
    settings.SENDS_EMAIL, settings.SITE_URL = True, SITE

    def sent_by(act, *arguments, **data):
        mail.outbox.clear()
        with django_capture_on_commit_callbacks(execute=True):
            act(*arguments, **data)
        outgoing.submit(print).result()
        return list(mail.outbox)

    return sent_by


def link_in(emails):
    (email,) = emails
    return email.body.split(SITE)[1].split()[0]


@pytest.fixture
def link_to(sent_by, ana):
    return lambda address: link_in(sent_by(post, ana, "change_email", email=address, password=PASSWORD))


def address():
    return User.objects.get(username="ana").email


def test_an_address_is_changed_or_removed_only_with_the_password(ana, sent_by):
    for route in ("change_email", "remove_email"):
        assert sent_by(post, ana, route, email="thief@example.org", password="guess") == []
    assert 'value="thief@example.org"' in post(ana, "change_email", email="thief@example.org").text
    assert address() == OLD
    (warning,) = sent_by(post, ana, "remove_email", password=PASSWORD)
    assert (warning.to, address()) == ([OLD], "")


@pytest.mark.parametrize("route", ["change_email", "remove_email", "change_password", "delete_account"])
def test_every_wrong_password_counts_toward_the_lockout(ana, sent_by, route):
    statuses = [post(ana, route, password="guess", old_password="guess").status_code for _ in range(5)]
    assert statuses == [200, 200, 200, 200, 429]
    assert post(ana, route, password=PASSWORD, old_password=PASSWORD).status_code == 429


def test_a_new_address_tells_the_old_one_and_ends_its_password_links(ana, cai, sent_by, link_to):
    reset, link = link_in(sent_by(post, None, "forgot_password", who="ana")), link_to("new@example.org")
    assert "another account" in said(client_of(cai).get(link))
    (warning,) = sent_by(client_of(ana).get, link)
    assert (warning.to, "new@example.org" in warning.body, address()) == ([OLD], True, "new@example.org")
    assert not choosing_a_password(reset)


def test_a_confirmation_link_works_once_and_ends_the_others(ana, link_to):
    used, other = link_to("one@example.org"), link_to("two@example.org")
    client_of(ana).get(used)
    assert "confirmed already" in said(client_of(ana).get(used))
    post(ana, "remove_email", password=PASSWORD)
    for link in (used, other):
        assert "has been used" in said(client_of(ana).get(link))
    assert address() == ""


def test_a_new_password_tells_the_address_and_ends_confirmation_links(ana, sent_by, link_to):
    link, form = (
        link_to("thief@example.org"),
        {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW},
    )
    (warning,) = sent_by((client := client_of(ana)).post, "/accounts/password/", {**form, "key": "k"})
    assert (warning.to, "password of ana has been changed" in warning.body) == ([OLD], True)
    assert "password has changed" in said(client.get(link))
    assert client.post("/accounts/password/", {**form, "key": "k"}).url == "/accounts/me/"
    assert address() == OLD


def test_a_mistyped_address_is_mended_at_once_but_not_endlessly(ana, link_to):
    links = [link_to(f"typo{n}@example.org") for n in range(6)]
    assert "no more was sent" in post(ana, "change_email", email="x@example.org", password=PASSWORD).text
    client_of(ana).get(links[-1])
    assert address() == "typo5@example.org"


def test_stopping_the_emails_keeps_password_recovery(ana, sent_by):
    def news():
        return sent_by(notify, User.objects.all(), "News", "/rules/")

    post(ana, "change_email", stop="")
    assert news() == []
    post(ana, "change_email", resume="")
    assert [each.to for each in news()] == [[OLD]]
    post(ana, "change_email", stop="")
    assert choosing_a_password(link_in(sent_by(post, None, "forgot_password", who="ANA@example.org")))


def test_the_page_says_when_no_link_is_sent_and_tells_nobody_who_has_an_address(ana, sent_by):
    def asking(who):
        pages = []
        emails = sent_by(lambda: pages.append(Client().post("/accounts/forgotten/", {"who": who}, follow=True)))
        return "on its way" in pages[0].text, "nothing more was sent" in pages[0].text, len(emails)

    assert [asking("ana") for _ in range(4)] == [(True, False, 1)] * 3 + [(False, True, 0)]
    assert [asking("nobody") for _ in range(4)] == [(True, False, 0)] * 3 + [(False, True, 0)]


def test_a_password_link_that_a_sign_in_ended_says_so(ana, sent_by):
    link = link_in(sent_by(post, None, "forgot_password", who="ana"))
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        signing_in("ana", PASSWORD)
    assert "if you have signed in" in Client().get(link).text


def test_following_a_notice_from_the_inbox_or_an_email_reads_it_and_no_other(ana, cai, sent_by):
    emailed = link_in(sent_by(notify, [ana], "First", "/rules/#dice"))
    notify([ana], "Second", "/bounties/")
    second = ana.notices.get(text="Second").get_absolute_url()
    assert f'href="{second}"' in get(ana, "inbox").text
    assert (client_of(cai).get(emailed).status_code, ana.unread) == (404, 2)
    assert (client_of(ana).get(emailed).url, ana.unread) == ("/rules/#dice", 1)
    assert (client_of(ana).get(second).url, ana.unread) == ("/bounties/", 0)


def test_a_notice_for_many_is_written_in_one_query(ana, cai, dm, django_assert_num_queries):
    with django_assert_num_queries(1):
        notify([ana, cai, dm], "News", "/rules/")
