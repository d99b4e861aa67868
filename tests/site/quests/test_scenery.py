from importlib import import_module

import pytest
from django.apps import apps

from quests import party, postings, sessions
from quests.models import Poster, Quest, Room
from quests.sample import load_sample
from tables.models import Table
from tests.site.world import (
    at_table,
    camp_tool,
    entry,
    get,
    post,
    refusal,
    start_battle,
)
from ui.art.catalogue import drawings

NOTICE = {"title": "The Well", "story": "Dry.", "difficulty": "fair", "length": 1, "party_size": 4}
NOTICE |= {"admission": "open", "rupees": 1, "heart_containers": 1}


def shown(user, quest):
    page = get(user, "table", quest.table_id).text
    return {key for key in drawings("scenery") if f"art/scenery/{key}." in page}


def test_a_quests_scenery_is_picked_on_its_notice_and_must_exist(dm):
    assert "moon is not one of" in post(dm, "post_quest", **NOTICE, scenery="moon").text
    post(dm, "post_quest", **NOTICE, scenery="cave")
    quest = Quest.objects.get()
    assert get(dm, "edit_quest", quest.pk).context["form"]["scenery"].value() == quest.scenery == "cave"


@pytest.mark.parametrize(
    ("of_place", "of_encounter", "expected"), [("", "", "snow"), ("cave", "", "cave"), ("cave", "lair", "lair")]
)
def test_a_battle_takes_the_encounters_scenery_or_the_rooms_or_the_quests(
    quest, ana, of_place, of_encounter, expected
):
    postings.revise(quest, scenery="snow")
    use(prepare(quest, "place", scenery=of_place))
    use(prepare(quest, "encounter", part_0=entry("keese").pk, scenery=of_encounter))
    assert shown(ana, quest) == {expected}


def test_a_new_room_keeps_the_scenery_that_it_was_named_with(quest, ana, tamsin, dorrum):
    everyone = [tamsin.pk, dorrum.pk]
    camp_tool(quest, "move", who=everyone, called="The Pit", scenery="volcano")
    camp_tool(quest, "move", who=everyone, called="Outside")
    assert shown(ana, quest) == {"meadow"}
    camp_tool(quest, "move", who=everyone, to=f"room-{quest.rooms.get(title='The Pit').pk}", scenery="snow")
    assert shown(ana, quest) == {"volcano"}


def test_an_edit_of_a_place_reaches_those_who_are_in_it_and_no_others(quest, dm, ana):
    here, ahead = prepare(quest, "place", text="A hal"), prepare(quest, "place", title="Vault")
    use(here)
    assert "Heroes are here now" in get(dm, "edit_prepared", quest.pk, here.pk).text
    post(dm, "edit_prepared", quest.pk, here.pk, version=here.version, title="Hall", text="Wet", scenery="cave")
    post(dm, "edit_prepared", quest.pk, ahead.pk, version=ahead.version, title="Vault", scenery="lair")
    room = quest.rooms.get(is_scene=True)
    assert (room.title, room.text, shown(ana, quest)) == ("Hall", "Wet", {"cave"})


def test_scenery_changed_at_the_table_lasts_and_is_not_undone_by_an_older_form(quest, dm, ana):
    hall, yard = prepare(quest, "place", title="Hall"), prepare(quest, "place", title="Yard")
    use(hall)
    room = quest.rooms.get(is_scene=True)
    assert refusal(camp_tool(quest, "scenery", room=room.pk, scenery="shrine")) is None
    older = post(dm, "edit_prepared", quest.pk, hall.pk, version=hall.version, title="Hall")
    assert "changed after you opened this form" in older.text
    use(yard)
    assert "scene has moved" in refusal(camp_tool(quest, "scenery", room=room.pk, scenery="snow"))
    use(hall)
    assert shown(ana, quest) == {"shrine"}


@pytest.mark.parametrize(("game", "foe"), [("zurpg", "keese"), ("skirmish", "bandit")])
def test_only_the_dm_changes_a_battles_scenery_and_no_move_goes_stale(dm, ana, game, foe):
    quest = postings.post(dm, game=game, title="The Well", story="It is dry.")
    post(ana, "adopt_hero", hero=entry("hero-bram" if game == "skirmish" else "hero-tamsin", game).pk)
    party.join(quest, ana.characters.get())
    sessions.open_next(quest)
    battle = start_battle(quest, foe)
    tool, version = ("tool", quest.table_id, battle.pk, "scenery"), battle.version
    assert "Change the scenery" in get(dm, "table", quest.table_id).text
    assert at_table(ana, *tool, version=version, scenery="snow").status_code == 403
    drawn_at = Table.objects.get(pk=quest.table_id).stage_number
    at_table(dm, *tool, version=version, scenery="tower")
    battle.refresh_from_db()
    assert (battle.scenery, battle.version, battle.table.stage_number > drawn_at) == ("tower", version, True)


def test_every_sample_names_drawings_that_exist(owner):
    load_sample()
    staged = [*Quest.objects.all(), *Prepared.objects.filter(kind__in=["place", "encounter"])]
    assert {each.scenery for each in staged} <= set(drawings("scenery"))
    assert {each.figure for each in Poster.objects.all()} <= set(drawings("figures"))


def test_samples_that_were_loaded_without_scenery_get_it_wherever_none_is_chosen(owner):
    load_sample()
    Quest.objects.update(scenery="")
    Poster.objects.update(figure="")
    Prepared.objects.update(scenery="")
    Prepared.objects.filter(title="The Ford").update(scenery="volcano")
    belfry = Prepared.objects.get(title="The Belfry")
    room = Room.objects.create(quest=belfry.quest, prepared=belfry)
    import_module("quests.migrations.0011_sample_scenery").dress_samples(apps, None)
    room.refresh_from_db()
    assert (room.scenery, room.prepared.scenery, room.quest.scenery) == ("tower", "tower", "marsh")
    assert Prepared.objects.get(title="The Ford").scenery == "volcano"
    assert not Poster.objects.filter(figure="").exists()
