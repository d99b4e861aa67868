"""A ready-made hero brings nothing that a DM has retired."""

from characters.models import Character
from compendium.models import Entry
from games.zurpg.characters.sheets import build_of
from tests.site.tabs import Tab
from tests.site.world import bag, entry, fresh, post, said


def retire(game, *names):
    assert Entry.objects.filter(game=game, name__in=names).update(retired=True) == len(names)


def test_a_hero_comes_without_a_retired_race_or_item_and_says_so(ana):
    retire("zurpg", "Hylian", "Red Potion")
    told = said(post(ana, "adopt_hero", hero=entry("hero-tamsin").pk))
    hero = ana.characters.get()
    assert (hero.race, "Red Potion" in bag(hero), "Oak Shield" in bag(hero)) == (None, False, True)
    assert "Tamsin comes without Hylian and Red Potion, which a DM has retired." in told


def test_a_skirmisher_comes_without_a_retired_trait_or_item_and_says_so(ana):
    ready_made = entry("hero-bram", "skirmish")
    gone = [ready_made.content.traits[0].trait.name, ready_made.content.items[0].name]
    retire("skirmish", *gone)
    told = said(post(ana, "adopt_hero", hero=ready_made.pk))
    assert not set(gone) & set(bag(ana.characters.get()))
    assert f"comes without {gone[0]} and {gone[1]}" in told


def test_a_hero_with_nothing_retired_is_ready(ana):
    assert "geared up and ready" in said(post(ana, "adopt_hero", hero=entry("hero-tamsin").pk))


def test_a_hero_with_no_race_still_spends_points_on_a_quest(quest, tamsin):
    Character.objects.filter(pk=tamsin.pk).update(race=None, stat_points=1)
    power = build_of(tamsin).stats["power"] + 1
    Tab(tamsin.owner, "edit_character", tamsin.pk).press("Save", power=power)
    assert (build_of(fresh(tamsin)).stats["power"], fresh(tamsin).race) == (power, None)
