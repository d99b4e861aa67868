import pytest

from tests.site.world import fresh, news, post


@pytest.fixture
def robbed(fight_with, dm, ana, tamsin):
    """A thief has taken Tamsin's sword, and she has left."""
    fight = fight_with("takkuri")
    state, sword = fight.battle.state, tamsin.possessions.get(entry__key="travelers-sword")
    state["fighters"]["c1"]["equipped"].remove(ref := f"c1/{sword.pk}")
    state["fighters"]["f1"]["loot"] = [ref]
    fight.battle.save()
    post(ana, "leave_quest", fight.quest.pk, character=tamsin.pk)
    return fight


def thieves(hero):
    return [each.stolen_by for each in fresh(hero).possessions.all() if each.stolen_by]


def test_defeating_a_thief_returns_the_item_to_a_hero_who_has_left(robbed, dm, ana, tamsin):
    assert thieves(tamsin) == ["Takkuri"]
    robbed.tool(dm, "vitals", "Takkuri", hearts=0)
    robbed.close()
    assert (thieves(tamsin), "is back in Tamsin's bag" in news(ana)) == ([], True)


def test_leaving_does_not_get_an_item_back_from_a_thief_who_escapes(robbed, tamsin):
    robbed.close()
    assert thieves(tamsin) == ["Takkuri"]
