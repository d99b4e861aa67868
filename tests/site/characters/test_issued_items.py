from tests.site.fights import Fight
from tests.site.world import ability, entry, fresh


def test_an_issued_potion_is_drunk_before_ones_own(quest, tamsin, script):
    tamsin.possessions.filter(entry=entry("red-potion")).delete()
    for issued in (False, False, True):
        tamsin.possessions.create(entry=entry("red-potion"), issued=issued)
    fight, me = Fight(quest, script, "keese"), f"c{tamsin.pk}"
    fight.tool(quest.dm, "vitals", "Tamsin", hearts=1)
    fight.send(tamsin.owner, "UseAbility", by=me, ability=ability(fight.battle, me, "Red Potion"), at=[me])
    fight.tool(quest.dm, "end")
    fight.close()
    assert [each.issued for each in fresh(tamsin).possessions.filter(entry=entry("red-potion"))] == [False, False]
