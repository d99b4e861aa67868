"""Getting in, being kept out, and leaving."""

import json
import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
import time_machine
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.forms import NewPasswordForm
from accounts.models import User
from characters import portraits
from combat.practice import arena
from tests.site.accounts.test_accounts import FORM
from tests.site.world import add_thing, at_table, client_of, fresh, get, log_text, picture, post, refusal
from zurpg_site.people import leaving

PASSWORD, NEW = FORM["password"], "a brand new ocarina"


def with_password(user):
    user.set_password(PASSWORD)
    user.save()
    return user


@pytest.fixture
def ana(ana):
    return with_password(ana)


@pytest.fixture
def owner(owner):
    return with_password(owner)


def signing_in(name, password, address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post(reverse("sign_in"), {"username": name, "password": password})


def choosing_a_password(link):
    page = (client := Client()).get(link, follow=True)
    if not page.context["validlink"]:
        return False
    client.post(page.redirect_chain[-1][0], {"new_password1": NEW, "new_password2": NEW})
    return client.get(reverse("account")).status_code == 200


def test_wrong_passwords_from_one_household_count_together(ana):
    assert [signing_in("ana", "guess", f"2001:db8::{n}").status_code for n in range(1, 6)] == [200] * 4 + [429]
    assert signing_in("ana", PASSWORD, "2001:db8:0:1::1").status_code == 302


def test_five_wrong_passwords_lock_one_name_at_one_address_for_a_quarter_of_an_hour(ana):
    statuses = [signing_in(name, "guess").status_code for name in ("ana", "ANA", "Ana", " ana", "ａna")]
    assert statuses == [200, 200, 200, 200, 429]
    assert "Too many wrong passwords" in signing_in("ana", PASSWORD).text
    assert signing_in("ana", PASSWORD, "192.0.2.2").status_code == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=14)):
        assert signing_in("ana", PASSWORD).status_code == 429
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert signing_in("ana", PASSWORD).status_code == 302


def test_the_log_says_who_is_locked_out_and_never_what_was_typed(ana, caplog):
    for name in ["ANA"] * 5 + [PASSWORD] * 5:
        signing_in(name, "guess")
    assert caplog.messages == [
        f"User {ana.pk}, 'ana', is locked out at 192.0.2.1.",
        "An unknown name is locked out at 192.0.2.1.",
    ]


def test_the_owners_link_sets_a_password_once_lifts_the_lockout_and_ends_other_sign_ins(ana, owner):
    elsewhere = client_of(ana)
    assert [signing_in("ana", "guess").status_code for _ in range(5)][-1] == 429
    assert "sk the site's owner" in get(None, "forgot_password").text
    link = post(owner, "person", ana.pk, password=PASSWORD).context["link"]
    with time_machine.travel(timezone.now() + timedelta(days=3, minutes=1)):
        assert not choosing_a_password(link)
    assert [choosing_a_password(link), choosing_a_password(link)] == [True, False]
    assert (signing_in("ana", NEW).status_code, elsewhere.get(reverse("account")).status_code) == (302, 302)


@pytest.mark.once
def test_posts_and_sign_ups_have_a_rate(ana, cai, settings):
    settings.POSTS_A_MINUTE = 3
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert [post(ana, "clear_notices").status_code for _ in range(4)] == [302, 302, 302, 429]
        assert (get(ana, "home").status_code, post(cai, "clear_notices").status_code) == (200, 302)
        clock.shift(60)
        assert post(ana, "clear_notices").status_code == 302
        far = {"REMOTE_ADDR": "192.0.2.1"}
        pages = [Client(**far).post(reverse("sign_up"), {**FORM, "username": f"n{n}"}) for n in range(61)]
    assert [page.status_code for page in pages] == [302] * 20 + [200] * 40 + [429]
    assert "20 accounts" in pages[20].text and 'value="n20"' in pages[20].text


def test_a_ban_says_so_and_can_be_lifted(ana, owner):
    post(owner, "ban", ana.pk)
    assert "has banned this account" in signing_in("ana", PASSWORD).text
    assert "do not match" in signing_in("ana", "guess").text
    assert post(owner, "ban", owner.pk).status_code == 404
    post(owner, "ban", ana.pk, lift="")
    assert signing_in("ana", PASSWORD).status_code == 302


def test_a_line_is_deleted_by_its_author_or_the_dm_and_open_pages_follow(quest, ana, cai, dm):
    def said(user, text):
        assert at_table(user, "say", quest.table_id, text=text, key=text.strip("/$")).status_code == 204
        return quest.table.lines.last().number

    def deleting(user, number):
        return refusal(at_table(user, "delete_line", quest.table_id, line=number))

    oops, roll, whisper = said(ana, "oops"), said(ana, "$3d10 sneaky"), said(ana, "/w cai hush")
    assert "Only the DM" in deleting(cai, oops) and "Only the DM" in deleting(ana, roll)
    assert deleting(dm, whisper) == deleting(dm, 1) == deleting(dm, 999) is not None
    assert [deleting(ana, oops), deleting(dm, roll), deleting(ana, whisper)] == [None] * 3
    revised = dict(get(dm, "catch_up", quest.table_id, after=whisper).json()["revised"])
    assert (list(revised), "Deleted by <bdi>Tamsin" in revised[oops]) == ([oops, roll], True)
    assert not re.search("oops|sneaky|hush", str(list(quest.table.lines.values("data"))))

    for text in ("first", "second", "third", "/delete", "/delete"):  # the last is a retry, with the same key
        said(cai, text)
    said(dm, "/delete Dorrum")
    assert re.findall("first|second|third", log_text(ana, quest)) == ["first"]


