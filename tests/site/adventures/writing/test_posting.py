"""Quests are posted from adventures, and play their own copies (V17)."""

from msgspec import structs

from adventures import library, writing
from adventures.models import Adventure
from quests import endings, party, postings, sessions
from quests.forms.postings import QuestForm
from quests.models import Quest
from tests.release.pages import parse
from tests.site.adventures.writing.test_library import crypt
from tests.site.world import add_thing, get, overrule, post, said


def change(adventure, **fields):
    adventure = Adventure.objects.get(pk=adventure.pk)
    return writing.revise(adventure, adventure.version, structs.replace(adventure.content, **fields))


def form_of(user, route, *args):
    return dict(parse(get(user, route, *args).text).all("main")[0].all("form")[0].fields())


def test_one_tap_posts_a_quest_with_the_forms_defaults(dm):
    adventure = Adventure.objects.get(key="skirmish/stolen-spoons")
    answer = post(dm, "post_from_adventure", adventure.pk)
    quest = Quest.objects.get()
    assert (answer["Location"], quest.title, quest.story) == (
        quest.get_absolute_url(),
        adventure.title,
        adventure.story,
    )
    blank = QuestForm(None, dm, game="skirmish")
    usual = {name: field.initial for name, field in blank.fields.items() if field.initial is not None}
    assert {name: getattr(quest, name) for name in usual} == usual and "advancement_points" in usual
    assert quest.adventure != adventure and quest.adventure.data == adventure.data


def test_the_form_picks_an_adventure_and_takes_from_it_what_is_left_blank(dm, owner):
    adventure, private, typed = crypt(dm), crypt(owner, "Not Mine"), form_of(dm, "post_quest")
    assert "Not Mine" not in get(dm, "post_quest").text
    assert post(dm, "post_quest", **typed).text.count("This field is required") == 2
    assert post(dm, "post_quest", **typed | {"adventure": private.pk}).status_code == 200
    post(dm, "post_quest", **typed | {"adventure": adventure.pk, "title": "Tuesday's"})
    quest = Quest.objects.get()
    assert (quest.title, quest.story, quest.scenery) == ("Tuesday's", "Something stirs.", "shrine")
    assert quest.adventure.source == adventure


def test_a_quest_that_has_not_begun_takes_the_new_version(dm, tamsin):
    party.join(quest := postings.post_from(dm, adventure := crypt(dm), title="My own title"), tamsin)
    assert "Take the new version" not in get(dm, "quest", quest.pk).text
    change(adventure, start="lair", story="It woke.", title="The Tomb")
    assert "Take the new version" in get(dm, "quest", quest.pk).text
    assert "Its adventure" not in get(tamsin.owner, "quest", quest.pk).text
    post(dm, "take_new_version", quest.pk, version=1)
    quest = Quest.objects.get()
    assert (quest.title, quest.story, str(quest.members.get().room)) == ("My own title", "It woke.", "Hush lair")
    assert dm.adventures.count() == 2 and "no newer" in said(post(dm, "take_new_version", quest.pk, version=1))
    change(adventure, story="Again.")
    sessions.open_next(quest)
    assert "Take the new version" not in get(dm, "quest", quest.pk).text
    assert "has begun" in said(post(dm, "take_new_version", quest.pk, version=1))


def test_the_new_version_never_costs_the_dm_their_edits(dm):
    quest = postings.post_from(dm, adventure := crypt(dm))
    change(adventure, story="It woke.")
    add_thing(quest, "My own trap")
    assert "had changed" in said(post(dm, "take_new_version", quest.pk, version=1))
    assert "You have edited" in get(dm, "quest", quest.pk).text
    assert "The Crypt (2)" in said(post(dm, "take_new_version", quest.pk, version=2))
    assert "My own trap" in str(dm.adventures.get(title="The Crypt (2)").data)
    assert "My own trap" not in str(Quest.objects.get().adventure.data)


def test_a_blank_quest_follows_its_title_and_is_saved_as_an_adventure_even_when_ended(dm, quest):
    post(dm, "edit_quest", quest.pk, **form_of(dm, "edit_quest", quest.pk) | {"title": "The Deep Well"})
    add_thing(quest, "A bucket")
    endings.finish(quest, dm)
    post(dm, "save_as_adventure", quest.pk)
    saved = dm.adventures.in_the_library().get()
    assert (saved.title, saved.story, saved.standing) == ("The Deep Well", "It is dry.", "private")
    assert "A bucket" in str(postings.post_from(dm, saved).adventure.data)


def test_a_quest_goes_on_when_it_is_passed_on_and_its_source_is_deleted(dm, owner):
    quest = postings.post_from(dm, adventure := crypt(dm, "Secret Title"), title="A Job")
    postings.pass_on(quest, dm, owner)
    change(adventure, story="Still private.")
    assert get(dm, "adventure", quest.adventure_id).status_code == 404
    assert "no newer" in said(post(owner, "take_new_version", quest.pk, version=1))
    library.delete(adventure)
    assert "Regal Mothula" in get(owner, "adventure", quest.adventure_id).text
    assert get(owner, "quest", quest.pk).status_code == 200


def test_the_outcome_starts_from_the_ending_on_offer(dm, quest):
    ending = add_thing(quest, "Draw water", ends="The well is full.")
    assert form_of(dm, "end_quest", quest.pk)["outcome"] == ""
    overrule(quest, play=ending.id)
    assert form_of(dm, "end_quest", quest.pk)["outcome"] == "The well is full."
