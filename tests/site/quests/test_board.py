from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from compendium.models import Entry
from quests import party, posters, postings
from quests.models import Quest
from tests.site.world import add_room, add_thing, entry, get, hero_of, overrule, post


def mark(user, quest):
    return dict(get(user, "board").context["jobs"])[quest]


def plan(quest, minutes):
    quest.sessions.create(starts_at=timezone.now() + timedelta(minutes=minutes))


@pytest.mark.parametrize(
    ("minutes", "admission", "words"),
    [
        (50, "open", "Within the hour: take a seat"),
        (50, "ask", "Within the hour: ask for a seat"),
        (70, "open", ""),
    ],
)
def test_a_job_is_marked_when_its_session_is_within_the_hour(posted, ana, tamsin, minutes, admission, words):
    postings.revise(posted, admission=admission)
    plan(posted, minutes)
    assert mark(ana, posted) == words
    assert ("a seat</b>" in get(ana, "home").text) == bool(words)


@pytest.mark.once
def test_an_open_session_is_marked_for_its_people_and_for_whoever_has_a_free_hero(quest, dm, ana, outsider):
    assert [mark(each, quest) for each in (dm, ana, outsider, None)] == [*["Your table is open"] * 2, "", ""]
    pim = hero_of(outsider, "pim")
    assert mark(outsider, quest) == "Playing now: ask for a seat"
    party.join(quest, pim)
    assert mark(outsider, quest) == ""


@pytest.mark.once
def test_no_job_is_marked_that_the_reader_cannot_join(quest, dm, ana, outsider):
    pim = hero_of(outsider, "pim")
    other, other_game = (postings.post(dm, title=game, story="…", game=game) for game in ("zurpg", "skirmish"))
    for each in (other, other_game):
        plan(each, 10)
    assert (mark(ana, other), mark(outsider, other_game)) == ("", "")  # on a quest, and of another game
    post(outsider, "adopt_hero", hero=entry("hero-bram", "skirmish").pk)
    assert mark(outsider, other_game)
    postings.revise(other_game, min_weaknesses=5)
    postings.revise(quest, party_size=2)
    party.join(other, pim)
    party.leave(other, pim, by=dm)
    assert [mark(outsider, each) for each in (other_game, quest, other)] == ["", "", ""]


def test_a_dms_quest_is_marked_once_its_party_is_full(posted, dm, ana, tamsin):
    party.join(posted, tamsin)
    assert mark(dm, posted) == ""
    postings.revise(posted, party_size=1)
    assert (mark(dm, posted), mark(ana, posted)) == ("Your party is ready", "")


def test_marked_jobs_come_first_and_have_a_filter(quest, dm, ana):
    plan(later := postings.post(dm, title="Later", story="…"), 600)
    listed = [[each for each, _ in get(ana, "board", show=show).context["jobs"]] for show in ("", "now")]
    assert listed == [[quest, later], [quest]]
    assert "Sign in to see which jobs" in get(None, "board", show="now").text


def test_a_notice_shows_its_scenery_and_party_and_nothing_of_its_adventure(quest, dm, ana, tamsin):
    postings.revise(quest, scenery="snow", prizes=[entry("red-potion")])
    Entry.objects.filter(key="red-potion").update(published=False, figure="bomb")
    overrule(quest, walk=add_room(quest, scenery="cave"))
    add_thing(quest, dm_only=True, battle={"foes": {"keese": 1}})
    for page in (get(None, "board").text, get(ana, "quest", quest.pk).text):
        assert all(part in page for part in ("scenery/snow", "free-seat", f"/{tamsin.look.figure}."))
        assert not [word for word in ("scenery/cave", "keese", "things/bomb") if word in page]
    at_the_table = get(dm, "table", quest.table_id).text
    assert ("scenery/cave" in at_the_table, "keese" in at_the_table.lower()) == (True, True)


@pytest.mark.parametrize(("route", "status"), [("board", "posted"), ("chronicle", "finished")])
def test_more_notices_with_parties_take_no_more_queries(dm, ana, tamsin, route, status):
    counts = []
    for number in range(3):
        hero = hero_of(User.objects.create_user(f"player{number}"), "pim")
        party.join(quest := postings.post(dm, title="A job", story="…", outcome="Done."), hero)
        plan(quest, 10)
        posters.post(dm, name="", character=hero, story="…", rupees=5)
        Quest.objects.update(status=status)
        with CaptureQueriesContext(connection) as queries:
            assert get(ana, route).text.count('class="tableau crowd"') == number + 1
        counts.append(len(queries))
    assert counts[1] == counts[2]
