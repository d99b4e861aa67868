"""What the editor keeps of pictures and entries, and what it lets go."""

from threading import Semaphore

import pytest
from django.core.files.storage import default_storage
from msgspec.structs import replace

from adventures import library
from adventures.editor import saving
from compendium.models import Entry
from rules.adventures.faults import MOST
from tables.models import Line
from tests.site.adventures.writing.authors import Author
from tests.site.world import entry, picture
from ui import pictures


@pytest.fixture
def author(dm, monkeypatch):
    monkeypatch.setattr(saving, "MOST_UNDONE", 2)
    return Author(dm, library.start(dm, "zurpg", "The Mill"))


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_a_replaced_picture_is_let_go_once_undo_cannot_bring_it_back(author, committing):
    author.set("room", "picture", picture())
    first = author.content.rooms["start"].picture
    with committing():
        author.set("room", "picture", picture())
        author.add("chest")
    assert default_storage.exists(first)
    with committing():
        author.add("lever")
    assert not default_storage.exists(first)
    (kept,) = author.adventure.pictures.all()
    assert kept.name == author.content.rooms["start"].picture
    assert default_storage.exists(kept.name)


def test_an_upload_that_is_undone_is_let_go(author, committing):
    author.set("room", "picture", picture())
    name = author.content.rooms["start"].picture
    with committing():
        author.undo()
    assert not default_storage.exists(name)


def test_a_picture_that_was_shown_outlives_its_thing(author, committing, quest):
    author.add("note")
    author.set("thing", "picture", picture())
    name = author.thing.picture
    Line.objects.filter(pk=quest.table.lines.last().pk).update(kind="page", data={"picture": name})
    with committing():
        assert author.press("thing", "delete") is None
        for pattern in ("chest", "lever", "rest"):
            author.add(pattern)
    assert not author.adventure.revisions.filter(data__contains=name).exists()
    assert default_storage.exists(name)
    assert author.adventure.pictures.get().name == name


def test_a_picture_that_finds_the_site_busy_is_put_off_and_taken_when_sent_again(author, monkeypatch):
    field = author.field("room", "picture").attributes["name"]
    sent = {"key": "abcd1234", "subject": "room start", "field": field}
    with monkeypatch.context() as patch:
        patch.setattr(pictures, "_waiting", Semaphore(0))
        assert author.post(**sent, **{field: picture()}).json() == {
            "busy": "The site is busy with other pictures."
        }
    author.post(**sent, **{field: picture()})
    assert author.content.rooms["start"].picture


def test_an_entry_past_the_limit_is_refused_and_one_may_take_anothers_place(author, dm, monkeypatch):
    monkeypatch.setitem(MOST, "entries", 1)
    for name in ("Rust Bat", "Tin Bat"):
        Entry.objects.create(**Entry.columns_for(replace(entry("keese").content, name=name)), author=dm)
    author.add("fight")
    assert author.set("thing", "battle_foes_add", "Rust Bat") is None
    assert "at most 1 enemies, items and maps" in author.set("thing", "battle_foes_add", "Tin Bat")
    assert list(author.adventure.own_entries) == ["rust-bat"]
    author.press("thing", "remove", "battle_foes rust-bat")
    assert author.set("thing", "battle_foes_add", "Tin Bat") is None
