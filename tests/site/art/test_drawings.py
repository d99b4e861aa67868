"""The drawings keep to the form that the site relies on, and are served as a look asks."""

from xml.etree import ElementTree

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.template import Context, Template

from compendium.models import Entry
from rules.looks import Look
from tests.site.world import client_of, entry
from ui.art.catalogue import SVG, drawings
from ui.art.costumes import COLOURS, dressed
from ui.art.tags import look_url

SHAPES = {"svg", "title", "desc", "g", "path", "circle", "ellipse", "rect", "polygon"}
DRESSABLE = [key for key, each in drawings("figures").items() if each.group in ("race", "person")]


def test_every_built_in_enemy_and_race_has_a_figure_of_its_own():
    entries = Entry.objects.filter(kind__in=["enemy", "race"]).exclude(key="")
    assert len(entries) >= 48
    assert [
        each.key for each in entries if each.look.figure != each.key or each.key not in drawings("figures")
    ] == []


def test_a_potion_is_the_colour_of_its_name():
    assert [entry(f"{colour}-potion").look.figure for colour in ("red", "green")] == ["potion", "potion-green"]


def test_no_figure_has_the_key_of_a_thing():
    assert not drawings("figures").keys() & drawings("things").keys()


@pytest.mark.parametrize(("folder", "least"), [("figures", 60), ("things", 40), ("scenery", 11)])
def test_each_drawing_is_small_and_says_what_it_is(folder, least):
    assert len(drawings(folder)) >= least
    for each in drawings(folder).values():
        assert each.name, each.key
        assert each.description, each.key
        assert each.path.stat().st_size < 10_000, each.key


@pytest.mark.parametrize("folder", ["figures", "things", "held"])
def test_a_drawing_is_only_flat_shapes(folder):
    for each in drawings(folder).values():
        for shape in ElementTree.parse(each.path).iter():
            assert shape.tag.removeprefix(f"{{{SVG}}}") in SHAPES, each.key
            assert "style" not in shape.attrib, each.key  # the policy would block it in a costume


def test_each_figures_home_is_a_scenery():
    assert [key for key, each in drawings("figures").items() if each.home not in drawings("scenery")] == []


@pytest.mark.parametrize(
    ("where", "scenery"),
    [("cave", "cave"), ("", "meadow"), (Look("goron"), "volcano"), (Look("no-such-figure"), "meadow")],
)
def test_a_tableau_is_set_in_a_scenery_or_in_a_looks_home(where, scenery):
    source = Template("{% tableau where %}<b>{{ name }}</b>{% endtableau %}")
    html = source.render(Context({"where": where, "name": "<i>"}))
    assert f"scenery/{scenery}." in html
    assert "<b>&lt;i&gt;</b>" in html


def test_each_scenery_has_a_night():
    assert all(
        "prefers-color-scheme:dark" in each.path.read_text().replace(" ", "")
        for each in drawings("scenery").values()
    )


@pytest.mark.parametrize("figure", DRESSABLE)
def test_each_choice_changes_a_heros_figure(figure):
    for part, colours in COLOURS.items():
        one, other, *_ = colours
        assert dressed(Look(figure, **{part: one})) != dressed(Look(figure, **{part: other})), part
    armed = [Look(figure), Look(figure, has_shield=True), *(Look(figure, weapon=key) for key in drawings("held"))]
    assert len({dressed(look) for look in armed}) == len(armed)


def test_a_costume_is_served_to_anyone_and_takes_only_known_names():
    response = client_of(None).get(
        look_url(Look("goron", clothes="plum", hair='"><script>', weapon="../figures/poe"))
    )
    assert response["Content-Type"] == "image/svg+xml"
    assert response.text == dressed(Look("goron", clothes="plum"))
    assert COLOURS["clothes"]["plum"] in response.text
    assert client_of(None).get("/art/costumes/nobody.svg").status_code == 404


@pytest.mark.parametrize(
    ("folder", "for_members", "for_visitors"),
    [("figures", 200, 200), ("portraits", 200, 302), ("handouts", 302, 302)],
)
def test_a_picture_is_served_only_from_the_folders_of_looks(ana, folder, for_members, for_visitors):
    address = look_url(Look("zora", picture=default_storage.save(f"{folder}/abc123.webp", ContentFile(b"RIFF"))))
    assert [client_of(who).get(address).status_code for who in (ana, None)] == [for_members, for_visitors]


def test_a_picture_that_is_gone_leads_to_the_figure_in_its_costume(ana):
    response = client_of(ana).get(look_url(Look("zora", hair="red", picture="portraits/gone.webp")))
    assert response["Location"] == look_url(Look("zora", hair="red"))
