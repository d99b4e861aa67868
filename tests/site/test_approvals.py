import pytest

from characters.models import Version
from tests.site.world import ability, fresh, get, hero_of, post, said, start_battle

ITEM = {"name": "Dawn Charm", "shape": "charm", "roll": "power", "against": "power", "reach": "melee", "armor": 1}


def submit(character, **change):
    return post(character.owner, "workshop", character.pk, **{**ITEM, **change})


def decide(dm, number, verdict="approved", reply=""):
    return post(dm, "review", Version.objects.get(number=number).pk, verdict=verdict, reply=reply)


def armor(character):
    return fresh(character).sheet.sum("armor").total


def test_an_item_does_nothing_until_it_is_approved(dm, tamsin, quest):
    submit(tamsin, attack_name="Daybreak")
    assert "Dawn Charm" in get(dm, "approvals").text
    assert armor(tamsin) == 2
    decide(dm, 1)
    assert armor(tamsin) == 3
    assert ability(start_battle(quest, "keese"), f"c{tamsin.pk}", "Daybreak")


def test_an_approval_is_of_one_version(dm, tamsin):
    submit(tamsin)
    submit(tamsin, armor=50)
    page = decide(dm, 1, reply="Lovely").text
    assert "newer version" in page
    assert "Lovely" in page
    assert armor(tamsin) == 2


def test_the_approved_version_stays_in_play_until_the_next_is(dm, tamsin):
    submit(tamsin)
    decide(dm, 1)
    submit(tamsin, armor=3)
    assert armor(tamsin) == 3
    decide(dm, 2)
    assert armor(tamsin) == 5
    assert tamsin.possessions.filter(entry__key="").count() == 1


def test_a_version_is_answered_once(dm, owner, tamsin):
    submit(tamsin)
    submit(tamsin)
    assert "Say what should change" in decide(dm, 1, "sent_back").text
    decide(dm, 1, "sent_back", "Too shiny")
    assert "Marin has already answered" in decide(owner, 1).text
    assert (Version.objects.count(), armor(tamsin)) == (1, 2)
    assert "Marin asked for changes to Dawn Charm" in get(tamsin.owner, "home").text


def test_a_new_version_that_no_longer_fits_goes_to_the_bag(dm, tamsin):
    submit(tamsin, shape="mask")
    decide(dm, 1)
    mask = tamsin.possessions.get(entry__key="")
    post(tamsin.owner, "change_gear", tamsin.pk, version=1, equip=mask.pk)
    assert armor(tamsin) == 3
    submit(tamsin, shape="two-handed")
    decide(dm, 2)
    assert (armor(tamsin), tamsin.possessions.filter(equipped=True).count()) == (2, 4)


def test_a_personal_item_is_never_sold_or_in_the_shop(dm, tamsin, dorrum):
    submit(tamsin, price=5000)
    decide(dm, 1)
    item = tamsin.possessions.get(entry__key="")
    assert "cannot be sold" in said(post(tamsin.owner, "change_gear", tamsin.pk, version=1, sell=item.pk))
    assert post(dorrum.owner, "buy", dorrum.pk, version=1, entry=item.entry_id).status_code == 404


def test_a_dm_approves_their_own_only_as_the_only_dm(owner, request):
    pim = hero_of(owner, "pim")
    submit(pim)
    decide(owner, 1)
    assert "their own character, as the site's only DM" in get(owner, "workshop", pim.pk).text
    request.getfixturevalue("dm")
    submit(pim, armor=9)
    assert "another DM must approve" in decide(owner, 2).text
    assert armor(pim) == 1


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"attack_name": "Bite", "damage": "2d6"}, "is not a damage line"),
        ({"dice": 3}, "Name the attack"),
        ({"armor": 0}, "so that it does something"),
        ({"armor": 100}, "less than or equal to 99"),
    ],
)
def test_a_bad_item_says_why(tamsin, change, reason):
    assert reason in submit(tamsin, **change).text
    assert not Version.objects.exists()
