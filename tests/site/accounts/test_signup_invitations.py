"""Who may sign up, under what name, and where it leads."""

from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import signup_invitations
from accounts.models import Role, SignupInvitation, User
from quests import endings
from quests.models import Quest
from tests.site.accounts.test_accounts import FORM
from tests.site.accounts.test_people import PASSWORD, signing_in, with_password
from tests.site.world import client_of, get, post, said

SIGN_UP = "/accounts/signup/"


def following(link):
    (client := Client()).get(link)
    return client


def signs_up(client, name="Bea"):
    return client.post(SIGN_UP, {**FORM, "username": name}).status_code == 302


def drawn_version(owner):
    return get(owner, "people").context["invitation_version"]


def test_the_sites_link_is_remembered_for_the_visit_until_it_is_renewed(owner):
    post(owner, "set_door")
    link = SignupInvitation.objects.get().get_absolute_url()
    assert link in get(owner, "people").text
    early, late = following(link), following(link)
    for elsewhere in ("/rules/", f"{SIGN_UP}?invitation=guess"):
        early.get(elsewhere)
    assert [signs_up(each) for each in (Client(), following(f"{link}é"), early)] == [False, False, True]
    post(owner, "set_door", door="renew", version=drawn_version(owner))
    assert "no longer good" in late.get(SIGN_UP).text
    assert not signs_up(late, "Dru")
    post(owner, "set_door", door="open", version=drawn_version(owner))
    assert signs_up(late, "Dru")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda quest: Quest.objects.update(invitation="renewed"),
        lambda quest: endings.abandon(quest, quest.dm, ""),
        lambda quest: User.objects.filter(pk=quest.dm_id).update(is_active=False),
        lambda quest: User.objects.filter(pk=quest.dm_id).update(role=Role.PLAYER),
    ],
    ids=["renewed", "ended", "banned", "demoted"],
)
def test_a_quests_invitation_opens_the_door_while_it_is_good(posted, spoil):
    signup_invitations.require()
    early, late = (following(reverse("invitation", args=[posted.invitation])) for _ in range(2))
    assert signs_up(early)
    spoil(posted)
    assert not signs_up(late, "Dru")


def test_a_stale_tab_leaves_the_link_that_was_shared(owner):
    before = drawn_version(owner)
    post(owner, "set_door", version=before)
    shared = SignupInvitation.objects.get().token
    assert "already by invitation" in said(post(owner, "set_door", version=before))
    for button in ("renew", "open"):
        assert "nothing was done" in said(post(owner, "set_door", door=button, version=before))
    assert SignupInvitation.objects.get().token == shared


def test_a_new_link_or_calendar_address_that_is_asked_for_twice_changes_once(owner):
    signup_invitations.require()
    calendar = get(owner, "account").context["calendar_version"]
    forms = {
        "set_door": {"door": "renew", "version": drawn_version(owner)},
        "renew_calendar": {"version": calendar},
    }

    def links():
        return {SignupInvitation.objects.get().token, User.objects.get().calendar_token}

    seen = [links()]
    for key in ("first", "first", "another tab"):
        for route, form in forms.items():
            post(owner, route, key=route + key, **form)
        seen.append(links())
    assert seen[0].isdisjoint(seen[1]) and seen[1] == seen[2] == seen[3]


def test_a_resent_role_or_ban_does_not_undo_a_later_decision(owner, ana):
    for key, role in [("a", "dm"), ("b", "player"), ("a", "dm")]:
        post(owner, "set_role", ana.pk, key=key, role=role)
    for form in ({"key": "c"}, {"key": "d", "lift": ""}, {"key": "c"}):
        post(owner, "ban", ana.pk, **form)
    ana.refresh_from_db()
    assert (ana.role, ana.is_active, ana.notices.count()) == ("player", True, 1)


def test_a_stale_tab_neither_appoints_nor_crowns_someone_who_is_banned(owner, ana):
    post(with_password(owner), "ban", ana.pk)
    assert "has been banned" in said(post(owner, "set_role", ana.pk, role="dm"))
    assert "has been banned" in post(owner, "hand_over_site", ana.pk, password=PASSWORD).text
    assert User.objects.get(pk=ana.pk).role == "player"


def test_the_site_and_a_password_link_take_the_owners_password(owner, ana):
    for route in ("person", "hand_over_site"):
        page = post(with_password(owner), route, ana.pk, password="guess").text
        assert "not your password" in page and "/accounts/reset/" not in page
    first, again = (post(owner, "hand_over_site", ana.pk, password=PASSWORD, key="k") for _ in range(2))
    assert (first.url, again.url, User.objects.get(role="owner")) == ("/", "/", ana)


