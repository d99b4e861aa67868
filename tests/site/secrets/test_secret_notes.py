"""What an entry tells the DM does not reach a player who comes to hold it, or to bear its effect."""

import re

import msgspec
import pytest

from characters import belongings
from rules.zurpg.content import entries
from tests.site.imports import bring, granted, publish
from tests.site.quests.test_camp import using
from tests.site.secrets.test_dms_secrets import CURSE, RING, download
from tests.site.world import at_table, bag, get, refusal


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
    assert "cursed" not in download(ana)


def test_a_note_that_a_player_brought_along_is_still_theirs_to_export(looted, tamsin, cai, dm):
    copy = granted(dm, bring(cai, get(dm, "download", tamsin.pk, "json").text))
    assert "cursed" in get(cai, "download", copy.pk, "json").text


def test_an_effect_that_lingers_brings_no_note_into_the_download(quest, tamsin, ana, dm):
    sip = {"name": "Sip", "targets": "self", "effects": [{"do": "give", "status": "warm"}]}
    tea = {
        "name": "Tea",
        "kind": "consumable",
        "actions": [sip],
        "statuses": {"warm": {"name": "Warm", "triggers": [CURSE]}},
    }
    belongings.receive(tamsin, publish(dm, msgspec.convert(tea, entries.Entry)), by=dm, why="Got Tea")
    assert refusal(at_table(ana, "use_something", quest.pk, using=using(quest, tamsin, "Sip", "Use it"))) is None
    assert ("lingering" in download(ana), "cursed" in download(ana)) == (True, False)
