"""Selling, dropping and taking back things, and deleting a character."""

import pytest
from django.core.files.storage import default_storage

from accounts.models import Notice
from characters import belongings
from characters.models import Character, Claim
from compendium.models import Entry
from games.skirmish.characters import building as skirmish
from games.zurpg.characters import shop
from games.zurpg.compendium import shelves
from quests import party, posters
from rules.zurpg.content import entries
from tests.site.imports import block, bring, granted, publish
from tests.site.world import bag, entry, fresh, get, news, picture, post, said


def change(character, route="change_gear", user=None, **data):
    return post(user or character.owner, route, character.pk, version=fresh(character).version, **data)


def given(character, thing, dm, **how):
    belongings.receive(character, thing, by=dm, why="Got", **how)
    return character.possessions.latest("id")


def last_line(character):
    return character.ledger.values_list("amount", "why").first()


@pytest.fixture
def pebble(dm):
    return publish(dm, entries.Entry("Pebble", "misc", bonuses={"armor": 1}))


@pytest.fixture
def skirmisher(ana):
    return skirmish.adopt(ana, Entry.objects.heroes("skirmish")[0].content)


def test_before_the_first_quest_each_copy_sells_for_its_own_sum(tamsin, dm):
    bought = shop.buy(tamsin, entry("bomb"), version=tamsin.version)
    gift = given(tamsin, entry("bomb"), dm)
    stacks = [
        each for each in get(tamsin.owner, "sheet", tamsin.pk).context["bag"] if str(each.possession) == "Bomb"
    ]
    assert [(each.copies, each.sell_value) for each in stacks] == [(1, 50), (1, 25)]
    for copy, value in ((gift, 25), (bought, 50)):
        change(tamsin, sell=copy.pk)
        assert last_line(tamsin) == (value, "Sold Bomb")


def test_a_sale_for_nothing_leaves_a_line(tamsin, dm):
    change(tamsin, sell=given(tamsin, publish(dm, entries.Entry("Twig", "misc", price=1)), dm).pk)
    assert last_line(tamsin) == (0, "Sold Twig")


def test_a_thing_with_no_price_is_dropped_after_a_question(tamsin, pebble, dm):
    held = given(tamsin, pebble, dm)
    assert 'data-confirm="Drop Pebble for good?' in get(tamsin.owner, "sheet", tamsin.pk).text
    change(tamsin, drop=held.pk)
    assert ("Pebble" in bag(tamsin), last_line(tamsin)) == (False, (0, "Dropped Pebble"))


def test_what_is_issued_priced_stolen_or_of_the_build_is_not_dropped(tamsin, pebble, dm):
    stolen = given(tamsin, pebble, dm)
    tamsin.possessions.filter(pk=stolen.pk).update(stolen_by="Mags")
    kept = {
        "only lent": given(tamsin, pebble, dm, issued=True),
        "sell it instead": given(tamsin, entry("bomb"), dm),
        "Mags stole": stolen,
        "part of the build": given(tamsin, shelves.passives()[0], dm),
    }
    before = bag(tamsin)
    for reason, thing in kept.items():
        assert reason in said(change(tamsin, drop=thing.pk))
    assert bag(tamsin) == before


def test_a_skirmish_item_is_dropped_and_a_trait_is_not(skirmisher, dm):
    item = given(skirmisher, Entry.objects.items("skirmish", dm)[0], dm)
    change(skirmisher, drop=item.pk)
    assert not skirmisher.possessions.filter(pk=item.pk).exists()
    assert "part of the build" in said(change(skirmisher, drop=fresh(skirmisher).held("trait")[0].pk))


def test_a_dm_takes_a_thing_back_and_the_player_hears_of_it(tamsin, pebble, dm):
    held = given(tamsin, pebble, dm)
    change(tamsin, "take_away", dm, thing=held.pk)
    assert ("Pebble" in bag(tamsin), last_line(tamsin)) == (False, (0, "Pebble was taken back"))
    assert "Marin took Pebble back from Tamsin" in news(tamsin.owner)
    assert "no longer on the sheet" in change(tamsin, "take_away", dm, thing=held.pk).text


def test_a_dm_is_not_offered_a_skirmishers_weaknesses_to_take(skirmisher, dm):
    form = get(dm, "sheet", skirmisher.pk).context["take_back_form"]
    assert {each.entry.kind for each in form.things.values()} <= {"item"}


def test_a_mistaken_import_is_deleted_with_all_that_was_its_own(ana, dm, django_capture_on_commit_callbacks):
    before = Entry.objects.count()
    waiting = bring(ana, block() + "[box=Odd]Armor: +1[/box]")
    boxes = "[box=(4) Tough]Armor: +1[/box][box=Bomb][/box]Personal Item\n[box=Fang]Power: +1[/box]"
    answered = granted(dm, bring(ana, block() + boxes, name="Bo"))
    change(answered, "change_portrait", picture=picture())
    portrait = fresh(answered).portrait
    with django_capture_on_commit_callbacks(execute=True):
        for each in (waiting, answered):
            assert "is deleted" in said(change(each, "delete_character"))
    assert [model.objects.count() for model in (Character, Claim, Notice, Entry)] == [0, 0, 0, before]
    assert not default_storage.exists(portrait)


def test_a_skirmisher_who_has_joined_nothing_is_deleted(skirmisher):
    change(skirmisher, "delete_character")
    assert not Character.objects.exists()


def test_a_character_who_has_set_out_is_not_deleted(quest, tamsin):
    assert "Delete Tamsin" not in get(tamsin.owner, "sheet", tamsin.pk).text
    assert "Retire them instead" in said(change(tamsin, "delete_character"))


def test_a_character_in_a_party_or_on_a_poster_is_not_deleted(posted, tamsin, dorrum, dm):
    party.join(posted, tamsin)
    posters.post(dm, name="Dorrum", story="Mud.", rupees=10, character=dorrum)
    assert "Leave it first" in said(change(tamsin, "delete_character"))
    assert "A wanted poster names Dorrum" in said(change(dorrum, "delete_character"))
    assert Character.objects.count() == 2
