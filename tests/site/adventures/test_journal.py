import pytest

from quests import sessions
from quests.exploring import journal
from tests.release.pages import parse
from tests.site.adventures.parties import Party, millers_cellar
from tests.site.world import at_table, get, post, refusal
from ui.versions import version_of


@pytest.fixture
def cellar(dm, tamsin, dorrum):
    party = Party(dm, millers_cellar(), tamsin, dorrum, answers_itself=True)
    for label in ("Ask Hob", "South"):
        party.do(label)
    party.end_battle()
    return party


def entries(user, party, route="journal", **query):
    page = parse(get(user, route, party.pk, **query).content.decode())
    return [each.text for each in page.by_id("journal").all("li")]


@pytest.mark.parametrize("route", ["journal", "journal_at_table"])
@pytest.mark.once
def test_a_journal_has_what_was_told_and_shown_once_each_and_no_chatter(cellar, ana, cai, dm, route):
    for label in ("North", "South"):
        cellar.do(label)
    at_table(cai, "say", cellar.quest.table_id, text="Anyone for soup?")
    at_table(dm, "say", cellar.quest.table_id, text="/w cai /narrate You smell a trap.")
    whole = " | ".join(entries(ana, cellar, route))
    told = [
        "The great wheel",
        "something down there sneezed",
        "Small Key",
        "Sacks are",
        "Flour dust",
        "Battle: Wings",
    ]
    assert [whole.count(each) for each in told] == [1] * 6
    assert sorted(told, key=whole.index) == told
    assert "soup" not in whole and "a trap" not in whole
    assert "You smell a trap." in entries(cai, cellar, route)[-1]


def test_a_long_journal_is_read_a_page_at_a_time(cellar, ana, monkeypatch):
    whole = entries(ana, cellar)
    monkeypatch.setattr(journal, "PAGE", 4)
    earlier = get(ana, "journal", cellar.pk).context["journal"].earlier
    assert entries(ana, cellar, before=earlier) + entries(ana, cellar) == whole


def test_notes_are_their_writers_alone_and_a_stale_page_loses_neither_sides(cellar, ana, cai, dm):
    blank = version_of("")
    assert post(ana, "journal", cellar.pk, text="Hob is hiding something.", version=blank).status_code == 302
    assert at_table(ana, "journal_at_table", cellar.pk, text="Buy bombs.", version=blank).status_code == 204
    notes = journal.notes_of(cellar.quest, ana)
    assert notes == f"Buy bombs.\n\n{journal.OTHER_TAB}\n\nHob is hiding something."
    assert [user for user in (ana, cai, dm) if b"Buy bombs" in get(user, "journal", cellar.pk).content] == [ana]
    assert "20000" in refusal(at_table(ana, "journal_at_table", cellar.pk, text="x" * 20_001)).replace(",", "")
    post(ana, "journal", cellar.pk, text="", version=version_of(notes))
    assert journal.notes_of(cellar.quest, ana) == ""


@pytest.mark.once
def test_the_recap_tells_what_was_found_fought_and_said_and_is_no_list_of_rooms(cellar, dm):
    for label in ("Look closer", "North", "South", "East"):
        cellar.do(label)
    sessions.close(cellar.quest)
    assert cellar.quest.sessions.get().recap.split("\n") == [
        "Hob the miller said: “It groaned, it stopped, and then something down there sneezed. Take the key. "
        "I shall guard the yard.”",
        "The party found Small Key.",
        "Battle: Wings in the rafters. The party wins!",
        "The party found a secret way.",
        "Play stopped in The Sluice.",
    ]
    said = cellar.quest.table.lines.get(kind="voice")
    at_table(dm, "delete_line", said.table_id, line=said.number)
    assert "sneezed" not in cellar.quest.sessions.get().recap