def test_an_export_holds_ones_own_things_and_no_secret_of_anothers(quest, tamsin, ana, cai, dm):
    portraits.set_portrait(tamsin, picture())
    add_thing(quest, notes="thetwist", dm_only=True)
    for user, text in [(ana, "/w dm myplan"), (cai, "/w dm theirplan")]:
        at_table(user, "say", quest.table_id, text=text)
    mine, dms = (ZipFile(BytesIO(get(user, "export_account").content)) for user in (ana, dm))
    text = mine.read("account.json").decode()
    assert mine.namelist() == ["account.json", f"characters/{tamsin.pk}.json", fresh(tamsin).portrait]
    assert [each in text for each in ("myplan", "theirplan", "thetwist", ana.password)] == [True] + [False] * 3
    assert sum(line["amount"] for line in json.loads(text)["characters"][0]["ledger"]) == fresh(tamsin).rupees
    assert b"thetwist" in dms.read("account.json")


@pytest.mark.parametrize("with_words", [False, True])
def test_a_deleted_account_leaves_the_others_their_battle_and_their_log(
    fight, tamsin, ana, cai, dm, with_words, django_capture_on_commit_callbacks
):
    portraits.set_portrait(tamsin, picture())
    portrait, quest = fresh(tamsin).portrait, fight.quest
    for host, guest in [(ana, cai), (cai, ana)]:
        arena.set_up(host, game="zurpg", title="Bout", sheet=tamsin.fighter_sheet, foes=[], others={guest: "foes"})
    at_table(ana, "say", quest.table_id, text="/ooc farewell")
    fight.use(ana, "Tamsin", "Slash", "Moblin", 9, 2)
    assert "not your password" in post(ana, "delete_account", password="guess").text
    with django_capture_on_commit_callbacks(execute=True):
        assert post(ana, "delete_account", password=PASSWORD, with_words=with_words).status_code == 302

    ana.refresh_from_db()
    assert (ana.username, ana.has_usable_password(), ana.notices.count()) == (f"Former player {ana.pk}", False, 0)
    assert (fresh(tamsin).retired, default_storage.exists(portrait), quest.players()) == (True, False, [cai])
    log = log_text(cai, quest)
    assert ("Slash hits Moblin" in log, "farewell" in log, "<bdi>ana</bdi>" in log) == (
        True,
        not with_words,
        False,
    )
    fight.close("party")
    for route, *arguments in [("quest", quest.pk), ("transcript", quest.pk, 1), ("ledger", tamsin.pk), ("arena",)]:
        assert get(cai, route, *arguments).status_code == 200
    assert get(None, "replay", fight.battle.token).status_code == 200
    assert post(None, "sign_up", **FORM).status_code == 302


def test_a_dm_and_the_owner_hand_over_before_they_leave(posted, dm, owner, ana):
    assert "You are the DM of The Well" in get(dm, "delete_account").text
    assert "You own this site" in post(owner, "delete_account", password=PASSWORD).text
    post(owner, "hand_over_site", ana.pk, password=PASSWORD)
    assert post(owner, "delete_account", password=PASSWORD).status_code == 302
    assert [str(each) for each in get(ana, "people").context["page"]] == ["ana", "Marin"]


def test_a_new_password_undoes_no_ban_that_came_meanwhile_and_a_lifted_ban_signs_nobody_in(ana, owner):
    form = NewPasswordForm(ana, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    client = client_of(ana)
    post(owner, "ban", ana.pk)
    post(owner, "ban", ana.pk, lift="")
    assert client.get(reverse("account")).status_code == 302
    post(owner, "ban", ana.pk)
    assert form.is_valid() and form.save()
    assert not User.objects.get(pk=ana.pk).is_active


def test_deleted_words_leave_recaps_and_rolls_too(quest, dm, ana, cai):
    for text in ("/narrate A rude word.", "/narrate A kind word."):
        at_table(dm, "say", quest.table_id, text=text)
    rude = quest.table.lines.filter(kind="narration").first().number
    at_table(ana, "say", quest.table_id, text="$1d10 because of my address")
    for route in ("close_session", "open_session"):
        post(dm, route, quest.pk)
    at_table(dm, "delete_line", quest.table_id, line=rude)
    leaving.delete_account(ana, with_words=True)
    kept = log_text(cai, quest) + quest.sessions.played().first().recap
    assert re.findall("rude|kind word|my address|1d10", kept) == ["kind word", "1d10", "kind word", "kind word"]
