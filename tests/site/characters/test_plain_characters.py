"""A game that writes only its sheet still has every page of a character."""

import pytest
from django.urls import reverse

from characters.per_game import GAME_CHARACTERS, GameCharacters
from compendium.per_game import GAME_COMPENDIUMS, GameCompendium
from rules.games import GAMES
from rules.skirmish.sheets.sheet import Sheet
from tests.site.world import client_of, fresh, get, post


class PlainCharacters(GameCharacters):
    def sheet(self, character, possessions):
        return Sheet(character.name, {}, look=character.own_look)


@pytest.fixture
def build(ana, monkeypatch):
    monkeypatch.setitem(GAMES, "plain", GAMES["skirmish"])
    monkeypatch.setitem(GAME_COMPENDIUMS, "plain", GameCompendium())
    monkeypatch.setitem(GAME_CHARACTERS, "plain", PlainCharacters())
    return lambda **data: client_of(ana).post(reverse("create_character", query={"game": "plain"}), data)


def test_a_plain_character_is_made_shown_and_renamed(ana, build):
    build(name="Pip", description="Small and quick")
    pip = ana.characters.get(game="plain")
    assert "Small and quick" in get(ana, "sheet", pip.pk).text
    assert "Pip" in get(ana, "characters").text
    assert "Nothing yet" in get(ana, "ledger", pip.pk).text
    post(ana, "edit_character", pip.pk, name="Pippa", version=pip.version)
    assert fresh(pip).name == "Pippa"


def test_two_plain_characters_cannot_share_a_name(ana, build):
    build(name="Pip")
    assert "You already have a character called Pip." in build(name="Pip").text


def test_a_plain_character_has_no_other_games_pages(ana, build):
    build(name="Pip")
    pip = ana.characters.get()
    pages = [get(ana, "shop", pip.pk), get(ana, "workshop", pip.pk, "item", 1), post(ana, "change_gear", pip.pk)]
    assert [page.status_code for page in pages] == [404] * 3
