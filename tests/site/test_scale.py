"""What must not grow with the site, and what the quick way of drawing a move must not change."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec import json

from accounts.models import User, notify
from benchmarks.live.world import lengthen
from characters import approvals, authoring
from combat.panels import BattlePanels
from quests import party, posters, postings, sessions
from rules.zurpg.entries import Entry
from tables import log
from tables.delivery import Courier, Listener
from tests.site.test_sessions import plan
from tests.site.world import at_table, client_of, hero_of


def queries(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return len(made)


def test_the_board_the_compendium_and_home_keep_their_query_counts_at_ten_times_the_data(dm, ana):
    def grow(numbers):
        for n in numbers:
            hero, other = hero_of(ana, "pim"), hero_of(User.objects.create_user(f"player {n}"), "tamsin")
            type(hero).objects.filter(pk=hero.pk).update(name=f"Pim {n}")
            running, planned = (postings.post(dm, title=f"Job {n}", story="Help.") for k in "ab")
            for quest in (running, planned):
                party.join(quest, hero)
            sessions.open_next(running)
            party.join(running, other)
            plan(planned)
            posters.claim(posters.post(dm, character=other, name="", story="Mud.", rupees=9), hero, "A net.")
            authoring.set_standing(authoring.write(dm, Entry(f"Hat {n}", "mask")), published=True, retired=False)
            approvals.submit(approvals.slots_of(hero)[0], Entry("Ring", "mask", bonuses={"armor": 1}))
            notify([ana, dm], "News", "/")

    def counts():
        paths = [reverse("board"), reverse("compendium"), reverse("compendium") + "?kind=mask", reverse("home")]
        return [queries(client_of(user), path) for user in (None, ana, dm) for path in paths]

    grow(range(1))
    few = counts()
    grow(range(1, 10))
    assert counts() == few


def test_a_long_log_opens_on_its_last_hundred_lines(quest, ana):
    pages = []
    for length in (200, 5000):
        lengthen(quest.table_id, length)
        path = quest.table.get_absolute_url()
        pages.append((queries(client_of(ana), path), client_of(ana).get(path).text.count('<li id="line-')))
    assert pages[0] == pages[1] == (pages[0][0], 100)


@pytest.mark.parametrize("veiled", [False, True])
def test_a_move_is_pushed_with_one_query_and_just_as_it_would_be_read_afresh(
    fight_with, dm, ana, cai, veiled, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(BattlePanels.__init__, "__defaults__", (True,))  # no odds under "More", either way
    fight, woken = fight_with("moblin", "darknut", veiled=veiled), []
    monkeypatch.setattr(log.hub, "wake", lambda _, move: woken.append(move))
    table, courier = fight.quest.table_id, Courier(fight.quest.table_id)
    listeners = [Listener(table, u.pk, client_of(u).session.session_key, u.password, 0) for u in (dm, ana, cai)]

    def pushed(courier, move):
        with CaptureQueriesContext(connection) as made:
            updates = courier.updates_for(listeners, move)
            for update, rest in zip(updates, courier.following(listeners), strict=True):
                if update.panels and rest:
                    assert "actions" not in update.panels
                    update.panels |= rest.panels
        sent = json.encode(updates, enc_hook=str.__str__, order="sorted").decode()
        return re.sub(r"data-seconds=..[\d.]+", "", sent), len(made), updates

    def after(act):
        with django_capture_on_commit_callbacks(execute=True):
            act()
        quick, count, updates = pushed(courier, woken[-1] if woken else None)
        assert quick == pushed(Courier(table), None)[0]
        for listener, update in zip(listeners, updates, strict=True):
            listener.after, listener.panels = update.upto, 1
        return count

    after(lambda: None)
    assert after(lambda: fight.use(ana, "Tamsin", "Slash", "Moblin", 9, 2)) == 1
    after(lambda: at_table(cai, "say", table, text="Well struck"))
    after(fight.end_turns)
    assert after(fight.end_turns) == 1
    after(lambda: fight.tool(dm, "player", "Tamsin", to=cai.pk))
    after(lambda: fight.send(dm, "SetVeil", fighter="f1", veiled=not veiled))
    after(lambda: (fight.post(dm, "pause", paused="yes"), fight.end_turns()))
    after(fight.end_turns)
    after(lambda: fight.post(dm, "rewind", step=2))
    after(lambda: fight.send(dm, "EndBattle", winner="party"))


def test_the_push_after_an_absent_players_first_move_no_longer_counts_them_as_absent(
    fight, dm, ana, monkeypatch, django_capture_on_commit_callbacks
):
    for switch in ("on", "off"):
        fight.post(dm, "autopilot", **{switch: "c1"})
    table, woken = fight.quest.table_id, [None]
    monkeypatch.setattr(log.hub, "wake", lambda _, move: woken.append(move))
    courier, listener = (
        Courier(table),
        Listener(table, ana.pk, client_of(ana).session.session_key, ana.password, 0),
    )

    def is_told_so():
        (update,) = courier.updates_for([listener], woken[-1])
        listener.after, listener.panels = update.upto, 1
        return "You are counted as absent" in update.panels["actions"]

    assert is_told_so()
    with django_capture_on_commit_callbacks(execute=True):
        fight.use(ana, "Tamsin", "Slash", "Moblin", 9, 2)
    assert not is_told_so()
