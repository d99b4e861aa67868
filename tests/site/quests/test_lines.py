"""Lines of the log are formatted and timed, and none says only whose turn it is."""

import re
from datetime import UTC, datetime

import pytest
from django.utils.html import strip_tags

from quests.models import Session
from tables.message_deletion import unsaid
from tables.models import Line
from tests.site.world import add_thing, at_table, client_of, get, log_text, post


@pytest.mark.parametrize("start", ["", "/me ", "/ooc ", "/narrate ", "/as Owl: ", "/w ana "])
@pytest.mark.once
def test_every_kind_of_speech_is_formatted(quest, dm, ana, start):
    at_table(dm, "say", quest.table_id, text=f"{start}**Hoo** <b>")
    assert "<strong>Hoo</strong> &lt;b&gt;" in log_text(ana, quest)


def test_the_end_of_a_turn_is_a_numbered_line_that_shows_nothing(fight, quest, ana):
    fight.send(ana, "EndTurn", by="c1")
    number, html = get(ana, "catch_up", quest.table_id).json()["lines"][-1]
    assert html.startswith(f'<li id="line-{number}" hidden>')
    assert 'data-turn="Dorrum&#x27;s turn."' in html
    assert "s turn." not in strip_tags(get(ana, "transcript", quest.pk, 1).text)
    text = get(ana, "download_transcript", quest.pk, 1).text
    assert ("s turn." in text, "] \n" in text) == (False, False)


def test_the_rewind_list_and_the_replay_say_whose_turn_a_silent_step_began(fight, ana, dm):
    fight.send(ana, "EndTurn", by="c1")
    assert "<b>2.</b> Dorrum&#x27;s turn." in get(dm, "rewind", *fight.ids).text
    fight.close()
    told = strip_tags(client_of(ana).get(fight.battle.get_absolute_url(), {"step": 2}).text)
    assert ("Dorrum&#x27;s turn." in told, "asked a question" in told) == (True, False)


def test_plain_text_marks_the_days_of_the_readers_zone(quest, ana):
    ana.time_zone = "Asia/Tokyo"
    ana.save()
    quest.table.lines.update(at=datetime(2026, 3, 1, 14, 59, tzinfo=UTC))
    at_table(ana, "say", quest.table_id, text="*Midnight*")
    quest.table.lines.filter(kind="say").update(at=datetime(2026, 3, 1, 15, 0, tzinfo=UTC))
    text = get(ana, "download_transcript", quest.pk, 1).text
    assert "\n\nSunday 1 March 2026\n[23:59] " in text
    assert text.endswith("\n\nMonday 2 March 2026\n[00:00] Tamsin: *Midnight*\n")


@pytest.mark.parametrize("is_older", [False, True])
def test_a_long_narration_is_cut_plainly_for_the_recap_and_can_still_be_deleted(quest, dm, is_older):
    narration = f"**{'Rain. ' * 40}Thunder.**"
    at_table(dm, "say", quest.table_id, text=f"/narrate {narration}")
    post(dm, "close_session", quest.pk)
    session = Session.objects.filter(quest=quest, number=1)
    assert ("Rain." in session.get().recap, "*" in session.get().recap) == (True, False)
    if is_older:
        session.update(recap=f"{narration[:159]}…")
    at_table(dm, "say", quest.table_id, text="/delete")
    assert "Rain." not in session.get().recap


def test_deleting_a_narration_loads_only_the_sessions_that_quote_it(quest, dm, monkeypatch):
    at_table(dm, "say", quest.table_id, text="/narrate Rain.")
    line, loaded = quest.table.lines.get(kind="narration"), []
    Session.objects.update(recap="Sun.")
    monkeypatch.setattr(Session, "from_db", lambda *row, **_: loaded.append(row))
    unsaid.send(Line, line=line)
    assert Session.objects.exists() and not loaded


def test_a_link_at_the_end_of_a_things_long_text_keeps_its_address(quest, dm):
    address = f"https://example.org/{'a' * 50}"
    add_thing(quest, "Map", dm_only=True, text=f"{'Rain. ' * 60}{address}")
    pages = get(dm, "adventure", quest.adventure_id).text + get(dm, "table", quest.table_id).text
    assert set(re.findall('href="(https://example.org.*?)"', pages)) == {address}
