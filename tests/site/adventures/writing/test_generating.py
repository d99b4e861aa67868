"""A DM generates a dungeon in the library."""

from threading import Semaphore

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from adventures import generating
from adventures.files.downloading import file_of
from rules.adventures.files.reading import read
from rules.adventures.generating import dungeons
from tests.site.world import get, post

ORDER = {"game": "skirmish", "rooms": 6, "party_size": 1, "difficulty": "easy", "seed": 0}


@pytest.fixture
def untuned(monkeypatch):
    monkeypatch.setattr(generating, "generated", dungeons.untuned)


@pytest.mark.once
def test_a_dm_lands_in_the_editor_with_a_private_dungeon_whose_notes_say_how_parties_fared(dm):
    response = post(dm, "generate_dungeon", **ORDER)
    adventure = dm.adventures.get()
    assert response["Location"] == reverse("edit_adventure", args=[adventure.pk])
    assert adventure.standing == "private" and len(adventure.content.rooms) == 6
    assert "the seed 0" in adventure.content.notes and "The band for easy is 85 to 100%" in adventure.content.notes


@pytest.mark.parametrize("game", ["zurpg", "skirmish"])
def test_its_boss_is_its_own_and_travels_in_its_file(dm, untuned, game):
    post(dm, "generate_dungeon", **ORDER | {"game": game, "seed": ""})
    adventure = dm.adventures.get()
    boss = adventure.own_entries["boss"]
    assert boss.figure and not boss.published
    assert read(file_of(adventure).content).entries["boss"].content == boss.content


def test_the_same_order_twice_gives_titles_that_can_be_told_apart(dm, untuned):
    for _ in range(2):
        post(dm, "generate_dungeon", **ORDER)
    first, second = dm.adventures.order_by("id")
    assert second.title == f"{first.title} (2)"


def test_a_busy_site_says_so_and_keeps_the_form(dm, monkeypatch):
    monkeypatch.setattr(generating, "_queue", Semaphore(0))
    page = post(dm, "generate_dungeon", **ORDER | {"seed": 4321}).text
    assert generating.BUSY in page and 'value="4321"' in page and not dm.adventures.exists()


def test_the_library_offers_it_to_dms_alone(dm, ana):
    assert "Generate a dungeon" in get(dm, "library").text
    assert "Generate a dungeon" not in get(ana, "library").text


def test_the_command_says_what_is_wrong_with_an_order():
    with pytest.raises(CommandError, match="6 to 30 rooms"):
        call_command("make_adventure", seed=1, rooms=1000)
