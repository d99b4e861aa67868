"""The page of components in `make dev` keeps up with the site."""

import re

import pytest
from django.template import Engine

from development import components, world
from tests.server import ROOT

NOTHING_TO_SEE = {
    "part": "it draws whichever template it is given",
    "typed_text": "it gives plain text, and only after a POST",
    "named_effects": "it gives the guide a list, and draws nothing",
    "components/live.html": "it holds only scripts",
    "components/narrow.html": "it is the frame of a whole page",
}


@pytest.fixture
def page(settings, client):
    settings.ROOT_URLCONF = "development.urls"
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [{**engine, "DIRS": [ROOT / "development/templates", *engine["DIRS"]]}]
    world.fill_if_empty()
    return client.get("/dev/components/")


def our_tags():
    engine = Engine.get_default()
    return {
        name
        for library in (*engine.template_builtins, *engine.template_libraries.values())
        for name, function in library.tags.items()
        if (ROOT / function.__module__.partition(".")[0]).is_dir()
    }


def our_component_templates():
    return {
        file.relative_to(folder).as_posix()
        for folder in (ROOT / "templates", *ROOT.glob("games/*/templates"))
        for file in folder.glob("**/components/*.html")
    }


def test_every_component_has_an_example_that_draws_something(page):
    shown = {template.name for template in page.templates}
    shown |= set(re.findall(r"{% (\w+)", components.EXAMPLES.read_text()))
    missing = (our_tags() | our_component_templates()) - shown
    assert missing == set(NOTHING_TO_SEE), "Add an example to development/components.toml."
    for headings in page.context["sections"].values():
        assert [source for examples in headings.values() for source, html in examples if not html.strip()] == []
