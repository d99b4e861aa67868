"""An adventure's own entries go with its copies, and last for as long as anything shows or holds them."""

from django.core.files.storage import default_storage
from msgspec import structs

from adventures import library, writing
from characters import deleting
from characters.models import Character
from characters.per_game import GAME_CHARACTERS
from compendium import authoring
from quests import postings
from rules.adventures.files.reading import read
from tests.rules.adventures.dungeons import adventure, thing
from tests.rules.adventures.files.samples import ON_A_GRID, WITH_ENTRIES
from tests.site.adventures.parties import Party
from tests.site.adventures.writing.authors import Author
from tests.site.adventures.writing.test_files import imported
from tests.site.world import add_thing, entry, get, picture, post
from ui import pictures


def test_another_dms_quest_has_what_the_authors_private_foe_drops(dm, owner):
    written = read(WITH_ENTRIES.encode()).entries
    pike, tooth, _ = (authoring.write(dm, written[key].content) for key in ("pike", "tooth", "lure"))
    content = adventure({"pond": [thing("Wade", battle={"foes": {"pike": 1}})]})
    shared = writing.create(dm, content, {"pike": pike}, standing="shared")
    own = postings.post_from(owner, library.add_copy(shared, owner)).adventure.own_entries.values()
    assert [(each.content, each.author) for each in own] == [(pike.content, None), (tooth.content, None)]


def test_a_hero_who_was_given_an_adventures_item_can_be_deleted(dm, tamsin):
    lure = imported(dm, WITH_ENTRIES).own_entries["lure"]
    tamsin.possessions.create(entry=lure)
    deleting.delete(tamsin, version=Character.objects.get(pk=tamsin.pk).version)
    assert not Character.objects.filter(pk=tamsin.pk).exists()
    assert dm.adventures.get().own_entries["lure"] == lure


def test_a_maps_picture_stays_for_a_replay_when_the_last_copy_goes(
    dm, owner, ana, django_capture_on_commit_callbacks
):
    reading, ground = read(ON_A_GRID.encode()), pictures.store_whole(pictures.redrawn(picture()), "maps")
    plain = reading.entries["pen"].content
    own = imported(dm, ON_A_GRID).own_entries | {
        "pen": authoring.write(dm, structs.replace(plain, picture=ground))
    }
    shared = writing.create(dm, reading.adventure, own, standing="shared")
    copy = library.add_copy(shared, owner)
    party = Party(dm, shared, GAME_CHARACTERS["skirmish"].adopt(ana, entry("hero-bram", "skirmish")))
    party.do("Fight")
    authoring.revise(own["pen"], own["pen"].version, plain)
    with django_capture_on_commit_callbacks(execute=True):
        library.delete(copy)
    assert party.battle.state["picture"] == ground and default_storage.exists(ground)


def test_a_quest_that_is_passed_on_keeps_only_the_drafts_that_it_uses_and_as_they_were(dm, owner):
    written = read(WITH_ENTRIES.encode()).entries
    pike, tooth, lure = (authoring.write(dm, written[key].content) for key in ("pike", "tooth", "lure"))
    authoring.write(dm, structs.replace(entry("keese").content, name="Secret Heron"))
    quest = postings.post(dm, title="The Pond", story="It is deep.")
    add_thing(quest, "Wade", {"pike": pike, "lure": lure}, battle={"foes": {"pike": 1}})
    first = Author(dm, quest.adventure)
    first.add("fight")
    first.set("thing", "battle_foes_add", "Secret Heron")
    first.press("thing", "delete")

    post(dm, "pass_quest", quest.pk, to=owner.pk)
    for draft in (pike, tooth):
        authoring.revise(draft, draft.version, structs.replace(draft.content, name="Changed Since"))

    second = Author(owner, quest.adventure)
    second.add("fight")
    foes = second.options("thing", "battle_foes_add")
    assert "Old Pike" in foes and not {"Secret Heron", "Changed Since"} & set(foes)
    assert [each.name for each in second.adventure.own_entries.values()] == ["Old Pike", "Pike's Tooth"]
    assert "Pike's Tooth" in get(owner, "download_adventure", quest.adventure_id).text
    assert "Old Pike" in get(owner, "adventure", quest.adventure_id).text
    assert second.adventure.revisions.count() == 1  # Undo goes no further back than the second DM's own edit
