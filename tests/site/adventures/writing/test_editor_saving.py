"""How the adventure editor saves and undoes, beside other tabs and a table in play."""

import pytest
from msgspec.structs import replace

from adventures import library, writing
from adventures.editor import saving
from rules.adventures.model import Room
from tests.site.adventures.parties import Party, millers_cellar
from tests.site.adventures.writing.authors import Author
from tests.site.world import add_thing, get


@pytest.fixture
def author(dm):
    return Author(dm, library.start(dm, "zurpg", "The Mill"))


def start(author):
    return author.content.rooms["start"]


def test_a_blank_name_is_refused_and_nothing_changes(author):
    version = author.adventure.version
    assert author.set("room", "name", "  ") == "This cannot be blank."
    assert author.adventure.version == version


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"subject": "room gone", "do": "delete"},
        {"subject": "room start", "do": "add", "value": "dragon"},
        {"subject": "room start", "do": "fly"},
        {"subject": "room start", "field": "at"},
        {"subject": "adventure ", "do": "gap", "value": "0 0 0,0 0 0"},
        {"subject": "adventure ", "do": "square", "value": "99999 0 0"},
        {"subject": "cast ", "do": "add", "value": "Nobody"},
        {"do": "undo", "value": "1"},
    ],
)
def test_an_edit_of_what_is_not_there_is_refused_in_words(author, sent):
    response = author.post(**sent)
    assert (response.status_code, response.json()["refusal"][-1], author.adventure.version) == (409, ".", 1)


def test_an_edit_that_is_sent_twice_counts_once(author):
    sent = {"key": "same", "subject": "room start", "do": "add", "value": "chest"}
    assert [author.post(**sent).status_code for _ in range(2)] == [200, 204]
    assert len(start(author).things) == 1


def test_two_tabs_keep_each_others_fields_and_are_asked_about_the_same_one(dm, author):
    other, third = Author(dm, author.adventure), Author(dm, author.adventure)
    author.set("room", "text", "Rain.")
    assert other.set("room", "name", "Porch") is None
    assert third.set("room", "text", "Snow.").endswith("It now says: Rain.")
    assert (start(author).name, start(author).text) == ("Porch", "Rain.")
    assert third.set("room", "text", "Snow.", was=third.answer["now"]) is None
    assert start(author).text == "Snow."


def test_an_edit_that_another_gets_ahead_of_is_made_on_the_newer_version(author, monkeypatch):
    def get_ahead(edit, work):
        content = work.content.with_room("attic", Room("Attic"))
        writing.revise(work.adventure, work.adventure.version, content)

    monkeypatch.setattr(saving.Edit, "read_the_picture", get_ahead)
    assert author.set("room", "name", "Porch") is None
    assert [room.name for room in author.content.rooms.values()] == ["Porch", "Attic"]


def test_undo_takes_back_a_run_of_typing_at_once_and_then_each_edit_before(author):
    states = [author.content]
    author.add("chest")
    states.append(author.content)
    for text in ("It", "It creaks", "It creaks open."):
        author.set("thing", "text", text)
    states.append(author.content)
    author.press("thing", "delete")
    for state in reversed(states):
        assert author.undo() is None
        assert author.content == state
    assert author.answer["news"] == "Undid adding “Open the chest”."
    assert author.undo() == "There is nothing to undo."


def test_undo_does_not_take_back_another_tabs_edit_unseen(dm, author):
    author.add("chest")
    Author(dm, author.adventure).add("lever")
    assert "the latest change is now adding “Pull the lever”" in author.undo()
    assert len(start(author).things) == 2


@pytest.mark.once
def test_only_the_latest_edits_are_kept(author, monkeypatch):
    monkeypatch.setattr(saving, "MOST_UNDONE", 3)
    for _ in range(5):
        author.add("lever")
    assert [author.undo() for _ in range(4)] == [None, None, None, "There is nothing to undo."]
    assert len(start(author).things) == 2


@pytest.mark.once
def test_a_quests_copy_is_edited_in_mid_play_and_undo_spares_what_the_table_added(dm, tamsin):
    party = Party(dm, millers_cellar(), tamsin)
    author = Author(dm, party.quest.adventure)
    author.add("lever")
    author.set("thing", "name", "Ring the bell")
    assert party.button("Ring the bell")
    assert "Heroes are in" in author.press("room", "delete")
    add_thing(party.quest, "Added at the table")
    assert author.undo() == "There is nothing to undo."
    assert author.set("thing", "text", "Dong.") is None
    author.undo()
    assert party.button("Added at the table")
    assert "Ring the bell" not in str(party.quest.adventure.source.data)


def test_a_link_opens_a_room_and_an_old_one_opens_the_start(dm, author):
    content = author.content.with_room("attic", Room("Attic"))
    writing.revise(author.adventure, 1, replace(content, title="<b>Mill</b>"))
    page = get(dm, "edit_adventure", author.pk, room="attic", add="thing").content.decode()
    assert 'data-spot="room=attic"' in page
    assert 'data-focus="patterns"' in page
    assert "<b>Mill" not in page
    assert 'data-spot="room=start"' in get(dm, "edit_adventure", author.pk, room="x", thing="y").content.decode()


def test_the_map_is_sent_again_only_when_it_has_changed(author):
    def parts_after_typing_in(field):
        author.client.defaults["HTTP_X_BOARD"] = author.answer["board"]
        author.set("room", field, "Porch")
        return author.answer["parts"]

    assert "board" not in parts_after_typing_in("text")
    assert "Porch" in parts_after_typing_in("name")["board"]
