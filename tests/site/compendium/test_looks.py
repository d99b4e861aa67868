"""Picking a drawing or uploading a picture, for an entry and for a poster."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage

from accounts.models import Role, User
from characters import belongings
from compendium import authoring
from compendium.models import Entry
from quests import posters
from quests.models import Poster
from rules.looks import Look
from rules.zurpg.content import entries
from tests.site.tabs import Tab
from tests.site.world import at_table, client_of, entry, fresh, get, picture, post, start_battle
from ui import pictures
from ui.art.tags import look_url
from ui.look_form import Pick
from zurpg_site.people import exporting, leaving

pytestmark = pytest.mark.once


@pytest.fixture
def files(monkeypatch):
    """Returns which of the pictures that this test stored are still there."""
    names, store = [], pictures.store_whole
    monkeypatch.setattr(pictures, "store_whole", lambda *given: names.append(store(*given)) or names[-1])
    return lambda: {name for name in names if default_storage.exists(name)}


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def ogre(dm, files):
    return authoring.write(dm, entries.Enemy("Ogre", {"hearts": 30}), Pick("golem", picture()))


def again(row):
    return type(row).objects.get(pk=row.pk)


def shown(row):
    return again(row).picture.removeprefix("figures/")


@pytest.mark.parametrize(
    ("game", "shape", "drawing"),
    [
        ("zurpg", "enemy", "owl"),
        ("zurpg", "entry", "axe"),
        ("skirmish", "enemy", "owl"),
        ("skirmish", "item", "key"),
    ],
)
def test_a_new_entry_takes_the_drawing_that_is_picked(dm, game, shape, drawing):
    tab = Tab(dm, "write_entry", shape, game=game)
    tab.send("Save", **{"f.name": "Thing"}, drawing=drawing)
    assert Entry.objects.get(name="Thing").look.figure == drawing
    assert f"/{drawing}." in tab.answer.text


def test_an_edit_keeps_replaces_and_removes_the_picture(dm, ogre, files, committed):
    with committed():
        Tab(dm, "edit_entry", ogre.pk).send("Save", **{"f.name": "Troll"})
    assert (again(ogre).name, again(ogre).look, files()) == ("Troll", ogre.look, {ogre.picture})
    with committed():
        Tab(dm, "edit_entry", ogre.pk).send("Save", picture=picture())
    assert files() == {again(ogre).picture} != {ogre.picture}
    with committed():
        Tab(dm, "edit_entry", ogre.pk).send("Save", drawing="bear")
    assert (again(ogre).look, files()) == (Look("bear"), set())


def test_a_stale_upload_leaves_no_file_and_is_asked_for_again(dm, ogre, files, committed):
    late = Tab(dm, "edit_entry", ogre.pk)
    Tab(dm, "edit_entry", ogre.pk).send("Save", **{"f.name": "Troll"})
    with committed():
        answer = late.send("Save", picture=picture())
    assert "changed after you opened" in answer and "Choose the picture again" in answer
    assert files() == {again(ogre).picture} == {ogre.picture}


def test_a_stale_form_that_left_the_picture_alone_takes_the_other_tabs(dm, ogre):
    late = Tab(dm, "edit_entry", ogre.pk)
    Tab(dm, "edit_entry", ogre.pk).send("Save", drawing="bear")
    late.press("Save", **{"f.name": "Troll"})
    late.press("Save")
    assert (again(ogre).name, again(ogre).look) == ("Troll", Look("bear"))


def test_a_file_that_is_no_picture_saves_nothing_and_keeps_the_words(dm):
    tab = Tab(dm, "write_entry", "enemy")
    assert "not a PNG" in tab.send("Save", **{"f.name": "Troll"}, picture=picture(form="TIFF"))
    assert 'value="Troll"' in tab.answer.text and not Entry.objects.filter(name="Troll")


def test_a_copy_keeps_its_look_in_a_file_of_its_own(dm, ogre, files):
    Tab(dm, "write_entry", "enemy", like=ogre.pk).send("Save", **{"f.name": "Twin"})
    Tab(dm, "write_entry", "enemy", like=entry("moblin").pk).send("Save", **{"f.name": "Brute"})
    twin = Entry.objects.get(name="Twin")
    assert (twin.figure, len(files()), files()) == ("golem", 2, {ogre.picture, twin.picture})
    assert Entry.objects.get(name="Brute").look.figure == "moblin"


def test_a_battle_shows_the_picture_until_it_is_replaced(dm, ana, ogre, quest, committed):
    battle = start_battle(quest, "keese")
    added = {"enemy": ogre.pk, "count": 1, "version": battle.version}
    added |= {"roll": "power", "against": "power", "reach": "melee"}
    assert at_table(dm, "tool", quest.table_id, battle.pk, "add", **added).status_code == 204
    assert shown(ogre) in get(ana, "table", quest.table_id).text
    assert client_of(ana).get(look_url(ogre.look))["Content-Type"] == "image/webp"
    with committed():
        authoring.revise(ogre, ogre.version, ogre.content, Pick())
    assert "/golem." in client_of(ana).get(look_url(ogre.look))["Location"]


def test_an_items_picture_shows_in_the_shop_on_a_sheet_and_in_a_battle(dm, ana, tamsin, request):
    thing = authoring.write(dm, entries.Entry("Thing", "misc", price=1), Pick("", picture()))
    authoring.set_standing(thing, published=True, retired=False)
    belongings.receive(tamsin, thing, by=dm, why="Found")
    assert shown(thing) in get(ana, "shop", tamsin.pk, q="Thing").text
    assert shown(thing) in get(ana, "sheet", tamsin.pk).text
    battle = start_battle(request.getfixturevalue("quest"), "keese")
    assert shown(thing) in get(ana, "fighter", battle.table_id, battle.pk, f"c{tamsin.pk}").text


def test_a_hero_holds_the_kind_of_weapon_that_was_picked(dm, tamsin):
    Entry.objects.filter(pk__in=tamsin.possessions.values("entry"), kind="weapon").update(figure="flail")
    assert fresh(tamsin).look.weapon == "flail"


def test_a_poster_has_a_face(dm, tamsin):
    def face(**fields):
        post(dm, "post_poster", story="Theft.", rupees=5, **fields)
        return Poster.objects.first().look

    assert face(name="Mags").figure == "bandit"
    assert face(name="The Old Moblin").figure == "moblin"
    assert face(name="The Old Moblin", drawing="noble").figure == "noble"
    assert face(name="Mags", picture=picture()).picture.startswith("figures/")
    assert face(character=tamsin.pk) == fresh(tamsin).look
    refused = post(dm, "post_poster", story="Theft.", rupees=5, character=tamsin.pk, drawing="owl")
    assert "shows the character" in refused.text and Poster.objects.count() == 5


def test_a_posters_picture_is_changed_by_its_dm_and_not_from_a_stale_tab(dm, files, committed):
    poster = posters.post(dm, Pick("", picture()), name="Mags", story="Theft.", rupees=5)
    other = User.objects.create_user("Tarin", role=Role.DM)
    assert post(other, "change_poster_look", poster.pk, drawing="owl").status_code == 403
    late = Tab(dm, "change_poster_look", poster.pk)
    with committed():
        Tab(dm, "change_poster_look", poster.pk).send("Save", drawing="owl")
        assert "changed after you opened" in late.send("Save", drawing="bear")
    assert (again(poster).look, files()) == (Look("owl"), set())


def test_a_dms_pictures_are_downloaded_and_deleted_with_their_words(dm, ogre, files, committed):
    poster = posters.post(dm, Pick("", picture()), name="Mags", story="Theft.", rupees=5)
    assert {ogre.picture, poster.picture} <= set(ZipFile(BytesIO(exporting.as_zip(dm))).namelist())
    with committed():
        leaving.delete_account(dm, with_words=True)
    assert (again(ogre).look, again(poster).picture, files()) == (Look("golem"), "", set())
