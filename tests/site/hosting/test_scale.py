"""What must not grow with the site, and what a push may not leave out."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.notices.sending import notify
from benchmarks.live.world import lengthen
from compendium import authoring
from games.zurpg.characters import designs
from quests import party, posters, postings, sessions
from rules.zurpg.content.entries import Entry
from tables.models import Table
from tables.realtime.delivery import Reader, updates_for
from tests.site.quests.test_sessions import plan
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
            designs.submit(designs.slots_of(hero)[0], Entry("Ring", "mask", bonuses={"armor": 1}))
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
def test_pushes_leave_a_page_just_as_it_would_be_read_afresh(fight_with, dm, ana, cai, veiled, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    fight = fight_with("moblin", "darknut", veiled=veiled)
    table, pages = fight.quest.table_id, [{}, {}, {}]

    def opened():
        return [Reader(table, u.pk, client_of(u).session.session_key, u.password, 0) for u in (dm, ana, cai)]

    def after(act):
        act()
        updates = updates_for(table, listeners)
        for listener, page, update in zip(listeners, pages, updates, strict=True):
            page |= update.panels
            listener.after, listener.panels = update.upto, dict.fromkeys(page, 0)
        assert pages == [update.panels for update in updates_for(table, opened())]
        return set(updates[0].panels)

    listeners, of_a_step = opened(), {"stage", "actions", "battle_tools"}
    assert after(lambda: None) == of_a_step | {"heading", "people", "tools", "voices"}
    assert after(lambda: fight.use(ana, "Tamsin", "Slash", "Moblin", 9, 2)) == of_a_step
    assert after(lambda: at_table(cai, "say", table, text="Well struck")) == set()
    after(fight.end_turns)
    after(lambda: fight.tool(dm, "player", "Tamsin", to=cai.pk))
    after(lambda: fight.send(dm, "SetVeil", fighter="f1", veiled=not veiled))
    after(lambda: (fight.post(dm, "pause", paused="yes"), fight.end_turns()))
    after(fight.end_turns)
    after(lambda: fight.post(dm, "rewind", step=2))
    after(lambda: fight.send(dm, "EndBattle", winner="party"))
    after(fight.close)


def test_a_move_is_pushed_to_many_pages_with_as_many_queries_as_to_one(fight, dm, ana, cai):
    table = fight.quest.table_id
    before = Table.objects.get(pk=table).last_number
    fight.end_turns()
    counts = []
    for users in ([dm], [dm, ana, cai] * 3):
        listeners = [
            Reader(table, u.pk, client_of(u).session.session_key, u.password, before, {"stage": 0}) for u in users
        ]
        with CaptureQueriesContext(connection) as made:
            assert all(update.lines for update in updates_for(table, listeners))
        counts.append(len(made))
    assert counts[0] == counts[1] <= 7


def test_the_push_after_an_absent_players_first_move_no_longer_counts_them_as_absent(fight, dm, ana):
    for switch in ("on", "off"):
        fight.post(dm, "autopilot", **{switch: "c1"})
    listener = Reader(fight.quest.table_id, ana.pk, client_of(ana).session.session_key, ana.password, 0)

    def is_told_so():
        (update,) = updates_for(fight.quest.table_id, [listener])
        listener.after, listener.panels = update.upto, {"actions": 0}
        return "You are counted as absent" in update.panels["actions"]

    assert is_told_so()
    fight.use(ana, "Tamsin", "Slash", "Moblin", 9, 2)
    assert not is_told_so()
