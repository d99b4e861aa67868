"""What a hero got unseen is on no page or export that another player reads."""

import pytest

from characters import belongings
from rules.zurpg import entries
from tests.site.imports import publish
from tests.site.world import fresh, get, post


@pytest.fixture
def loot(quest, tamsin, dm):
    idol = entries.Entry("Jade Idol", "mask", price=80)
    belongings.receive(tamsin, publish(dm, idol), by=dm, why="Got Jade Idol", secret=True)
    return tamsin.possessions.latest("id")


def shown_to(user, hero):
    pages = [("sheet",), ("ledger",), ("export",), ("download", "json"), ("download", "txt")]
    return ["Jade Idol" in get(user, route, hero.pk, *more).text for route, *more in pages]


def change(hero, route="change_gear", **data):
    assert post(hero.owner, route, hero.pk, version=fresh(hero).version, **data).status_code == 302


def test_only_its_player_and_a_dm_see_it(loot, tamsin, ana, cai, dm):
    assert [shown_to(user, tamsin) for user in (ana, dm, cai)] == [[True] * 5, [True] * 5, [False] * 5]


def test_selling_it_tells_nobody(loot, tamsin, cai):
    change(tamsin, sell=loot.pk)
    assert (tamsin.ledger.first().why, any(shown_to(cai, tamsin))) == ("Sold Jade Idol", False)


def test_wearing_it_shows_it_but_not_how_it_was_got(loot, tamsin, cai):
    change(tamsin, equip=loot.pk)
    assert shown_to(cai, tamsin) == [True, False, True, True, True]


def test_giving_it_shows_it(loot, tamsin, dorrum, outsider):
    change(tamsin, "give", to=dorrum.pk, item=loot.pk)
    assert all(shown_to(outsider, dorrum))
