"""The log, the rewind list, the replay and the transcript tell each step as it was."""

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
