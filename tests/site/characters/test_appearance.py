"""A hero's figure and colours: picked, kept, shown and carried in a file."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape

from characters import portraits, roster
from characters.appearance import FIGURE_GROUPS, known_colours
from compendium.models import Entry
from games.zurpg.imports import exporting
from rules.looks import Look
from tests.site.imports import bring, send
from tests.site.world import client_of, entry, fresh, get, hero_of, picture, post
from ui.art.catalogue import drawings
from ui.art.costumes import colours_of
from ui.art.tags import look_url

STATS = {"power": 1, "courage": 1, "wisdom": 1, "hearts": 5, "magic": 0}


def dress(hero, **picked):
    return post(hero.owner, "change_appearance", hero.pk, **{"version": fresh(hero).version, **picked})


def shows(response, look):
    return f'src="{escape(look_url(look))}"' in response.text


def skirmisher(user):
    return roster.adopt(user, entry("hero-bram", "skirmish"))


def test_the_builder_previews_and_saves_the_race_in_its_colours(ana):
    data = {"name": "Bo", "race": entry("goron").pk, "clothes": "teal", "hair": "", **STATS}
    assert shows(get(ana, "create_character"), Look("zora"))
    assert shows(post(ana, "create_character", preview="1", **data), Look("goron", clothes="teal"))
    assert not ana.characters.exists()
    post(ana, "create_character", **data)
    assert ana.characters.get().look == Look("goron", clothes="teal")


def test_a_change_of_race_changes_the_figure_and_keeps_the_colours(tamsin):
    form = get(tamsin.owner, "edit_character", tamsin.pk).context["form"]
    drawn = {field.name: field.value() for field in form if field.value() is not None}
    post(tamsin.owner, "edit_character", tamsin.pk, **{**drawn, "race": entry("zora").pk})
    assert fresh(tamsin).look == Look("zora", "blue", "ginger", "brown", "sword", has_shield=True)


def test_a_hero_with_a_race_cannot_pick_another_figure(tamsin):
    dress(tamsin, figure="guard", hair="pink")
    assert fresh(tamsin).own_look == Look("hylian", hair="pink")


def test_a_skirmish_hero_picks_a_figure_in_the_builder(ana):
    address = reverse("create_character", query={"game": "skirmish"})
    data = {"name": "Bo", "figure": "elder", "skin": "green"}
    assert shows(client_of(ana).post(address, {**data, "preview": "1"}), Look("elder", skin="green"))
    client_of(ana).post(address, data)
    assert ana.characters.get().look == Look("elder", skin="green")


@pytest.mark.parametrize("wrong", [{"figure": "moblin"}, {"hair": "plaid"}, {"skin": "wine"}])
def test_what_is_not_on_offer_is_named_and_changes_nothing(ana, wrong):
    bram = skirmisher(ana)
    assert f"{next(iter(wrong.values()))} is not one of the available choices" in dress(bram, **wrong).text
    assert fresh(bram).appearance == bram.appearance


@pytest.mark.parametrize("game", ["zurpg", "skirmish"])
def test_every_ready_made_hero_has_colours_of_their_own_and_keeps_them(ana, game):
    page, heroes = get(ana, "characters"), Entry.objects.heroes(game)
    assert len({tuple(colours_of(hero.look).values()) for hero in heroes}) == len(heroes)
    for hero in heroes:
        assert len(known_colours(colours_of(hero.look))) == 3, hero
        assert drawings("figures")[hero.look.figure].group in FIGURE_GROUPS, hero
        assert shows(page, hero.look), hero
        assert fresh(roster.adopt(ana, hero)).look == hero.look


def test_colours_change_in_a_battle_which_keeps_its_copy(fight, tamsin):
    before = fresh(tamsin).own_look
    assert fresh(tamsin).in_battle
    assert dress(tamsin, clothes="rose").status_code == 302
    assert fresh(tamsin).own_look == Look("hylian", clothes="rose")
    fight.battle.refresh_from_db()
    assert before in [sheet.look for sheet in fight.battle.load().cast.values()]


def test_a_stale_tab_comes_back_with_what_was_picked(tamsin):
    seen = fresh(tamsin).version
    dress(tamsin, clothes="rose")
    page = dress(tamsin, clothes="plum", version=seen)
    assert "changed after you opened this form" in page.text
    assert 'name="clothes" value="plum" checked' in page.text
    assert fresh(tamsin).appearance == {"clothes": "rose"}


def test_a_portrait_takes_the_figures_place_except_where_colours_are_picked(tamsin):
    drawn = fresh(tamsin).look
    portraits.set_portrait(tamsin, picture())
    look, owner = fresh(tamsin).look, tamsin.owner
    assert look.picture
    for page in (get(owner, "sheet", tamsin.pk), get(owner, "characters"), get(owner, "home")):
        assert shows(page, look)
    assert shows(get(owner, "change_appearance", tamsin.pk), drawn)
    assert shows(get(owner, "edit_character", tamsin.pk), drawn)


def test_more_tiles_take_no_more_queries(tamsin):
    def queries():
        client = client_of(tamsin.owner)
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("characters"))
        return len(made)

    few = queries()
    hero_of(tamsin.owner, "pim")
    skirmisher(tamsin.owner)
    assert queries() == few


def exported(hero, **change):
    return json.dumps(json.loads(exporting.as_json(fresh(hero))) | change)


def test_an_export_carries_the_colours_and_an_older_one_opens_without(tamsin, cai):
    assert fresh(bring(cai, exported(tamsin))).look == fresh(tamsin).look
    older = json.loads(exported(tamsin))
    del older["appearance"]
    assert bring(cai, json.dumps(older), name="Old").own_look == Look("hylian")


def test_a_files_unknown_colours_are_named_and_dropped(tamsin, cai):
    text = exported(tamsin, appearance={"hair": "plaid", "skin": "dark", "picture": "portraits/a.webp"})
    assert "(hair: plaid, picture: portraits/a.webp)" in send(cai, text, preview="1").text
    assert bring(cai, text).appearance == {"skin": "dark"}


@pytest.mark.parametrize("appearance", [None, "red", {"hair": ["red"]}])
def test_an_appearance_of_the_wrong_shape_is_named(tamsin, cai, appearance):
    page = post(cai, "import_character", text=exported(tamsin, appearance=appearance))
    assert "$.appearance" in page.text


def test_an_accounts_download_holds_the_appearance(ana):
    skirmisher(ana)
    with ZipFile(BytesIO(get(ana, "export_account").getvalue())) as archive:
        (bram,) = json.loads(archive.read("account.json"))["characters"]
    assert bram["appearance"] == {"figure": "guard", "clothes": "red", "hair": "ginger", "skin": "fair"}
