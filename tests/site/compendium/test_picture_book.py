"""The compendium's pages show each entry's drawing."""

import pytest
from django.test import Client

from compendium import authoring
from compendium.models import Entry
from compendium.per_game import GAME_COMPENDIUMS
from rules.zurpg.content.entries import Enemy
from tests.site.world import entry, get, picture
from ui.art.catalogue import drawings
from ui.art.tags import drawing_url
from ui.look_form import Pick

pytestmark = pytest.mark.once


def test_every_built_in_entrys_page_shows_a_drawing_that_exists():
    visitor = Client()
    for each in Entry.objects.filter(game__in=["zurpg", "skirmish"]).exclude(key=""):
        is_someone = each.kind in ("enemy", "race", "hero")
        assert each.look.figure in drawings("figures" if is_someone else "things"), each
        page = visitor.get(each.get_absolute_url()).text
        assert drawing_url(each.look).split("?")[0] in page, each
        assert ('class="scenery"' in page) == is_someone, each


def test_no_two_built_in_enemies_or_races_share_a_figure():
    known = Entry.objects.filter(game__in=["zurpg", "skirmish"], kind__in=["enemy", "race"]).exclude(key="")
    figures = [each.look.figure for each in known]
    assert len(set(figures)) == len(figures) and "shade" not in figures


def test_covers_name_only_drawings_that_exist():
    covers = {part.covers.get(kind, kind) for part in GAME_COMPENDIUMS.values() for kind in part.kinds}
    assert covers <= {*drawings("figures"), *drawings("things")}


@pytest.mark.parametrize(
    ("game", "name", "drawing"),
    [
        ("zurpg", "Magic Feather", "feather"),
        ("zurpg", "Hot Spring Water", "bottle"),
        ("zurpg", "Ember Lash", "fire"),
        ("skirmish", "Frost Shard", "frost"),
        ("skirmish", "Temple Bell", "bell"),
    ],
)
def test_a_thing_is_drawn_as_what_it_is(game, name, drawing):
    assert Entry.objects.get(game=game, name=name).look.figure == drawing


def test_an_unpublished_picture_is_shown_only_to_its_author(dm, ana):
    ogre = authoring.write(dm, Enemy("Ogre", {"hearts": 30}), Pick("", picture()))
    for reader in (dm, ana, None):
        assert (ogre.picture in get(reader, "compendium", kind="enemy").text) == (reader == dm)
    assert get(None, "entry", ogre.pk).status_code == 404


def test_the_dms_foes_show_a_new_pick_at_once(dm, quest):
    ogre = authoring.write(dm, Enemy("Ogre", {"hearts": 30}))
    assert drawing_url(entry("moblin").look) in get(dm, "start_battle", quest.pk).text
    authoring.revise(ogre, ogre.version, ogre.content, Pick("toadstool"))
    assert "/toadstool." in get(dm, "start_battle", quest.pk).text
