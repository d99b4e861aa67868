"""The library: who sees what on the shelf, and keeping one's own adventures."""

import msgspec
import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Role, User
from adventures import library, writing
from adventures.models import Adventure
from compendium.models import Entry
from quests import endings, party, postings
from rules.adventures import model
from tables import log
from tests.release.pages import parse
from tests.site.world import entry, get, hero_of, picture, post, said
from ui import pictures
from zurpg_site.people import leaving


def crypt(dm, title="The Crypt", standing="private", shown="", person="Odda"):
    fight = {"name": "Hush fight", "battle": {"foes": {"keese": 2, "moth": 1}}, "ends": "Hush peace."}
    riddle = {"question": "Hush question", "answers": ["Hush answer"], "hints": ["Hush clue"]}
    hall = [{"name": "Hush talk", "voice": "keeper", "text": "Hush words", "riddle": riddle, "gives": ["key"]}]
    written = {
        "format": 1,
        "game": "zurpg",
        "title": title,
        "story": "Something stirs.",
        "start": "hall",
        "tokens": {"key": {"name": "Hush Key"}},
        "people": {"keeper": {"name": person, "notes": "Hush motive"}},
        "rooms": {
            "hall": {"name": "Hush hall", "scenery": "shrine", "picture": shown, "things": hall},
            "lair": {"name": "Hush lair", "scenery": "volcano", "notes": "Hush notes", "things": [fight]},
        },
        "doors": [{"between": ["hall", "lair"], "spends": ["key"], "hint": "Hush draught"}],
    }
    moth = Entry.objects.create(**Entry.columns_for(entry("regal-mothula").content))
    return writing.create(dm, msgspec.convert(written, model.Adventure), {"moth": moth}, standing=standing)


def shelf(user, **query):
    titles = [each.text for each in parse(get(user, "library", **query).text).all("h3")]
    built_in = set(Adventure.objects.exclude(key="").values_list("title", flat=True))
    return [title for title in titles if title not in built_in]


@pytest.fixture
def colleague(owner):
    return User.objects.create_user("Tarin", role=Role.DM)


def test_each_standing_puts_an_adventure_on_its_readers_shelves(dm, colleague, ana, posted):
    for standing in ("private", "shared", "published"):
        crypt(dm, standing.title(), standing)
    crypt(colleague, "Tarin's")
    assert shelf(dm) == ["Published", "Shared", "Private"]
    assert shelf(colleague) == ["Tarin's", "Published", "Shared"]
    assert shelf(ana) == shelf(None) == shelf(colleague, show="published") == ["Published"]
    assert (shelf(colleague, show="mine"), shelf(colleague, show="shared")) == (["Tarin's"], ["Shared"])
    assert (shelf(dm, q="STIRS priv"), shelf(dm, q="hush"), shelf(dm, game="skirmish")) == (["Private"], [], [])


def test_a_reader_gets_every_word_and_the_verdict(dm, colleague):
    adventure = crypt(dm, standing="shared")
    page = parse(get(colleague, "adventure", adventure.pk).text).text
    words = "fight peace question answer clue talk words Key motive hall lair notes draught"
    assert [each for each in words.split() if f"Hush {each}" not in page] == []
    assert "no party can get stuck" in page and "Spends a Hush Key" in page
    assert "regal-mothula" in get(colleague, "library", show="shared").text


@pytest.mark.parametrize("who", ["a visitor", "a player", "a DM who plays in a copy's quest"])
def test_a_published_one_shows_others_only_its_cover(dm, colleague, ana, who):
    adventure = crypt(dm, standing="published", shown=(shown := pictures.store_whole(picture(), "handouts")))
    user = {"a visitor": None, "a player": ana}.get(who, colleague)
    if user == colleague:
        party.join(quest := postings.post_from(dm, library.add_copy(adventure, dm)), hero_of(colleague, "pim"))
    for page in (get(user, "adventure", adventure.pk).text, get(user, "library", q="crypt").text):
        assert all(each in page for each in ("The Crypt", "Something stirs.", "By Marin", "scenery/shrine"))
        assert [each for each in ("Hush", "volcano", "mothula", "keese", "2 rooms") if each in page] == []
    stem = shown.split("/")[1].removesuffix(".webp")
    insides = [("adventure_picture", adventure.pk, stem), ("download_adventure", adventure.pk)]
    assert 200 not in [get(user, *each).status_code for each in [*insides, ("play_from", adventure.pk)]]
    for route in ("copy_adventure", "post_from_adventure"):
        post(user, route, adventure.pk)
    assert not Adventure.objects.filter(family=adventure.family).exclude(owner=dm)
    if user == colleague:
        endings.abandon(quest, dm)
        assert [get(user, *each).status_code for each in insides] == [200, 200]