@pytest.mark.parametrize(
    "name", ["DM", "the dm", "D.M.", "ＤＭ", "Former player 3", "former  PLAYER", "Förmer-player x"]
)
@pytest.mark.once
def test_a_name_that_the_site_uses_is_refused(name):
    assert "Choose another" in post(None, "sign_up", **{**FORM, "username": name}).text
    assert not User.objects.exists()


def test_a_name_that_only_resembles_one_is_accepted_and_an_old_account_keeps_its_own():
    assert [signs_up(Client(), name) for name in ("Dmitri", "DM Marin", "Former")] == [True] * 3
    User.objects.create_user("DM", PASSWORD)
    assert signing_in("dm", PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("typed", "found"), [("zoe", "Zoë"), ("NAVI", "Na’vi"), ("na'v", "Na’vi"), ("охот", "Охотник")]
)
def test_the_search_for_people_ignores_case_accents_and_apostrophes(owner, typed, found):
    for name in ("Zoë", "Na’vi", "Охотник"):
        User.objects.create_user(name)
    assert [str(each) for each in get(owner, "people", q=typed).context["page"]] == [found]


@pytest.mark.parametrize("answer_was_lost", [True, False])
def test_a_sign_up_that_is_sent_twice_ends_signed_in(answer_was_lost):
    (client := Client()).post(f"{SIGN_UP}?next=/rules/", {**FORM, "key": "k"})
    client = Client() if answer_was_lost else client
    assert client.post(f"{SIGN_UP}?next=/rules/", {**FORM, "key": "k"}).url == "/rules/"
    assert get_user(client) == User.objects.get()
    assert "already signed in" in client.get(SIGN_UP).text


def test_a_sign_up_whose_answer_was_lost_needs_its_invitation_no_more(posted):
    signup_invitations.require()
    client = following(reverse("invitation", args=[posted.invitation]))
    cookies_before = deepcopy(client.cookies)
    assert signs_up(client)
    client.cookies = cookies_before
    assert signs_up(client)
    assert get_user(client).username == "Bea"
    guess = Client().post(SIGN_UP, {**FORM, "username": "Bea", "password": "another guess"})
    assert (guess.status_code, "already has that name" in guess.text) == (403, False)


def test_guessing_a_password_at_sign_up_counts_toward_the_lockout():
    signs_up(Client(), "Ana")
    far = Client(REMOTE_ADDR="192.0.2.1")
    statuses = [far.post(SIGN_UP, {**FORM, "password": f"wrong guess {n}"}).status_code for n in range(5)]
    assert statuses == [200, 200, 200, 200, 429]
    assert (far.post(SIGN_UP, FORM).status_code, signing_in("Ana", PASSWORD).status_code) == (429, 429)


def test_an_old_accounts_name_is_simply_taken():
    signs_up(Client(), "Ana")
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert "already has that name" in Client().post(SIGN_UP, FORM).text
    assert not AccessAttempt.objects.exists()


def test_the_lockout_table_holds_nothing_that_was_typed_or_followed(ana):
    for name in ("ana", PASSWORD) * 2:
        Client().post(
            "/accounts/login/?next=/invitations/hush/&invitation=hush", {"username": name, "password": "hush"}
        )
    rows = str(list(AccessAttempt.objects.values_list()))
    assert AccessAttempt.objects.count() == 2
    assert [word for word in ("cuccos", "hush", "ana") if word in rows] == []


def test_the_ways_in_pass_on_the_page_to_return_to():
    for page in (SIGN_UP, reverse("sign_in")):
        assert (
            '/?next=/bounties/%3Fgame%3Dskirmish"' in Client().get(page, {"next": "/bounties/?game=skirmish"}).text
        )
    assert get(None, "rules").context["way_back"]() == "?next=/rules/"


@pytest.mark.parametrize(
    ("referrer", "back"),
    [("http://testserver/inbox/?page=2", "/inbox/%3Fpage%3D2"), ("http://elsewhere.test/x", "/")],
)
def test_a_form_sent_while_signed_out_leads_back_to_its_page(referrer, back):
    response = client_of(None).post(reverse("clear_notices"), headers={"Referer": referrer})
    assert response.url == f"/accounts/login/?next={back}"
