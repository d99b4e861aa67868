"""How a Skirmish adventure's battle opens, when the DM chooses otherwise at the table."""

import pytest

from compendium.models import Entry
from games.skirmish.characters import building
from quests import party, postings, sessions
from tests.site.world import add_thing, at_table, get


@pytest.mark.parametrize(("chosen", "is_a_surprise"), [("", True), ("nobody", False)])
def test_a_surprise_round_for_nobody_overrides_a_written_one(dm, ana, chosen, is_a_surprise):
    quest = postings.post(dm, game="skirmish", title="Spoons", story="")
    party.join(quest, building.adopt(ana, Entry.objects.heroes("skirmish")[0].content))
    sessions.open_next(quest)
    ambush = add_thing(quest, dm_only=True, battle={"foes": {"bandit": 1}, "surprise": "foes"})
    assert '<option value="nobody">Nobody</option>' in get(dm, "open_battle", quest.pk, ambush.id).text
    at_table(dm, "open_battle", quest.pk, ambush.id, surprise=chosen)
    assert ("Surprise round" in get(ana, "table", quest.table_id).text) == is_a_surprise
