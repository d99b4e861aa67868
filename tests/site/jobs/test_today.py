"""Today's dungeon: how it is made, who is listed, and the owner's switch. No test here tunes one."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from django.urls import reverse

from accounts.models import User
from adventures import generating
from adventures.models import Adventure
from compendium.models import Entry
from quests.daily import days, digging, standings
from quests.jobs import starting
from quests.models import Digging, Job, Run
from rules.adventures.generating import dungeons
from rules.adventures.generating.orders import themes_of
from rules.refusal import Refusal
from tests.release.pages import parse
from tests.site.jobs.runs import Runners, adventure
from tests.site.world import client_of, fresh, get, hero_of, post
from zurpg_site.people import leaving

SHORT = adventure(
    den=[{"name": "Open it", "loot": {"rupees": 9, "items": {"bomb": 1}}}, {"name": "Go home", "ends": "Done."}]
)


@pytest.fixture(autouse=True)
def later(time_machine):
    time_machine.move_to(datetime(2031, 7, 4, 23, tzinfo=UTC), tick=False)
    return lambda **time: time_machine.shift(timedelta(**time))


@pytest.fixture(autouse=True)
def orders(monkeypatch):
    """What the generator has been asked for."""
    asked = []
    monkeypatch.setattr(generating, "generated", lambda order: asked.append(order) or dungeons.untuned(order))
    return asked


@pytest.fixture
def job():
    digging.store(days.today(), SHORT)
    return Job.objects.get(day=days.today())


def page(user=None):
    return parse(get(user, "today").content.decode())


def clear(job, *heroes, **marks):
    run = Runners(job, *heroes)
    run.do("Go home")
    Run.objects.filter(quest=run.pk).update(**marks)
    run.finish()
    return run


def listed(user=None, where="standings"):
    return [each.text for each in page(user).by_id(where).all("a")]


def test_looking_makes_nothing_and_the_first_to_ask_makes_it_as_it_was_announced(orders, ana, tamsin):
    title = page().all("h1")[0].text
    for user, route in [(None, "home"), (None, "board"), (ana, "home")]:
        assert title in parse(get(user, route).content.decode()).text
    assert page(ana).by_id("digging") and not orders
    assert parse(post(None, "today").content.decode()).by_id("start")
    post(ana, "today")
    (order,), job = orders, Job.objects.get(day="2031-07-04")
    assert (job.title, job.adventure.title, job.reward) == (title, title, {"rupees": 75})
    assert 8 <= len(job.adventure.content.rooms) <= 10
    assert get(ana, "job", job.pk).url == reverse("today")
    table = client_of(ana).get(post(ana, "start_job", job.pk, character=tamsin.pk, companions="on").url)
    assert table.status_code == 200 and str(order.seed) not in table.content.decode() + page(ana).text


def test_the_seed_needs_the_secret_key_and_the_themes_take_turns(settings):
    week = [days.order_for(days.today() + timedelta(days=n)) for n in range(len(themes_of("zurpg")) + 1)]
    assert {each.theme for each in week[1:]} == set(themes_of("zurpg"))
    assert len({each.seed for each in week}) == len(week) and days.order_for(days.today()) == week[0]
    settings.SECRET_KEY = "another site's"
    assert days.order_for(days.today()).seed != week[0].seed


def test_it_changes_at_midnight_in_utc_which_is_told_in_the_readers_zone(job, later, dm, tamsin):
    assert "Fri 4 Jul 2031, 20:00 EDT" in page(dm).text
    later(hours=1)
    assert page(dm).by_id("digging")
    with pytest.raises(Refusal, match="day is over"):
        starting.start(job, tamsin)


def test_those_who_ask_while_it_is_being_made_are_told_to_wait(monkeypatch, cai):
    answers = []

    def slowly(order):
        answers.append(parse(post(cai, "today").content.decode()))
        return SHORT

    monkeypatch.setattr(generating, "generated", slowly)
    digging.dig()
    assert len(answers) == 1 and answers[0].by_id("digging") and page(cai).by_id("start")


@pytest.mark.parametrize(("error", "wait"), [(Refusal("Busy."), digging.REST), (SystemExit(), digging.LEASE)])
def test_after_a_try_that_was_refused_or_killed_the_next_waits_its_time(error, wait, monkeypatch, orders, later):
    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(generating, "generated", Mock(side_effect=error))
        digging.dig()
    digging.dig()
    assert not orders
    later(seconds=wait.total_seconds())
    digging.dig()
    digging.store(days.today(), SHORT)  # as the first would, if it had only been slow
    assert len(Job.objects.get(day=days.today()).adventure.content.rooms) >= 8


def test_it_pays_its_reward_once_for_each_account_and_nothing_that_is_found(job, ana, tamsin):
    before, run = fresh(tamsin), Runners(job, tamsin)
    run.do("Open it")
    assert "Found on this job, and left behind when it ends" in get(ana, "sheet", tamsin.pk).content.decode()
    run.do("Go home")
    run.finish()
    clear(job, pim := hero_of(ana, "pim"))
    assert (fresh(tamsin).rupees - before.rupees, fresh(pim).rupees) == (75, pim.rupees)
    assert "You have cleared it" in get(ana, "board").content.decode()


def test_first_clears_rank_by_wipes_then_rupees_then_rounds(job, monkeypatch, later, dm, ana, tamsin):
    heroes = {name: hero_of(User.objects.create_user(name), name) for name in ("dorrum", "pim", "nerissa")}
    helped = hero_of(User.objects.create_user("helped"), "pim")
    type(helped).objects.filter(pk=helped.pk).update(name="Helped")
    clear(job, fresh(helped), purse={"rupees": 9000}).quest.run.dms.add(dm)
    clear(job, tamsin, falls=["den"], purse={"rupees": 900})
    clear(job, heroes["dorrum"], purse={"rupees": 10}, rounds=1)
    clear(job, heroes["pim"], purse={"rupees": 20}, rounds=9)
    clear(job, heroes["nerissa"], purse={"rupees": 20}, rounds=8)
    clear(job, fresh(tamsin), purse={"rupees": 999})
    assert listed() == ["Nerissa", "Pim", "Dorrum", "Tamsin", "Helped"]
    leaving.set_banned(heroes["pim"].owner, True)
    monkeypatch.setattr(standings, "MOST_LISTED", 1)
    assert (listed(), listed(ana)) == (["Nerissa"], ["Nerissa", "Tamsin"])
    later(hours=1)
    assert (listed(), listed(where="yesterday")) == ([], ["Nerissa"])


def test_the_owner_turns_it_off_and_on_while_a_party_plays_on(job, orders, later, owner, ana, tamsin, dorrum):
    run = Runners(job, tamsin)
    post(owner, "switch_today", turn="off")
    assert "Today's dungeon is off" in parse(get(owner, "people").content.decode()).text
    assert job.title not in parse(get(ana, "board").content.decode()).text
    assert "no daily dungeon" in page(ana).text and "Pick up" in page(ana).text
    with pytest.raises(Refusal, match="off the board"):
        starting.start(job, dorrum)
    run.do("Go home")
    run.finish()
    assert job.clears.get().was_paid
    post(owner, "switch_today", turn="on")
    assert starting.start(job, dorrum)
    post(owner, "switch_today", turn="off")
    later(days=1)
    assert post(ana, "today").status_code == 200 and not orders


def test_old_days_that_nobody_started_are_cleared_away_with_their_foes(job, later, tamsin):
    Runners(job, tamsin)
    adventures, entries = Adventure.objects.count(), Entry.objects.count()
    later(days=1)
    digging.dig()
    assert Entry.objects.count() > entries
    later(days=2)
    digging.store(days.today(), SHORT)
    assert [each.day.day for each in Job.objects.exclude(day=None).order_by("day")] == [4, 7]
    assert (Adventure.objects.count(), Entry.objects.count(), Digging.objects.count()) == (
        adventures + 1,
        entries,
        0,
    )
