"""Search, and pages that must not grow with the compendium or the log."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from benchmarks.live.world import lengthen
from compendium import authoring
from compendium.models import Entry as Stored
from quests import posters, postings
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.language import Action, Attack
from tests.site.adventures.writing.authors import Author
from tests.site.tabs import Tab
from tests.site.world import add_thing, at_table, entry, get, refusal


def publish(dm, contents):
    rows = [Stored(author=dm, published=True, **Stored.columns_for(content)) for content in contents]
    return Stored.objects.bulk_create(rows)


def grow(numbers):
    for n in numbers:
        yield Entry(f"Sword {n:04}", "weapon", price=10, hands=1, actions=(Action("Slash", Attack()),))
        yield Entry(f"Knack {n:04}", "passive", points=1, bonuses={"armor": 1})
        yield Enemy(f"Ogre {n:04}", {"hearts": 9})
        yield Race(f"Folk {n:04}")


@pytest.mark.once
def test_no_page_carries_more_of_a_larger_compendium(quest, dm, ana, tamsin):
    things = [
        add_thing(quest, battle={"foes": {"keese": 1}}),
        add_thing(quest, loot={"items": {"bomb": 1}}),
        add_thing(quest, check={"kind": "sneak_up", "opponent": "keese"}),
    ]
    pages = [
        (ana, "compendium"),
        (ana, "shop", tamsin.pk),
        (ana, "arena"),
        (ana, "create_character"),
        (dm, "sheet", tamsin.pk),
        (dm, "post_quest"),
        (dm, "catch_up", quest.table_id),
        (dm, "start_battle", quest.pk),
        (dm, "adventure", quest.adventure_id),
        *((dm, "camp_tool", quest.pk, tool) for tool in ("loot", "check", "recruit", "theft")),
    ]

    def costs():
        editor = (dm, "edit_adventure", quest.adventure_id)
        slips = [(editor, {"room": "start", "thing": thing.id}) for thing in things]
        for page, query in [*((page, {}) for page in pages), *slips]:
            with CaptureQueriesContext(connection) as queries:
                size = len(get(*page, **query).content)
            yield (*page[1:], query), len(queries), size

    publish(dm, grow(range(160)))
    smaller = list(costs())
    publish(dm, grow(range(160, 800)))
    for (page, queries, size), (_, queries_now, size_now) in zip(smaller, costs(), strict=True):
        assert (page, queries_now, size_now < size * 1.05) == (page, queries, True)


def test_what_a_picker_does_not_carry_is_found_chosen_and_kept(quest, dm):
    first = publish(dm, grow(range(200)))[2]
    thing = add_thing(quest, battle={"foes": {"keese": 1}})
    (author := Author(dm, quest.adventure)).go(room="start", thing=thing.id)
    assert "Ogre 0000" not in author.page.text + get(dm, "start_battle", quest.pk).text
    for shape in ("one", "several", "counted"):
        assert "Ogre 0000" in get(dm, "choices", "enemies", shape, q="ÖGRE 0000").text
    assert author.set("thing", "battle_foes_add", first.pk) is None
    assert f'value="{first.pk}" selected>Ogre 0000' in author.answer["parts"]["pane"]
    assert refusal(at_table(dm, "start_battle", quest.pk, **{f"foe_{first.pk}": 2})) is None
    assert quest.table.battles.get().title == "Ogre 0000 ×2"


def test_a_search_finds_nobody_elses_drafts(dm, owner, ana):
    authoring.write(dm, Enemy("Secret Ogre", {"hearts": 9}))
    found = ["Secret Ogre" in get(user, "choices", "enemies", "one", q="ogre").text for user in (dm, owner, ana)]
    assert found == [True, False, False]


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Épée", "épée"), ("Épée", "EPEE"), ("Охота", "охота"), ("Rider’s Søn", "riders son"), ("Riders", "rider's")],
)
def test_every_search_ignores_case_accents_and_apostrophes(name, typed, quest, dm, ana, tamsin):
    publish(dm, [Entry(name, "mask", price=1)])
    postings.post(dm, title=name, story="A job.")
    posters.post(dm, name="Mags", story=f"Took the {name}.", rupees=1)
    at_table(ana, "say", quest.table_id, text=f"I want the {name}")
    for route, query in (
        (("compendium",), {}),
        (("shop", tamsin.pk), {}),
        (("board",), {"show": "seats"}),
        (("board",), {"show": "wanted"}),
        (("transcript", quest.pk, 1), {}),
    ):
        assert name in Tab(ana, *route, q=typed, **query).text, route
        assert name not in Tab(ana, *route, q=f"{typed} zzz", **query).text, route


def test_built_in_entries_and_edited_ones_are_found(dm, posted):
    assert entry("travelers-sword").name in Tab(None, "compendium", q="travelers sword").text
    (hat,) = publish(dm, [Entry("Hat", "mask")])
    authoring.revise(hat, hat.version, Entry("Béret", "mask"))
    postings.revise(posted, place="Café")
    assert (
        "Béret" in Tab(None, "compendium", q="beret").text,
        "The Well" in Tab(None, "board", q="cafe").text,
    ) == (True, True)


def test_a_transcript_draws_one_page_of_a_long_session(quest, ana):
    costs = []
    for length in (500, 5000):
        lengthen(quest.table_id, length)
        with CaptureQueriesContext(connection) as queries:
            page = get(ana, "transcript", quest.pk, 1, page=2)
        costs.append((len(queries), len(page.templates), page.text.count('<li id="line-')))
    assert costs[0] == costs[1]
    assert costs[0][2] == 200


def test_a_transcripts_search_goes_on_where_it_stopped(quest, ana):
    for n in range(205):
        quest.table.lines.create(number=100 + n, kind="say", data={"voice": "ana", "text": "Cucco!"})
    type(quest.table).objects.update(last_number=400)
    first = get(ana, "transcript", quest.pk, 1, q="cucco").context
    rest = get(ana, "transcript", quest.pk, 1, q="cucco", after=first["later"]).context
    numbers = re.findall(r'id="line-(\d+)"', "".join(first["lines"] + rest["lines"]))
    assert list(map(int, numbers)) == list(range(100, 305))


def test_one_search_of_a_transcript_reads_no_more_of_a_longer_session(quest, ana):
    costs = []
    for length in (1500, 6000):
        lengthen(quest.table_id, length)
        with CaptureQueriesContext(connection) as queries:
            page = get(ana, "transcript", quest.pk, 1, q="cucco")
        costs.append((len(queries), len(page.templates)))
        assert "Search the later lines" in page.text
    assert costs[0] == costs[1]
    at_table(ana, "say", quest.table_id, text="Cucco!")
    found, after = [], 0
    while after is not None:
        page = get(ana, "transcript", quest.pk, 1, q="cucco", after=after).context
        found, after = found + page["lines"], page["later"]
    assert [strip_tags(line).split() for line in found] == [["Tamsin:", "Cucco!"]]


def test_a_search_in_parts_does_not_give_one_parts_count_as_the_sessions(quest, ana):
    at_table(ana, "say", quest.table_id, text="Cucco!")
    assert "1 line found. " in get(ana, "transcript", quest.pk, 1, q="cucco").text
    lengthen(quest.table_id, 1500)
    at_table(ana, "say", quest.table_id, text="Cucco!")
    first = get(ana, "transcript", quest.pk, 1, q="cucco")
    last = get(ana, "transcript", quest.pk, 1, q="cucco", after=first.context["later"])
    assert ["1 line found in this part of the session." in page.text for page in (first, last)] == [True, True]
