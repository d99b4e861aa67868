import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.utils import timezone
from django.utils.html import strip_tags

from characters.models import Character
from combat.models import Battle
from rules.dice import Pool, RandomDice
from tests.site.world import fresh, get, log_text, refusal


@pytest.fixture
def tick(fight, ana, monkeypatch):
    """Every attack hits by 1."""
    monkeypatch.setattr(RandomDice, "pool", lambda dice, size, who, why: Pool((), 1 + (why == "attack")))
    with time_machine.travel(timezone.now(), tick=False) as clock:

        def tick(seconds):
            clock.shift(timedelta(seconds=seconds))
            before = fight.battle.version
            assert fight.post(ana, "tick").status_code == 204
            return fight.battle.version - before

        yield tick


def test_foes_on_autopilot_move_at_a_pace_and_not_while_paused(fight, tick, dm, ana):
    assert "not yours" in refusal(fight.post(ana, "autopilot", on=""))
    fight.post(dm, "autopilot", on="")
    assert tick(5) == 0  # it is Tamsin's turn
    fight.end_turns(2)
    assert "(the autopilot)" in get(ana, "table", fight.ids[0]).text
    fight.post(dm, "pause", paused="yes")
    assert tick(5) == 0
    fight.post(dm, "pause", paused="no")
    assert [tick(0), tick(0), tick(1)] == [1, 0, 0]
    while fight.battle.waiting_for == "f1":
        assert tick(2) == 1
    assert "Moblin's" in unescape(strip_tags(log_text(ana, fight.quest)))


def test_the_dm_takes_one_foe_back_from_the_autopilot(fight_with, dm):
    fight = fight_with("keese", "keese")
    fight.post(dm, "autopilot", on="")
    fight.post(dm, "autopilot", off="f1")
    assert [fight.battle.is_automatic(id) for id in ("c1", "f1", "f2")] == [False, False, True]


def test_the_dm_gets_a_suggestion_that_is_legal(fight, tick, dm, ana):
    fight.end_turns(2)
    assert "Ask the autopilot" not in get(ana, "table", fight.ids[0]).text
    found = re.search(r'id="suggestion".*?value="(.*?)">(.*?)<', get(dm, "table", fight.ids[0]).text, re.DOTALL)
    words, command = found[2], fight.battle.rules.read_command(unescape(found[1]))
    assert words.split(": ")[-1] in ("Tamsin", "Dorrum")
    assert fight.send(dm, "UseAbility", by="f1", ability=command.ability, at=command.at).status_code == 204


def test_it_stands_in_for_an_absent_player_who_takes_over_again(fight, tick, dm, ana, cai, tamsin):
    assert "not yours" in refusal(fight.post(cai, "autopilot", on="c1"))
    fight.post(dm, "autopilot", on="c1")
    assert (tick(2), "The autopilot plays for ana" in log_text(cai, fight.quest)) == (1, True)
    assert "I am back" in get(ana, "table", fight.ids[0]).text
    fight.post(ana, "reclaim")
    fight.tool(dm, "vitals", "Moblin", hearts=0)
    fight.close()
    assert fresh(tamsin).rupees > tamsin.rupees


def test_handing_over_and_reclaiming_take_a_hero_off_autopilot(fight, dm, ana, cai):
    fight.post(dm, "autopilot", on="c1")
    fight.tool(dm, "player", "Tamsin", to=cai.pk)
    assert not fight.battle.is_automatic("c1")
    for id in ("c1", "c2"):
        fight.post(dm, "autopilot", on=id)
    fight.post(ana, "reclaim")
    assert fight.battle.autopilot == ["c2"]


def test_a_proxy_and_the_autopilot_together_make_one_way_back(fight, dm, ana, cai):
    fight.tool(dm, "player", "Tamsin", to=cai.pk)
    fight.post(dm, "autopilot", on="c1")
    assert get(ana, "table", fight.ids[0]).text.count("I am back") == 1
    fight.post(ana, "reclaim")
    assert "Your turn" in get(ana, "table", fight.ids[0]).text


def test_an_undone_move_of_the_autopilot_waits_for_the_dm(fight, tick, dm):
    fight.post(dm, "autopilot", on="")
    fight.end_turns(2)
    assert tick(2) == 1
    fight.post(dm, "rewind", step=fight.battle.version - 1)
    fight.tool(dm, "vitals", "Moblin", hearts=5)
    page = get(dm, "table", fight.ids[0]).text
    assert (tick(60), "data-mine" in page, "Let the autopilot go on" in page) == (0, True, True)
    held = fight.battle.version
    fight.post(dm, "autopilot", on="f1")
    assert fight.battle.version == held + 1


def test_the_autopilot_takes_the_next_turn_after_one_that_the_dm_played_instead(fight_with, script, dm):
    fight = fight_with("keese", "keese")
    fight.post(dm, "autopilot", on="")
    fight.end_turns(3)
    fight.post(dm, "rewind", step=3)
    assert fight.battle.autopilot_waits is None
    fight.end_turns(1)
    assert (fight.battle.waiting_for, fight.battle.autopilot_waits is None) == ("f2", False)


def test_a_turn_that_the_dm_went_back_to_stays_theirs_after_a_player_is_asked_in_it(fight_with, dm, ana):
    Character.objects.update(reroll_points=1)
    fight = fight_with("moblin")
    fight.post(dm, "autopilot", on="")
    fight.end_turns(3)
    fight.post(dm, "rewind", step=3)
    fight.use(dm, "Moblin", "Throw", "Tamsin", 5, 4)
    assert [user for user in (dm, ana) if Battle.objects.waiting_for(user)] == [ana]
    assert "Let the autopilot go on" not in get(dm, "table", fight.ids[0]).text
    fight.send(ana, "Answer", by="c1", choice="no")
    assert (fight.battle.waiting_for, fight.battle.autopilot_waits) == ("f1", None)
    assert "Let the autopilot go on" in get(dm, "table", fight.ids[0]).text
