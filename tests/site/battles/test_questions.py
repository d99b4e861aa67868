from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from characters.models import Character
from tests.site.world import at_table, fresh, get, log_text

ASK = {"reroll": "ask", "counter": "ask", "reaction": "ask", "cover": "ask"}


@pytest.fixture
def asked(fight_with, ana):
    """Tamsin has missed, and is asked whether to reroll."""
    Character.objects.update(reroll_points=2)
    fight = fight_with("moblin")
    fight.use(ana, "Tamsin", "Slash", "Moblin", 4, 5)
    return fight


def later(seconds):
    return time_machine.travel(timezone.now() + timedelta(seconds=seconds))


def test_only_the_asked_and_the_dm_get_the_question_and_the_rest_see_whom_they_wait_for(asked, ana, cai, dm):
    pages = {user: get(user, "table", asked.battle.table_id).text for user in (ana, cai, dm)}
    assert [user for user, page in pages.items() if "Reroll 30 dice" in page] == [ana, dm]
    assert "Tamsin</b> to answer" in pages[cai]
    assert "Your turn" in get(ana, "home").text
    assert asked.send(cai, "Answer", by=asked["Tamsin"].id, choice="yes").status_code == 409


def test_a_spent_reroll_point_is_gone_from_the_sheet_once_the_battle_closes(asked, ana, tamsin):
    asked.send(ana, "Answer", 9, by=asked["Tamsin"].id, choice="yes")
    assert (asked["Moblin"].hearts, fresh(tamsin).reroll_points) == (12, 2)
    asked.close()
    assert fresh(tamsin).reroll_points == 1


def test_the_dm_answers_for_anyone_and_the_log_says_so(asked, dm, cai, quest):
    asked.send(dm, "Answer", by=asked["Tamsin"].id, choice="no")
    assert "The DM plays for ana." in log_text(cai, quest)


def test_after_a_minute_any_page_has_the_safe_answer_taken_once(asked, cai, quest):
    version = asked.battle.version
    with later(55):
        asked.post(cai, "tick")
    assert asked.battle.version == version
    with later(61):
        assert [asked.post(cai, "tick").status_code for _ in range(2)] == [204, 204]
    assert (asked.battle.version, asked.battle.asked_at, asked["Tamsin"].reroll_points) == (version + 1, None, 2)
    assert "The minute is up." in log_text(cai, quest)


def test_a_paused_clock_or_a_closed_session_takes_no_answer_and_starts_afresh(asked, dm, quest):
    asked.post(dm, "pause", paused="yes")
    with later(600):
        asked.post(dm, "tick")
        asked.post(dm, "pause", paused="no")
        asked.post(dm, "tick")
        at_table(dm, "close_session", quest.pk)
    with later(6000):
        asked.post(dm, "tick")
        at_table(dm, "open_session", quest.pk)
        asked.post(dm, "tick")
    assert asked.battle.asked_at


def test_the_turn_clock_only_nudges(fight, dm):
    with later(3600):
        fight.post(dm, "tick")
    assert fight.battle.version == 1


def test_a_standing_answer_is_taken_at_once_and_in_the_same_step(asked, ana, dm):
    asked.tool(ana, "answers", **{**ASK, "reroll": "never", "counter": "always"})
    assert asked.battle.asked_at is None
    asked.end_turns(2)
    version = asked.battle.version
    asked.use(dm, "Moblin", "Shove", "Tamsin", 2, 4, 10, 5)
    assert (asked.battle.version, asked["Moblin"].hearts) == (version + 1, 11)


def test_foes_counter_without_asking_the_dm(fight, ana, quest):
    quest.table.seats.update(answers={})
    fight.use(ana, "Tamsin", "Slash", "Moblin", 2, 4, 9, 5)
    assert "Moblin counters Tamsin!" in log_text(ana, quest)


def test_the_dms_edit_does_not_restart_the_minute(asked, dm):
    asked_at = asked.battle.asked_at
    asked.tool(dm, "status", "Dorrum", status="shield")
    assert asked.battle.asked_at == asked_at
