"""A DM publishes an adventure as a job, looks after it, and sees how parties fare."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from adventures import writing
from quests import party
from quests.jobs import starting
from quests.models import Job, Run
from tests.site.hosting.test_scale import queries
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.tabs import Tab
from tests.site.world import client_of, get, hero_of, post, said

END = {"name": "Go home", "ends": "All is well."}


@pytest.fixture
def job(dm):
    return publish(dm, adventure(yard=[], vault=[END]), story="It is dry.", reward={"rupees": 40})


def rewrite(job, **rooms):
    job.source.refresh_from_db()
    writing.revise(job.source, job.source.version, adventure(**rooms))


def is_on_the_board(job):
    return Job.objects.on_the_board().contains(job)


@pytest.mark.parametrize(
    ("game", "typed", "too_much"),
    [
        ("zurpg", {"rupees": 70, "heart_containers": 3}, {"heart_containers": 4}),
        ("skirmish", {"advancement_points": 2}, {"advancement_points": 11}),
    ],
)
def test_a_dm_publishes_an_adventure_with_its_games_reward(dm, game, typed, too_much):
    source = writing.create(dm, adventure(game, yard=[END]))
    assert "Publish as a job" in get(dm, "adventure", source.pk).text
    tab, late = (Tab(dm, "publish_job", source.pk) for _ in "ab")
    assert "less than or equal" in tab.press("Pin it", story="Help.", **typed | too_much)
    assert "Anyone can start it now" in tab.press("Pin it", **typed)
    assert "a job already" in late.press("Pin it", story="Other words.")
    assert "Other words." in late.answer.text
    job = Job.objects.get(source=source)
    assert (job.story, job.reward, job.author, is_on_the_board(job)) == ("Help.", typed, dm, True)


def test_the_checkers_refusal_leads_to_the_editor_and_keeps_what_was_typed(dm):
    source = writing.create(dm, adventure(yard=[END]))
    tab = Tab(dm, "publish_job", source.pk)
    writing.revise(source, source.version, adventure(yard=[]))
    assert "It cannot be finished" in tab.press("Pin it", story="My long story.")
    assert all(part in tab.answer.text for part in ("My long story.", reverse("edit_adventure", args=[source.pk])))
    assert "It cannot be finished" in Tab(dm, "publish_job", source.pk).text
    assert not Job.objects.filter(source=source).exists()


def test_a_stale_notice_overwrites_nothing_and_loses_nothing(job, dm):
    first, second = (Tab(dm, "edit_job", job.pk) for _ in "ab")
    first.press("Save", rupees=75)
    assert "changed after you opened" in second.press("Save", title="The Dry Well")
    second.press("Save")
    job.refresh_from_db()
    assert (job.title, job.reward) == ("The Dry Well", {"rupees": 75})
    assert "The Dry Well" in get(None, "board", q="dry well").text


def test_a_new_version_is_published_only_when_its_author_says_so_and_it_passes(job, dm):
    def rooms():
        return list(Job.objects.get(pk=job.pk).adventure.content.rooms)

    assert "A newer version" not in Tab(dm, "manage_job", job.pk).text
    rewrite(job, cave=[END])
    tab = Tab(dm, "manage_job", job.pk)
    rewrite(job, pit=[])
    assert "Look again" in tab.press("Publish the new version")
    assert "cannot be finished" in said(post(dm, "renew_job", job.pk, version=3))
    assert rooms() == ["yard", "vault"]
    rewrite(job, hall=[END])
    post(dm, "withdraw_job", job.pk)
    Tab(dm, "manage_job", job.pk).press("Publish the new version")
    assert (rooms(), is_on_the_board(job)) == (["hall"], False)


def test_an_author_and_the_owner_each_undo_only_their_own_withdrawal(job, dm, owner):
    Tab(dm, "manage_job", job.pk).press("Withdraw")
    assert ["The Test" in get(who, "board", show="ended").text for who in (dm, owner, None)] == [True, True, False]
    post(owner, "withdraw_job", job.pk, back="yes")
    assert not is_on_the_board(job)
    Tab(owner, "manage_job", job.pk).press("Withdraw")
    assert "only they can put it back" in said(post(dm, "withdraw_job", job.pk, back="yes"))
    assert "Put it back" not in Tab(dm, "manage_job", job.pk).text
    Tab(owner, "manage_job", job.pk).press("Put it back")
    assert not is_on_the_board(job)
    Tab(dm, "manage_job", job.pk).press("Put it back")
    assert is_on_the_board(job)


def test_the_owner_withdraws_a_built_in_job_and_reads_no_rooms_while_playing_it(owner, dm, job, tamsin):
    cellar = Job.objects.get(key="zurpg/millers-cellar")
    party.leave(starting.start(cellar, tamsin), tamsin, by=tamsin.owner)
    assert "The Mill Yard" in Tab(owner, "manage_job", cellar.pk).text
    starting.start(cellar, hero_of(owner, "pim"))
    tab = Tab(owner, "manage_job", cellar.pk)
    assert "The Mill Yard" not in tab.text
    tab.press("Withdraw")
    assert (is_on_the_board(cellar), get(dm, "manage_job", cellar.pk).status_code) == (False, 403)
    assert "fared" not in Tab(owner, "manage_job", job.pk).text


def test_its_author_sees_where_parties_fell_gave_up_and_stalled(job, dm, ana, tamsin, dorrum, time_machine):
    address = reverse("manage_job", args=[job.pk])
    quitter = Runners(job, tamsin)
    quitter.do("East")
    party.leave(quitter.quest, tamsin, by=ana)
    few = queries(client_of(dm), address)
    winner = Runners(job, tamsin)
    winner.do("East")
    winner.do("Go home")
    winner.finish()
    Runners(job, dorrum).press("fall-back")
    Run.objects.filter(quest=winner.pk).update(falls=["vault", "vault", "an old room"])
    time_machine.move_to(timezone.now() + timedelta(days=4))
    Runners(job, tamsin)
    fared = get(dm, "manage_job", job.pk).context["fared"]
    assert (fared.runs, fared.cleared, fared.given_up, fared.stalled, fared.under_way) == (4, 1, 1, 1, 1)
    assert fared.rooms == [("Vault", 2, 1, 0), ("Yard", 1, 0, 1), ("Rooms of an earlier version", 1, 0, 0)]
    assert queries(client_of(dm), address) == few
    assert "Vault" not in get(ana, "job", job.pk).text
