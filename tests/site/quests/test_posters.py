import pytest

from quests.models import Poster
from tests.site.world import fresh, get, hero_of, news, post, said


@pytest.fixture
def poster(dm, tamsin):
    for _ in range(2):
        post(dm, "post_poster", key="k", character=tamsin.pk, story="Broke every pot.", rupees=101)
    return Poster.objects.get()


def claim(poster, hunter):
    return post(hunter.owner, "claim_price", poster.pk, hunter=hunter.pk, account="With a net.")


def pay(poster, dm):
    return said(post(dm, "pay_price", poster.pk, hunt=[hunt.pk for hunt in poster.hunts.all()]))


def test_a_price_shows_on_the_sheet_until_it_is_lifted(poster, dm, ana, cai, tamsin):
    assert "on Tamsin's head" in get(cai, "sheet", tamsin.pk).text
    assert news(ana) == "There is a price of 101 Rupees on Tamsin's head."
    post(dm, "take_down", poster.pk)
    assert "on Tamsin's head" not in get(cai, "sheet", tamsin.pk).text
    assert "Broke every pot" not in get(None, "board").text


def test_confirmed_hunters_split_the_price_once(poster, dm, tamsin, dorrum, outsider):
    hunters = [dorrum, hero_of(outsider, "pim")]
    assert "Tick the claims" in pay(poster, dm)
    for hunter in (*hunters, dorrum):
        claim(poster, hunter)
    assert fresh(dorrum).rupees == dorrum.rupees
    pay(poster, dm)
    assert "already been paid" in pay(poster, dm)
    assert [fresh(hunter).rupees - hunter.rupees for hunter in hunters] == [51, 50]
    assert fresh(tamsin).wanted == []


def test_nobody_collects_on_their_own_character_or_confirms_their_own_claim(poster, dm, owner, ana):
    assert "their own character" in claim(poster, hero_of(ana, "pim")).text
    claim(poster, own := hero_of(dm, "pim"))
    assert "another DM must" in pay(poster, dm)
    assert "claims the price" in news(owner)
    pay(poster, owner)
    assert fresh(own).rupees == own.rupees + 101


def test_only_a_dm_or_its_hunter_dismisses_a_claim(poster, dm, ana, dorrum):
    claim(poster, dorrum)
    post(ana, "dismiss_claim", poster.pk, dismiss=poster.hunts.get().pk)
    post(dm, "dismiss_claim", poster.pk, dismiss=poster.hunts.get().pk)
    assert (poster.hunts.count(), "turned down" in news(dorrum.owner)) == (0, True)


def test_a_poster_names_exactly_one_quarry_and_keeps_what_was_typed(dm):
    page = post(dm, "post_poster", story="Who knows.", rupees=5).text
    assert ("Name an NPC or choose a character" in page, "Who knows." in page) == (True, True)


def test_a_dm_does_not_judge_the_hunt_for_their_own_character(dm, owner, dorrum):
    post(owner, "post_poster", character=hero_of(dm, "pim").pk, story="Pots.", rupees=5)
    claim(poster := Poster.objects.get(), dorrum)
    assert "another DM must" in said(post(dm, "dismiss_claim", poster.pk, dismiss=poster.hunts.get().pk))


def test_a_paid_poster_is_still_found_on_the_board(poster, dm, dorrum):
    claim(poster, dorrum)
    pay(poster, dm)
    shown = {
        show: "Broke every pot" in get(None, "board", show=show).text
        for show in ("", "wanted", "ended", "settled")
    }
    assert shown == {"": False, "wanted": False, "ended": True, "settled": True}
