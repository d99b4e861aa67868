"""The log, the rewind list, the replay and the transcript tell each step as it was."""

import re

import pytest

from quests import party, postings, sessions
from tests.site.fights import Fight
from tests.site.world import client_of, entry, get, log_text, post


@pytest.fixture
def skirmish(dm, ana, script):
    post(ana, "adopt_hero", hero=entry("hero-bram", "skirmish").pk)
    quest = postings.post(dm, game="skirmish", title="Spoons", story="")
    party.join(quest, ana.characters.get())
    sessions.open_next(quest)
    return Fight(type(quest).objects.get(pk=quest.pk), script, "bandit")


def replayed(user, battle):
    steps = range(1, battle.version + 1)
    return " ".join(client_of(user).get(battle.get_absolute_url(), {"step": step}).text for step in steps)


def test_fighters_whose_joining_was_undone_are_still_named_in_the_log(skirmish, dm, ana):
    skirmish.tool(dm, "add", enemy=entry("toll-ogre", "skirmish").pk, count=1, called="Latecomer")
    skirmish.post(dm, "rewind", step=1)
    assert "Latecomer joins the encounter" in get(dm, "rewind", *skirmish.ids).text
    skirmish.close()
    assert "Latecomer joins the encounter" in get(ana, "table", skirmish.ids[0]).text
    assert "Latecomer joins the encounter" in get(ana, "transcript", skirmish.quest.pk, 1).text


def test_a_fighter_who_may_not_end_their_turn_yet_is_told_why(skirmish, dm, ana):
    skirmish.send(dm, "PutAt", fighter="f1", to=[9, 2])
    lured = {"name": "Lured", "turns": 2, "forces": "approach"}
    assert skirmish.send(dm, "AddStatus", fighter="c1", status=lured, giver="f1").status_code == 204
    for user in (dm, ana):
        page = get(user, "table", skirmish.ids[0]).text
        assert "disabled" in page.split('id="end-turn"')[1].split(">")[0]
        assert 'class="why-not"' in page


def test_unveiling_shows_nothing_of_the_steps_that_were_veiled(fight_with, dm, ana, quest):
    fight = fight_with("moblin", veiled=True)
    fight.use(ana, "Tamsin", "Slash", "Moblin", 9, 5)
    before = log_text(ana, quest)
    fight.send(dm, "SetVeil", fighter="f1", veiled=False)
    assert log_text(ana, quest).startswith(before)
    fight.close()
    for page in (get(ana, "transcript", quest.pk, 1).text, replayed(ana, fight.battle)):
        assert ("Slash hits Moblin" in page, "9 vs 5" in page, "Hearts left" in page) == (True, False, False)
    assert "9 vs 5" in replayed(dm, fight.battle)


def test_the_rewind_list_comes_in_pages_and_has_no_blank_row(fight, dm):
    fight.end_turns(34)
    fight.send(dm, "AddStatus", fighter="c1", status="shield")

    def rows(**query):
        page = get(dm, "rewind", *fight.ids, **query).text
        return dict(re.findall(r"<b>(\d+)\.</b> (.*?)</span>", page)), re.findall(r"upto=(\d+)", page)

    latest, links = rows()
    assert (list(latest), links) == ([str(n) for n in range(36, 6, -1)], ["6"])
    earlier, links = rows(upto=6)
    assert (list(earlier), links) == (list("654321"), ["36"])


def test_a_step_of_quiet_passages_still_has_words_in_the_rewind_list(fight, dm, ana):
    fight.battle.table.seats.update(answers={"counter": "ask"})
    fight.use(ana, "Tamsin", "Slash", "Moblin", 2, 5)
    fight.send(dm, "Answer", by="f1", choice="no")
    assert "<b>3.</b> Moblin does not counter." in get(dm, "rewind", *fight.ids).text


def test_the_dm_can_resume_a_turn_that_they_delayed_for_a_player(skirmish, dm):
    skirmish.send(dm, "Delay", by="c1", trigger="The door opens")
    assert "It has happened: act now" in get(dm, "table", skirmish.ids[0]).text
