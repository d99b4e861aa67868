"""An adventure's shops, at the table."""

import pytest
from django.urls import reverse

from characters.models import Character
from compendium.models import Entry
from tests.release.pages import parse
from tests.rules.adventures.dungeons import adventure, door, thing
from tests.site.adventures.parties import Party
from tests.site.world import at_table, entry, fresh, get, refusal

CLOSED = "Only a hero who is on their feet at that shop can buy there."


@pytest.fixture
def market(dm, tamsin):
    stalls = [thing("Stall", shop=["bomb", "red-potion"]), thing("Emporium", shop=True)]
    Character.objects.update(rupees=entry("bomb").price + 1)
    return Party(dm, adventure({"market": stalls, "road": []}, [door("market", "road")]), tamsin)


def buy(market, key, price=None):
    ware = entry(key)
    sent = {"entry": ware.pk, f"price_{ware.pk}": price or str(ware.price)}
    return refusal(at_table(market.leader, "table_shop", market.pk, market.id_of("Stall"), **sent))


def shelf(market):
    return parse(get(market.leader, "table_shop", market.pk, market.id_of("Stall")).content.decode())


def bombs(hero):
    return hero.possessions.filter(entry=entry("bomb")).count()


@pytest.mark.once
def test_a_shop_is_open_once_its_thing_is_done_and_only_in_its_room(market):
    assert buy(market, "bomb") == CLOSED
    assert "Bomb" not in shelf(market).text
    market.do("Stall")
    assert "Buy something" in market.page().by_id("deeds").text
    assert "Buy Bomb" in shelf(market).text
    market.overrule("walk", "road")
    assert "Buy something" not in market.page().by_id("deeds").text
    assert buy(market, "bomb") == CLOSED


def test_a_purchase_is_paid_for_told_and_can_be_undone(market, tamsin):
    market.do("Stall")
    before, price = bombs(tamsin), entry("bomb").price
    assert buy(market, "bomb") is None
    assert (bombs(tamsin), fresh(tamsin).rupees) == (before + 1, 1)
    assert f"Tamsin buys Bomb for {price} Rupees." in market.log()
    assert buy(market, "bomb") == f"Bomb costs {price} Rupees, and Tamsin has 1."
    assert market.undo() is None
    assert (bombs(tamsin), fresh(tamsin).rupees) == (before, price + 1)


def test_only_its_own_wares_are_sold_and_only_at_the_price_that_was_seen(market):
    market.do("Stall")
    assert buy(market, "green-potion") == "That is not sold here."
    assert "Bomb now costs" in buy(market, "bomb", price="1")


def test_a_ware_with_no_price_is_shown_and_not_sold(market):
    data = {name: value for name, value in entry("bomb").data.items() if name != "price"}
    Entry.objects.filter(pk=entry("bomb").pk).update(price=None, data=data)
    market.do("Stall")
    assert "Bomb is not for sale." in shelf(market).text
    assert "Buy Bomb" not in shelf(market).text
    assert buy(market, "bomb") == "Bomb is not for sale."


def test_a_whole_shop_leads_to_the_games_own(market, tamsin):
    market.do("Emporium")
    response = get(market.leader, "table_shop", market.pk, market.id_of("Emporium"))
    assert response["Location"] == reverse("shop", args=[tamsin.pk])
