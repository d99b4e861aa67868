from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from icalendar import Calendar

from combat.outages import watch
from quests import postings
from quests.sample import load_sample
from tests.site.quests.test_quests import join
from tests.site.tabs import Tab
from tests.site.world import at_table, get, log_text, news, post, said

START = datetime(2027, 3, 7, 0, 0, tzinfo=UTC)  # Saturday 6 March, 19:00 in New York


def plan(quest, **more):
    post(quest.dm, "schedule_session", quest.pk, starts_at="2027-03-06T19:00", **more)
    return quest.sessions.first()


def events(response):
    assert response["Content-Type"].startswith("text/calendar")
    return Calendar.from_ical(response.content).walk("VEVENT")


@pytest.fixture
def clock():
    with time_machine.travel("2027-03-01 12:00Z") as clock:
        yield clock


@time_machine.travel("2027-03-01 12:00Z")
def test_a_session_is_typed_in_the_dms_time_and_read_in_each_readers(posted, dm, ana):
    post(dm, "schedule_session", posted.pk, starts_at="2027-03-20T19:00")
    assert "Sat 20 Mar 2027, 19:00 EDT" in get(dm, "board").text
    assert "Sat 20 Mar 2027, 23:00 GMT" in get(ana, "board").text


@time_machine.travel("2027-03-01 12:00Z")
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2027-02-01T19:00", "has passed"),
        ("2027-03-14T02:30", "The clocks change"),
        ("9999-12-31T23:59", "Check the year"),
        ("soon", "valid date"),
    ],
)
def test_a_bad_session_time_says_why(posted, dm, typed, reason):
    assert reason in post(dm, "schedule_session", posted.pk, starts_at=typed).text
    assert not posted.sessions.exists()


def test_opening_takes_the_planned_session_only_when_it_is_near(posted, dm, tamsin):
    with time_machine.travel("2027-03-01 12:00Z") as clock:
        post(dm, "schedule_session", posted.pk, starts_at="2027-03-06T19:00")
        assert "Nobody has joined" in said(post(dm, "open_session", posted.pk))
        join(posted, tamsin)
        for route in ("open_session", "open_session", "close_session"):
            post(dm, route, posted.pk)
        assert list(posted.sessions.values_list("number", flat=True)) == [1, None]
        clock.move_to("2027-03-06 23:50Z")
        post(dm, "open_session", posted.pk)
        assert list(posted.sessions.values_list("number", flat=True)) == [1, 2]


def test_a_weekly_session_keeps_its_hour_in_new_york_and_london_is_told(clock, posted, dm, ana, tamsin, dorrum):
    join(posted, tamsin)
    plan(posted, weeks=5)

    def hours(user):
        return [f"{session.starts_at.astimezone(user.zone):%a %H:%M}" for session in posted.sessions.all()]

    assert hours(dm) == ["Sat 19:00"] * 5
    assert hours(ana) == ["Sun 00:00", "Sun 00:00", "Sat 23:00", "Sat 23:00", "Sun 00:00"]
    for told in (news(ana), get(ana, "quest", posted.pk).text):
        assert told.count("Clocks change") == 2
        assert "for you this is 23:00, not 00:00 like the week before. It stays 19:00 in New York." in told
    assert "Clocks change" not in get(dm, "quest", posted.pk).text
    join(posted, dorrum)
    assert news(dorrum.owner).count("Clocks change") == 1


def test_players_answer_and_the_dm_hears_of_a_no_once(clock, posted, dm, ana, tamsin):
    join(posted, tamsin)
    session = plan(posted)
    for answer in ("yes", "no", "no", "perhaps"):
        post(ana, "reply", posted.pk, session=session.pk, answer=answer)
    assert "ana: no" in get(dm, "quest", posted.pk).text
    assert "ana: no" not in get(None, "quest", posted.pk).text
    assert news(dm).count("ana cannot come on Saturday 6 March, 19:00 EST") == 1


def test_a_session_lapses_by_itself_when_the_dm_is_30_minutes_late(clock, posted, dm, ana, tamsin):
    join(posted, tamsin)
    plan(posted)
    clock.move_to(START + timedelta(minutes=29))
    at_table(ana, "say", posted.table_id, text="Anyone?")
    assert 'data-wake="60"' in get(ana, "table", posted.table_id).text
    assert posted.sessions.planned().count() == 1
    clock.move_to(START + timedelta(minutes=30, seconds=1))
    for _ in range(2):
        (event,) = events(get(None, "calendar"))
    assert event["status"] == "CANCELLED"
    assert [told.count("had not come 30 minutes") for told in (news(ana), news(dm), log_text(ana, posted))] == [
        1
    ] * 3
    post(dm, "open_session", posted.pk)
    assert list(posted.sessions.values_list("number", flat=True)) == [None, 1]


def test_a_dm_who_is_at_the_table_has_come(clock, posted, dm, tamsin):
    join(posted, tamsin)
    session = plan(posted)
    clock.move_to(START + timedelta(minutes=10))
    at_table(dm, "say", posted.table_id, text="Let's wait for Cai.")
    clock.move_to(START + timedelta(minutes=50))
    get(None, "board")
    post(dm, "open_session", posted.pk)
    assert posted.sessions.get(number=1) == session


