"""What becomes of standing jobs and their parties when someone is deleted, banned or no longer a DM."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage

from adventures import library
from combat.models import Battle
from quests.jobs import calling, publishing, starting
from quests.models import Job, Quest, Status
from rules.refusal import Refusal
from tests.site.accounts.test_deletion import WORD, a_crypt
from tests.site.dump import where
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.world import at_table, fresh, get, picture, post
from ui import pictures
from zurpg_site.people import leaving
from zurpg_site.people.exporting import as_zip

END = {"name": "Go home", "ends": "All is well."}
BATS = {"name": "Bats", "battle": {"foes": {"keese": 1}}}


@pytest.fixture
def shown():
    return pictures.store_whole(picture(), "handouts")


@pytest.fixture
def crypt(dm, shown):
    notice = {name: f"{WORD} {name}" for name in ("story", "client", "place")}
    return publish(dm, *a_crypt(shown), reward={"rupees": 10}, **notice)


@pytest.fixture
def cellar(owner):
    return publish(owner, adventure(yard=[BATS], hall=[END]))


def play_out(run):
    for label in ("Greet her", f"{WORD} hint", "The stone", "Bats"):
        run.do(label)
    run.decide()
    run.do("Ring the bell")
    run.finish()


def with_a_dm(job, hero, dm):
    run = Runners(job, hero)
    calling.call(run.quest)
    calling.step_in(run.quest, dm)
    return run


def test_a_download_holds_their_jobs_as_published_and_their_clears(crypt, shown, dm, ana, tamsin):
    play_out(Runners(crypt, tamsin))
    library.delete(crypt.source)
    authors, players = (ZipFile(BytesIO(as_zip(each))) for each in (dm, ana))
    account = json.loads(authors.read("account.json"))
    (job,), (copy,) = account["jobs"], account["adventures"]
    assert (job["client"], job["reward"], job["adventure"]) == (f"{WORD} client", {"rupees": 10}, copy["id"])
    assert copy["data"]["notes"] == f"{WORD} plan" and shown in authors.namelist()
    (clear,) = json.loads(whole := players.read("account.json"))["clears"]
    assert (clear["job"], clear["character"], clear["was_paid"], clear["wipes"]) == (
        "The Crypt",
        "Tamsin",
        True,
        0,
    )
    assert f"{WORD} plan".encode() not in whole


def test_a_job_outlasts_an_author_who_leaves_their_words(crypt, dm, tamsin):
    leaving.delete_account(dm, with_words=False)
    play_out(Runners(Job.objects.get(pk=crypt.pk), tamsin))
    assert fresh(tamsin).clears.get().was_paid and where("Marin") == {}


def test_an_authors_words_go_from_every_copy_once_the_last_party_has_played_on(
    crypt, shown, owner, dm, ana, cai, tamsin, dorrum, django_capture_on_commit_callbacks
):
    play_out(done := Runners(crypt, tamsin))
    under_way = Runners(crypt, dorrum)
    with django_capture_on_commit_callbacks(execute=True):
        leaving.delete_account(dm, with_words=True)
    assert WORD not in done.log() + done.page().text and default_storage.exists(shown)
    with pytest.raises(Refusal):
        publishing.set_withdrawn(Job.objects.get(pk=crypt.pk), owner, False)
    with pytest.raises(Refusal, match="taken off the board"):
        starting.start(crypt, tamsin)
    with django_capture_on_commit_callbacks(execute=True):
        play_out(under_way)
    assert where(WORD) == {} and not default_storage.exists(shown)
    for hero in (tamsin, dorrum):
        assert hero.ledger.filter(why="Cleared The Crypt", amount__gte=10).exists()
        assert "The Crypt" in get(ana, "sheet", hero.pk).content.decode()
    assert get(cai, "journal", under_way.pk).status_code == get(ana, "job", crypt.pk).status_code == 200


def test_a_dm_who_stepped_in_takes_only_their_own_words(cellar, dm, tamsin):
    run = with_a_dm(cellar, tamsin, dm)
    use = {"who": tamsin.pk}
    assert at_table(dm, "camp_tool", run.pk, "move", called="Nook", text=f"{WORD} nook", **use).status_code == 204
    asking = {"kind": "power", "number": 3, "reason": f"{WORD} reason"}
    assert at_table(dm, "camp_tool", run.pk, "check", **asking, **use).status_code == 204
    assert run.roll() is None and where(WORD)
    leaving.delete_account(dm, with_words=True)
    assert where(WORD) == where("Marin") == {} and "A room." in run.log()


@pytest.mark.parametrize("how", ["deleted", "banned"])
def test_a_party_goes_on_at_once_without_its_leader(how, cellar, ana, cai, tamsin, dorrum):
    run = Runners(cellar, tamsin, dorrum)
    run.do("Bats")
    leaving.set_banned(ana, True) if how == "banned" else leaving.delete_account(ana, with_words=True)
    run.leader = cai
    run.fight_on_autopilot()
    run.do("East")
    run.do("Go home")
    run.finish()
    assert [each.character for each in cellar.clears.all()] == [dorrum]


def test_a_run_that_a_banned_player_had_to_themselves_leaves_the_board_and_waits(cellar, ana, tamsin):
    run = Runners(cellar, tamsin, with_seats_open=True)
    leaving.set_banned(ana, True)
    assert (run.quest.status, run.quest.is_listed) == (Status.RUNNING, False)
    leaving.set_banned(ana, False)
    run.do("East")


@pytest.mark.parametrize("how", ["deleted", "banned", "demoted"])
def test_the_adventure_takes_over_from_a_dm_who_is_no_longer_one(how, cellar, owner, dm, tamsin):
    run = with_a_dm(cellar, tamsin, dm)
    run.do("Bats")
    Quest.objects.filter(pk=run.pk).update(answers_itself=False)
    Battle.objects.update(foes_on_autopilot=False, paused=True)
    if how == "deleted":
        leaving.delete_account(dm, with_words=False)
    else:
        assert post(owner, "ban" if how == "banned" else "set_role", dm.pk).status_code == 302
    assert not dm.seats.exists() and run.quest.runs_itself
    run.fight_on_autopilot()
    run.do("East")
    assert run.rooms == ["hall"]