def test_an_author_reads_their_own_while_they_play_it_or_have_lost_the_role(dm, colleague):
    adventure = crypt(dm, standing="shared")
    party.join(postings.post_from(colleague, adventure), hero_of(dm, "pim"))
    assert "Hush lair" in get(dm, "adventure", adventure.pk).text
    User.objects.filter(pk=dm.pk).update(role=Role.PLAYER)
    assert "Hush lair" in get(dm, "adventure", adventure.pk).text and shelf(dm) == shelf(colleague) == [
        "The Crypt"
    ]
    assert "Only the DM" in said(post(dm, "share_adventure", adventure.pk, standing="published"))
    post(dm, "share_adventure", adventure.pk, standing="private")
    assert shelf(colleague) == []


def test_a_ban_takes_adventures_off_the_shelf_and_their_quests_go_on(dm, colleague):
    quest = postings.post_from(colleague, crypt(dm, standing="published"))
    leaving.set_banned(dm, True)
    assert shelf(colleague) == shelf(None) == []
    assert get(colleague, "quest", quest.pk).status_code == 200
    assert "Hush lair" in get(colleague, "adventure", quest.adventure_id).text
    leaving.set_banned(dm, False)
    assert shelf(None) == ["The Crypt"]


def test_only_its_author_shares_one_and_the_sites_owner_may_take_it_down(dm, colleague, owner):
    adventure = crypt(dm, standing="shared")
    assert post(colleague, "share_adventure", adventure.pk, standing="private").status_code == 403
    assert post(colleague, "delete_adventure", adventure.pk, version=1).status_code == 403
    assert "Only the DM" in said(post(owner, "share_adventure", adventure.pk, standing="published"))
    assert "Choose who" in said(post(dm, "share_adventure", adventure.pk, standing="famous"))
    post(owner, "share_adventure", adventure.pk, standing="private")
    assert (shelf(colleague), shelf(dm)) == ([], ["The Crypt"])
    built_in = Adventure.objects.exclude(key="").first()
    assert post(owner, "share_adventure", built_in.pk, standing="private").status_code == 403


def test_the_shelf_is_paged_and_reads_no_adventures_data(dm):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            get(dm, "library")
        assert not [each for each in asked if '"adventures_adventure"."data"' in each["sql"]]
        return len(asked)

    crypt(dm)
    few = queries()
    for number in range(25):
        crypt(dm, f"Crypt {number}")
    assert (queries(), len(shelf(dm)), shelf(dm, page=2)) == (few, 24, ["Crypt 0", "The Crypt"])


def test_a_title_starts_an_adventure_in_the_editor(dm):
    assert "Start one" in get(dm, "library", show="mine").text
    assert post(dm, "new_adventure", title=" ", game="skirmish").status_code == 200
    answer = post(dm, "new_adventure", title="The Mill", game="skirmish")
    made = dm.adventures.get()
    assert (answer["Location"], made.game) == (reverse("edit_adventure", args=[made.pk]), "skirmish")


def test_a_copy_is_private_and_has_a_title_of_its_own(dm, colleague):
    adventure = crypt(dm, "C" * 120, "shared")
    for _ in range(2):
        post(colleague, "copy_adventure", adventure.pk)
    assert shelf(colleague, show="mine") == ["C" * 116 + " (2)", "C" * 120] and len(shelf(dm)) == 1


def test_pictures_and_own_entries_go_with_the_last_that_holds_them(dm, posted, django_capture_on_commit_callbacks):
    def delete(adventure):
        with django_capture_on_commit_callbacks(execute=True):
            post(dm, "delete_adventure", adventure.pk, version=adventure.version)

    shown, told = (pictures.store_whole(picture(), "handouts") for _ in range(2))
    first, prized = crypt(dm, shown=shown), crypt(dm, shown=told)
    moth, prize, second = first.own_entries["moth"], prized.own_entries["moth"], library.add_copy(first, dm)
    posted.prizes.add(prize)
    log.write(posted.table, "page", {"label": "", "title": "A map", "picture": told})
    delete(first)
    assert default_storage.exists(shown) and get(dm, "adventure", second.pk).status_code == 200
    for each in (second, prized):
        delete(each)
    assert (default_storage.exists(shown), default_storage.exists(told)) == (False, True)
    assert list(Entry.objects.filter(pk__in=[moth.pk, prize.pk])) == [prize] and shelf(dm) == []


def test_nothing_is_deleted_that_has_changed_or_that_a_quest_plays(dm, posted):
    adventure = crypt(dm)
    writing.revise(adventure, 1, msgspec.structs.replace(adventure.content, story="More."))
    assert "had changed" in said(post(dm, "delete_adventure", adventure.pk, version=1))
    assert "stays with the quest" in said(post(dm, "delete_adventure", posted.adventure_id, version=1))
    assert dm.adventures.count() == 2


def test_a_person_recurs_by_name_across_a_dms_own_adventures(dm, colleague):
    first, second = crypt(dm, "First"), crypt(dm, "Second", person="ODDA")
    postings.post_from(dm, first)
    quest = postings.post_from(dm, crypt(colleague, "Lent", "shared", person="Hob"))
    found = [(each.person.name, each.adventures) for each in library.people_of(dm)]
    assert found == [("Hob", [quest.adventure]), ("Odda", [second, first])]
    page = parse(get(dm, "my_people", q="odd").text).all("main")[0].text
    assert "Second First" in page and "Hob" not in page
