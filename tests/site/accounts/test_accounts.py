import pytest
from django.test import Client

from accounts.models import Notice, User
from accounts.notices.sending import notify
from accounts.owner import owner_path
from quests.models import Quest
from quests.sample import load_sample
from tests.site.world import get, post

FORM = {"username": "Ana", "password": "three wise cuccos", "time_zone": "Asia/Calcutta"}


@pytest.mark.parametrize("name", ["Na'vi", "リンク", "Zoë of the Reeds", "می‌خواهم"])
def test_anyone_signs_up_as_a_player_under_a_name_in_any_script(name):
    assert post(None, "sign_up", **{**FORM, "username": name, "role": "owner"}).status_code == 302
    assert list(User.objects.values_list("username", "role", "time_zone")) == [(name, "player", "Asia/Calcutta")]
    assert (
        post(None, "sign_in", username=name.upper().replace(" ", "  "), password=FORM["password"]).status_code
        == 302
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"username": "ÉLAN"}, "Someone already has that name"),
        ({"username": "\u202eana"}, "invisible characters"),
        ({"username": "\u3164"}, "invisible characters"),
        ({"username": "x" * 31}, "at most 30"),
        ({"password": "password"}, "too common"),
        ({"time_zone": "../etc"}, "valid choice"),
    ],
)
def test_a_bad_sign_up_says_why(change, reason):
    User.objects.create_user("élan")
    assert reason in post(None, "sign_up", **{**FORM, **change}).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("wanted", "to"), [("/bounties/", "/bounties/"), ("//elsewhere.test/", "/"), ("board", "/")]
)
def test_signing_up_returns_only_to_our_own_pages(wanted, to):
    assert Client().post(f"/accounts/signup/?next={wanted}", FORM).url == to


def test_the_owners_link_works_once():
    link = owner_path()
    assert Client().post("/welcome/guess/", FORM).status_code == 404
    assert Client().post(link, FORM).status_code == 302
    assert Client().post(link, {**FORM, "username": "Bok"}).status_code == 404
    assert list(User.objects.values_list("username", "role")) == [("Ana", "owner")]
    assert owner_path() is None
    assert not Quest.objects.exists()


def test_the_owner_runs_a_sample_world_that_was_loaded_first():
    assert (load_sample(), load_sample()) == (5, 0)
    assert "The Lantern of the Sunken Shrine" in get(None, "board").text
    Client().post(owner_path(), {**FORM, "sample": "on"})
    starter = Quest.objects.get(title__startswith="The Lantern")
    assert (Quest.objects.count(), starter.dm.username, starter.sessions.coming().count()) == (5, "Ana", 3)
    assert (starter.adventure.owner, starter.adventure.source.key) == (starter.dm, "zurpg/sunken-shrine")
    assert len([thing for _, thing in starter.adventure.content.things() if thing.battle]) >= 3
    assert get(starter.dm, "table", starter.table_id).status_code == 200


def test_the_owner_appoints_dms_and_cannot_be_demoted(owner, ana):
    post(owner, "set_role", ana.pk, role="dm")
    assert post(owner, "set_role", owner.pk, role="player").status_code == 404
    assert list(User.objects.dms().order_by("id")) == [owner, ana]


def test_a_notice_that_was_not_shown_is_not_marked_as_read(ana):
    notify([ana], "First", "/")
    shown = Notice.objects.get().pk
    notify([ana], "Second", "/")
    post(ana, "clear_notices", oldest=shown, newest=shown)
    assert [notice.text for notice in get(ana, "home").context["notices"]] == ["Second"]
