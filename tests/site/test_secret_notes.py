"""What an entry tells the DM does not reach a player who comes to hold it, or to bear its effect."""

import re

import pytest

from rules.zurpg import entries
from tests.site.imports import bring, granted, publish
from tests.site.test_dms_secrets import RING
from tests.site.world import bag, get


@pytest.fixture
def looted(quest, fight_with, dm, tamsin):
    boss = publish(dm, entries.Enemy("Wraith", {"hearts": 9}, abilities=(RING,), drops=("Ring",)))
    type(boss).objects.filter(pk=boss.pk).update(key="wraith")
    fight = fight_with("wraith")
    fight.tool(dm, "vitals", "Wraith", hearts=0)
    page = get(dm, "table", quest.table_id).text
    fight.post(dm, "close_battle", **{re.search(r'name="(drop_\w+)"', page)[1]: f"c{tamsin.pk}"})
    assert "Ring" in bag(tamsin)


def test_an_item_won_from_a_foe_keeps_its_note_for_the_dm(looted, tamsin, ana, dm):
    assert ["cursed" in get(user, "download", tamsin.pk, "json").text for user in (dm, ana)] == [True, False]


def test_a_note_that_a_player_brought_along_is_still_theirs_to_export(looted, tamsin, cai, dm):
    copy = granted(dm, bring(cai, get(dm, "download", tamsin.pk, "json").text))
    assert "cursed" in get(cai, "download", copy.pk, "json").text
