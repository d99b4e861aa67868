"""Each game's own adventures are on every site, and follow their files."""

import pytest

from adventures import built_in
from adventures.models import Adventure
from compendium.models import Entry
from quests import postings
from tests.server import ROOT
from tests.site.world import get

CAVE = """
format = 1
game = "zurpg"
title = "The Cave"
start = "mouth"

[entries.bat]
kind = "enemy"
name = "Cave Bat"
stats = {{ hearts = {hearts}, power = 1, courage = 1, wisdom = 1 }}

[rooms.mouth]
name = "Mouth"
things = [{before}{{ name = "Bats", battle = {{ foes = {{ bat = 1 }} }} }}]
"""


@pytest.fixture
def ship(monkeypatch):
    def ship(*texts):
        monkeypatch.setattr(built_in, "_files", lambda: [("zurpg/cave", each.encode()) for each in texts])
        built_in.install_adventures()
        return Adventure.objects.filter(key="zurpg/cave").first()

    return ship


def test_every_file_is_on_the_shelf_and_opens(dm):
    stored = Adventure.objects.filter(is_a_quests=False)  # a standing job has a copy too
    files = ROOT.glob("games/*/adventures/*.toml")
    assert {each.key for each in stored} == {f"{file.parts[-3]}/{file.stem}" for file in files}
    assert "The Miller&#x27;s Cellar" in get(None, "library").text
    assert all("Post a quest" in get(dm, "adventure", each.pk).text for each in stored)


def test_unchanged_files_cost_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        built_in.install_adventures()


def test_a_changed_file_keeps_its_ids_and_leaves_quests_as_they_were(ship, dm):
    quest = postings.post_from(dm, first := ship(CAVE.format(hearts=2, before="")))
    second = ship(CAVE.format(hearts=2, before='{ name = "A torch" }, '))
    assert (second.pk, second.version, second.own_entries) == (first.pk, 2, first.own_entries)
    assert second.content.rooms["mouth"].things[1] == first.content.rooms["mouth"].things[0]
    third = ship(CAVE.format(hearts=9, before=""))
    assert [each.entries["bat"].content.stats["hearts"] for each in (quest.adventure, third)] == [2, 9]
    assert ship() is None and Entry.objects.filter(name="Cave Bat").count() == 1
    assert "Cave Bat" in get(dm, "adventure", quest.adventure_id).text


def test_a_broken_file_is_named(ship):
    with pytest.raises(ValueError, match=r"zurpg/cave\.toml: .*[Ll]ine 5"):
        ship(CAVE.format(hearts=2, before="").replace('start = "mouth"', 'start = "nose"'))
