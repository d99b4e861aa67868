"""How a prepared Skirmish encounter opens, when the DM chooses otherwise at the table."""

import pytest

from compendium.models import Entry
from games.skirmish.characters import building
from quests import party, postings, sessions
from tests.site.world import at_table, entry, get


@pytest.mark.parametrize(("chosen", "is_a_surprise"), [("", True), ("nobody", False)])
def test_a_surprise_round_for_nobody_overrides_a_prepared_one(dm, ana, chosen, is_a_surprise):
    quest = postings.post(dm, game="skirmish", title="Spoons", story="")
    party.join(quest, building.adopt(ana, Entry.objects.heroes("skirmish")[0].content))
    sessions.open_next(quest)
    ambush = prepare(quest, "encounter", part_0=entry("bandit", "skirmish").pk, surprise="foes")
    assert '<option value="nobody">Nobody</option>' in get(dm, "table", quest.table_id).text
    at_table(dm, "use_prepared", quest.pk, ambush.pk, surprise=chosen)
    assert ("Surprise round" in get(ana, "table", quest.table_id).text) == is_a_surprise
