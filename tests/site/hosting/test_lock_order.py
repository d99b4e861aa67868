"""Two writers deadlock if each holds a row that the other wants, so all take theirs in one order."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quests import posters
from tests.site.world import at_table, camp_tool, fresh, post
from tests.sites import needs_postgresql
from zurpg_site.people.leaving import delete_account

pytestmark = needs_postgresql  # SQLite has one lock
USER, TABLE, CHARACTER = "accounts_user", "tables_table", "characters_character"


@contextmanager
def locking():
    """Fills a dictionary with the first statement that locks rows of each of those three, in their order."""
    first = {}
    with CaptureQueriesContext(connection) as made:
        yield first
    for sql in (each["sql"] for each in made):
        table = re.search(r'(?:^UPDATE|FROM) "?(\w+)', sql)
        if re.search(r"^UPDATE| FOR (NO KEY )?UPDATE", sql) and table[1] in (USER, TABLE, CHARACTER):
            first.setdefault(table[1], sql)


def holds_both_in_order(sql):
    return bool(re.search(r"IN \((1, 2|2, 1)[,)].* ORDER BY (1|\S+\"id\") ASC FOR UPDATE", sql))


@pytest.mark.parametrize("what", ["start", "close", "rest", "loot", "finish"])
def test_a_table_is_held_first_and_then_all_its_heroes_at_once(what, quest, dm, fight_with):
    if what == "close":
        (fight := fight_with("moblin")).tool(dm, "vitals", "Moblin", hearts=0)
    ways = {
        "start": lambda: fight_with("moblin"),
        "close": lambda: fight.post(dm, "close_battle"),
        "rest": lambda: at_table(dm, "call_rest", quest.pk),
        "loot": lambda: camp_tool(quest, "loot", called="A pot", rupees=10),
        "finish": lambda: post(dm, "end_quest", quest.pk),
    }
    with locking() as first:
        ways[what]()
    assert [each for each in first if each != USER] == [TABLE, CHARACTER]
    assert holds_both_in_order(first[CHARACTER])


def test_a_gift_and_a_price_hold_everyone_at_once(quest, dm, tamsin, dorrum):
    poster = posters.post(dm, name="Mags", story="", rupees=100)
    for hunter in (dorrum, tamsin):
        posters.claim(poster, hunter, "A net.")
    with locking() as gift:
        post(dorrum.owner, "give", dorrum.pk, to=tamsin.pk, rupees=5, version=fresh(dorrum).version)
    with locking() as price:
        posters.confirm(poster, dm, list(poster.hunts.values_list("pk", flat=True)))
    assert holds_both_in_order(gift[CHARACTER]) and holds_both_in_order(price[CHARACTER])


def test_an_account_goes_from_its_user_to_its_tables_to_its_characters(quest, ana):
    with locking() as first:
        delete_account(ana, with_words=True)
    assert list(first) == [USER, TABLE, CHARACTER]