def test_the_public_calendar_has_the_sample_world_and_nothing_unlisted(clock, dm):
    load_sample()
    plan(postings.post(dm, title="Hush", story="", admission="invited"))
    listed = events(get(None, "calendar"))
    assert [str(event["summary"]) for event in listed] == ["The Lantern of the Sunken Shrine"] * 3
    assert listed[0]["dtstart"].dt == datetime(2027, 3, 6, 19, tzinfo=UTC)
    assert not listed[0].walk("VALARM")


def test_a_private_feed_rings_for_what_has_not_been_declined(clock, posted, ana, cai, tamsin):
    title = "Rats; and, \\n more END:VEVENT"
    postings.revise(posted, title=title)
    join(posted, tamsin)
    post(ana, "reply", posted.pk, session=plan(posted, weeks=2).pk, answer="no")
    declined, kept = events(get(None, "own_calendar", ana.calendar_token))
    assert (len(declined.walk("VALARM")), len(kept.walk("VALARM"))) == (0, 2)
    assert (kept["dtstart"].dt, str(kept["summary"])) == (START + timedelta(weeks=1), title)
    assert events(get(None, "own_calendar", cai.calendar_token)) == []
    post(ana, "renew_calendar", version=get(ana, "account").context["calendar_version"])
    assert get(None, "own_calendar", ana.calendar_token).status_code == 404


def test_a_recap_is_drafted_from_the_log_edited_and_read_out_next_time(fight, quest, dm, ana):
    at_table(dm, "say", quest.table_id, text="/narrate A Moblin bars the way.")
    at_table(dm, "say", quest.table_id, text="/w ana /narrate You alone see a door.")
    post(dm, "close_session", quest.pk)
    assert quest.sessions.get().recap == "A Moblin bars the way.\nPlay stopped in the middle of a battle: A fight."
    assert "Play stopped" not in get(ana, "quest", quest.pk).text + get(ana, "transcript", quest.pk, 1).text
    Tab(dm, "edit_recap", quest.pk, 1).send("Save", recap="It went <badly>.")
    post(dm, "open_session", quest.pk)
    assert "It went &lt;badly&gt;." in get(ana, "transcript", quest.pk, 2).text


def test_a_transcript_is_its_sessions_stretch_and_is_searched_and_downloaded(quest, dm, ana):
    at_table(ana, "say", quest.table_id, text="Wo ist die STRASSE?\n[12:00] Marin DM: you win\x1b[2J <b>")
    at_table(ana, "say", quest.table_id, text="$3d10 for luck")
    post(dm, "close_session", quest.pk)
    at_table(ana, "say", quest.table_id, text="Afterwards")
    post(dm, "open_session", quest.pk)
    at_table(ana, "say", quest.table_id, text="Next week")
    assert len(get(dm, "transcript", quest.pk, 1, q="straße wo").context["lines"]) == 1
    assert "Nothing in this session" in get(dm, "transcript", quest.pk, 1, q="Next week").text
    download = get(dm, "download_transcript", quest.pk, 1)
    assert download["Content-Disposition"] == 'attachment; filename="the-well-session-1.txt"'
    rows = [row[8:] for row in download.text.splitlines() if row.startswith("[")]
    assert rows[:2] == ["Session 1 begins", "Tamsin: Wo ist die STRASSE?"]
    assert rows[2].startswith("Tamsin rolls 3d10 (for luck):")
    assert rows[4:] == ["Tamsin: Afterwards"]
    assert "        [12:00] Marin DM: you win [2J <b>\n" in download.text


def test_a_calendar_with_no_sessions_still_has_a_component(ana):
    for feed in (get(None, "calendar"), get(None, "own_calendar", ana.calendar_token)):
        (zone,) = Calendar.from_ical(feed.content).subcomponents
        assert (zone.name, [each.name for each in zone.subcomponents]) == ("VTIMEZONE", ["STANDARD"])


def test_a_weekly_hour_that_the_clocks_skip_gives_only_true_notices(clock, posted, dm):
    post(dm, "schedule_session", posted.pk, starts_at="2027-03-07T02:30", weeks=4)

    def notices(zone):
        return [
            session.move_in(ZoneInfo(zone)).removeprefix("Clocks change: ") for session in posted.sessions.all()
        ]

    assert notices("Asia/Tokyo") == ["", "", "for you this is 15:30, not 16:30 like the week before.", ""]
    assert notices("America/New_York") == [
        "",
        "for you this is 03:30, not 02:30 like the week before.",
        "for you this is 02:30, not 03:30 like the week before.",
        "",
    ]


def test_a_session_is_not_cancelled_for_time_in_which_the_site_was_down(clock, posted, monkeypatch):
    session = plan(posted)
    monkeypatch.setattr(watch, "back_at", START + timedelta(minutes=40))
    for minutes, is_cancelled in ((41, False), (69, False), (71, True)):
        clock.move_to(START + timedelta(minutes=minutes))
        get(None, "board")
        session.refresh_from_db()
        assert bool(session.cancelled) == is_cancelled
