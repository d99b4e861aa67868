"""A job's page and a run's, from the front page to the table."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import SignupInvitation
from quests.jobs import publishing, starting
from quests.models import Job, Quest
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.tabs import Tab
from tests.site.world import entry, fresh, get, hero_of, post, said

END = {"name": "Go home", "ends": "All is well."}
ACCOUNT = {"username": "ilia", "password": "three wise cuccos"}


@pytest.fixture
def job(dm):
    return publish(dm, adventure(yard=[END]), story="The well is dry.", reward={"rupees": 40}, party_size=2)


def run_of(name):
    return Quest.objects.get(members__player__username=name, ended_at=None)


def test_a_newcomer_goes_from_the_front_page_to_the_table_in_three_taps(job):
    cellar = Job.objects.get(key="zurpg/millers-cellar")
    first = next(each for each in Tab(None, "home").page.all("a") if each.text.startswith("Play "))
    assert first.attributes["href"] == get(None, "next_job").url == cellar.get_absolute_url()
    tab = Tab(None, "job", cellar.pk)
    assert "Choose a name and a password" in tab.press("Set out with Dorrum")
    tab.press("Sign up", **ACCOUNT)
    run = run_of("ilia")
    assert (tab.address, run.job, run.is_listed) == (run.table.get_absolute_url(), cellar, False)
    assert ([str(each) for each in run.party()], run.table.recruits.count()) == (["Dorrum"], 1)
    assert tab.client.get(reverse("sign_up_for_job", args=[cellar.pk])).url == cellar.get_absolute_url()
    assert "Dorrum is partway through this job" in Tab(None, "job", cellar.pk, client=tab.client).text


def test_a_visitor_who_turns_out_to_have_a_hero_is_given_no_other(job, ana, tamsin):
    tab = Tab(None, "job", job.pk)
    tab.press("Set out with Dorrum")
    tab.client.force_login(ana)
    assert tab.client.get(reverse("sign_up_for_job", args=[job.pk])).url == job.get_absolute_url()
    assert (ana.characters.count(), Quest.objects.count()) == (1, 0)


def test_a_site_that_needs_an_invitation_says_so_before_a_visitor_picks_a_hero(job):
    SignupInvitation.objects.create(token="the owner's")
    text = Tab(None, "job", job.pk).text
    assert ("by invitation" in text, "Set out with" in text) == (True, False)


def test_a_ready_made_hero_is_adopted_once_from_two_tabs_and_not_at_all_if_the_start_is_refused(job, dm, ana, cai):
    tabs, late = [Tab(ana, "job", job.pk) for _ in "ab"], Tab(cai, "job", job.pk)
    for tab in tabs:
        tab.press("Set out with Pim")
    assert [tab.address for tab in tabs] == [run_of("ana").table.get_absolute_url()] * 2
    publishing.set_withdrawn(job, dm, True)
    assert "taken off the board" in late.press("Set out with Pim")
    assert (ana.characters.count(), cai.characters.count()) == (1, 0)
    assert "no longer on offer" in said(post(cai, "start_job", job.pk, hero=entry("hero-bram", "skirmish").pk))


def test_a_hero_who_is_built_for_a_job_is_shown_the_way_back(job):
    tab = Tab(None, "job", job.pk)
    tab.press("Build a hero")
    tab.press("Sign up", **ACCOUNT)
    race = tab.page.by_id("div_id_race").all("input")[0].attributes["value"]
    assert "Back to that job" in tab.press("Create character", name="Ilia", race=race)
    assert "Set out with Ilia" in Tab(None, "job", job.pk, client=tab.client).text
    assert "Back to that job" not in Tab(None, "home", client=tab.client).text


def test_the_page_says_of_each_hero_whether_it_pays_or_why_they_cannot_go(job, dm, ana, quest):
    run = Runners(job, hero_of(ana, "pim"))
    run.do("Go home")
    run.finish()
    hero_of(ana, "dorrum")
    text = Tab(ana, "job", job.pk).text
    assert "Clearing it pays Dorrum" in text
    assert "For the fun of it. This job has already paid Pim." in text
    assert "Tamsin must first finish The Well" in text
    assert "does not pay its author's heroes" in Tab(dm, "job", job.pk).text


def test_with_friends_the_link_comes_at_once_and_leads_a_visitor_to_the_table(job, ana, tamsin):
    tab = Tab(ana, "job", job.pk)
    assert "Bring friends" in tab.press("Set out with Tamsin", company="friends")
    run = run_of("ana")
    assert f"/invitations/{run.invitation}/" in tab.answer.text
    friend = Tab(None, "invitation", run.invitation)
    friend.press("Join with Pim")
    friend.press("Sign up", **ACCOUNT)
    assert (friend.address, run_of("ilia")) == (run.table.get_absolute_url(), run)
    assert "This party is full" in Tab(None, "invitation", run.invitation).text


def test_a_private_run_takes_nobody_without_its_link_and_leads_them_to_the_job(job, cai, tamsin):
    run, pim, client = starting.start(job, tamsin), entry("hero-pim").pk, Client()
    assert get(cai, "quest", run.pk).url == job.get_absolute_url()
    assert post(cai, "join_quest", run.pk, hero=pim).status_code == 404
    client.post(address := reverse("sign_up_for_job", args=[job.pk]), {"quest": run.pk, "hero": pim})
    client.force_login(cai)
    assert "no longer has a seat open" in said(client.get(address))
    assert (run.members.count(), cai.characters.count()) == (1, 0)


def test_an_open_party_is_listed_joined_and_left_for_good(job, ana, cai, tamsin, dorrum):
    Tab(ana, "job", job.pk).press("Set out with Tamsin", company="open")
    run = run_of("ana")
    assert "Or join a party" in Tab(cai, "job", job.pk).text
    tab = Tab(cai, "quest", run.pk)
    tab.press("Join with Dorrum")
    assert tab.address == run.table.get_absolute_url()
    tab = Tab(cai, "quest", run.pk)
    assert "Dorrum loses all that was found" in tab.page.by_id("leave").text
    assert "Or join a party" not in tab.press("Leave")
    assert tab.address == job.get_absolute_url()
    assert "cannot rejoin" in Tab(cai, "quest", run.pk).text
    Tab(ana, "quest", run.pk).press("Give it up")
    assert (Quest.objects.get().status, fresh(tamsin).on_quest) == ("abandoned", False)


def test_no_page_says_of_a_run_what_is_true_only_of_a_dms_quest(job, owner, ana, cai, tamsin):
    run = Runners(job, tamsin, with_seats_open=True)
    quest = run.quest
    pages = [(who, "quest", run.pk) for who in (None, ana, cai, owner)]
    pages += [(cai, "invitation", quest.invitation), (ana, "transcript", run.pk, 1)]

    def wrong_words():
        texts = [Tab(*page).text.lower() for page in pages]
        wrong = ("session", "waiting list", "heart container", "site's owner", "take over", "recap", "live now")
        return [word for word in wrong for text in texts if word in text]

    assert wrong_words() == []
    assert b"VEVENT" not in get(None, "calendar").content + get(None, "own_calendar", ana.calendar_token).content
    run.do("Go home")
    run.finish()
    pages = [(ana, "quest", run.pk), (ana, "transcript", run.pk, 1)]
    assert wrong_words() == []
    assert "The Test" not in get(ana, "chronicle").text + get(ana, "board", show="ended").text
    assert "All is well" not in Tab(cai, "invitation", quest.invitation).text


def test_the_story_of_a_job_that_the_owner_has_withdrawn_is_not_shown(job, owner, dm, ana, tamsin):
    starting.start(job, tamsin)
    publishing.set_withdrawn(job, owner, True)
    assert ["The well is dry" in Tab(who, "job", job.pk).text for who in (None, dm)] == [False, True]
    text = Tab(ana, "job", job.pk).text
    assert ("Pick up" in text, "Set out" in text) == (True, False)
