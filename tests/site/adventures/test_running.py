import pytest

from tests.site.adventures.parties import Party, millers_cellar
from tests.site.world import bag, fresh, hearts, load_dice


@pytest.fixture
def cellar(dm, tamsin, dorrum):
    return Party(dm, millers_cellar(), tamsin, dorrum)


@pytest.fixture
def in_the_store(cellar):
    cellar.do("Ask Hob")
    cellar.do("South")
    cellar.end_battle()
    return cellar


@pytest.mark.parametrize("answers_itself", [False, True])
def test_the_millers_cellar_is_played_to_its_ending(dm, tamsin, dorrum, monkeypatch, answers_itself):
    cellar = Party(dm, millers_cellar(), tamsin, dorrum, answers_itself=answers_itself)
    assert "The great wheel towers" in cellar.log()
    assert cellar.tap("South") == "It takes a Small Key."
    cellar.do("Ask Hob")
    assert cellar.tokens == {"small-key": 1}
    cellar.do("South")
    assert (cellar.battle.title, cellar.tokens) == ("Wings in the rafters", {})
    cellar.end_battle()
    load_dice(monkeypatch, {"c": 10, "f": 1})
    cellar.do("Shift the millstone")
    cellar.roll()
    cellar.do("Look closer")
    cellar.do("West")
    purse = fresh(tamsin).rupees
    cellar.do("Open the tin")
    assert (fresh(tamsin).rupees - purse, str(cellar.quest.rooms.get(key="nook").loot.get())) == (30, "Red Potion")
    cellar.do("East: The Flour Store")
    cellar.do("East")
    assert cellar.tap("South") == "It will not open yet."
    cellar.do("Speak to the brass face")
    cellar.do("Answer", words="A RÍVER!")
    cellar.do("South")
    cellar.end_battle()
    cellar.do("The Mill Yard")
    cellar.do("Tell Hob")
    assert cellar.rooms == ["yard", "yard"]
    assert "The mill turns again." in cellar.page().by_id("stage").text
    assert "Bomb" in bag(dorrum)


def test_an_undo_gives_back_a_bomb_a_heart_and_the_rupees(in_the_store, tamsin, dorrum, cai, monkeypatch):
    def everything():
        heroes = [(fresh(each).rupees, hearts(each), bag(each)) for each in (tamsin, dorrum)]
        return heroes, in_the_store.rooms, in_the_store.quest.progress, in_the_store.quest.rooms.count()

    before = everything()
    load_dice(monkeypatch, {"c": 1})
    in_the_store.do("Shift the millstone")
    in_the_store.roll()
    assert hearts(tamsin) == before[0][0][1] - 1
    in_the_store.do("Look closer")
    assert in_the_store.tap("West") == "It takes a Bomb, and Tamsin has none to use."
    in_the_store.do("West", cai)
    in_the_store.do("Open the tin")
    assert "Bomb" not in bag(dorrum) and "Forty years" in in_the_store.log()
    for _ in range(5):
        assert in_the_store.undo() is None
    assert everything() == before and not in_the_store.quest.steps.exists()
    assert "Forty years" not in in_the_store.log()
