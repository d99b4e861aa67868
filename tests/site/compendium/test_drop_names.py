from compendium import authoring
from compendium.models import Entry as Stored
from rules.zurpg.content.entries import Enemy
from tests.site.world import get


def test_a_drop_is_the_compendiums_item_however_its_name_is_typed(dm, quest, fight_with):
    authoring.write(dm, Enemy("Ogre", {"hearts": 30}, drops=("travelers sword",)))
    Stored.objects.filter(name="Ogre").update(key="ogre")
    fight = fight_with("ogre")
    fight.tool(dm, "vitals", "Ogre", hearts=0)
    fight.close()
    assert Stored.objects.filter(folded_name="travelers sword").count() == 1
    assert "Sword to Tamsin" in get(dm, "table", quest.table_id).text
