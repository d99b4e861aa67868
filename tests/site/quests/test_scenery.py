from importlib import import_module
from unittest.mock import Mock

import pytest
from django.db import connections

from adventures import writing
from quests import party, postings, sessions
from quests.models import Poster, Quest
from quests.sample import load_sample
from tables.models import Table
from tests.site.world import (
    add_room,
    add_thing,
    at_table,
    camp_tool,
    change_room,
    entry,
    get,
    overrule,
    post,
    refusal,
    start_battle,
)
from ui.art.catalogue import drawings
from ui.versions import Stale
from zurpg_site.backups import rows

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
@pytest.mark.once
def test_a_battle_takes_the_encounters_scenery_or_the_rooms_or_the_quests(
    quest, ana, of_place, of_encounter, expected
):
    postings.revise(quest, scenery="snow")
    overrule(quest, walk=add_room(quest, scenery=of_place))
    overrule(quest, play=add_thing(quest, dm_only=True, battle={"foes": {"keese": 1}, "scenery": of_encounter}).id)
    assert quest.table.battles.open().exists()
    assert shown(ana, quest) == {expected}


@pytest.mark.once
def test_a_new_room_keeps_the_scenery_that_it_was_named_with(quest, ana, tamsin, dorrum):
    everyone = [tamsin.pk, dorrum.pk]
    camp_tool(quest, "move", who=everyone, called="The Pit", scenery="volcano")
    pit = quest.rooms.get(is_scene=True).key
    camp_tool(quest, "move", who=everyone, called="Outside")
    assert shown(ana, quest) == {"meadow"}
    camp_tool(quest, "move", who=everyone, to=pit, scenery="snow")
    assert shown(ana, quest) == {"volcano"}


def test_an_edit_of_a_room_reaches_those_who_are_in_it_and_no_others(quest, ana):
    here, ahead = add_room(quest, text="A hal"), add_room(quest, "Vault")
    overrule(quest, walk=here)
    change_room(quest, here, name="Long Hall", text="Wet underfoot", scenery="cave")
    change_room(quest, ahead, text="Dry as dust", scenery="lair")
    page = get(ana, "table", quest.table_id).text
    assert [words in page for words in ("Long Hall", "Wet underfoot", "Dry as dust")] == [True, True, False]
    assert shown(ana, quest) == {"cave"}


@pytest.mark.once
def test_scenery_changed_at_the_table_lasts_and_is_not_undone_by_an_older_form(quest, ana):
    hall, yard = add_room(quest, "Hall"), add_room(quest, "Yard")
    overrule(quest, walk=hall)
    room, older = quest.rooms.get(is_scene=True), quest.adventure
    assert refusal(camp_tool(quest, "scenery", room=room.pk, scenery="shrine")) is None
    with pytest.raises(Stale):
        writing.revise(older, older.version, older.content)
    overrule(quest, walk=yard)
    assert "scene has moved" in refusal(camp_tool(quest, "scenery", room=room.pk, scenery="snow"))
    overrule(quest, walk=hall)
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
    for quest in Quest.objects.all():
        content = quest.adventure.content
        staged = [content, *content.rooms.values(), *(each.battle for _, each in content.things() if each.battle)]
        assert {quest.scenery, *(each.scenery for each in staged if each.scenery)} <= set(drawings("scenery"))
    assert {each.figure for each in Poster.objects.all()} <= set(drawings("figures"))


def test_samples_that_were_loaded_without_scenery_get_it_wherever_none_is_chosen(tmp_path):
    migration = import_module("quests.migrations.0011_sample_scenery")
    with rows.sqlite_at(tmp_path / "then.sqlite3") as then:
        models = rows.make_tables(then, [("characters", "0010_appearance"), *migration.Migration.dependencies])
        connections[then].disable_constraint_checking()  # these rows have no table and no DM

        def stored(name):
            return models.get_model("quests", name).objects.using(then)

        shrine, road = (
            stored("Quest").create(key=key, table_id=number)
            for number, key in enumerate(["sample:sunken-shrine", "sample:salt-road"], 1)
        )
        belfry = stored("Prepared").create(quest=shrine, kind="place", title="The Belfry", order=1)
        stored("Prepared").create(quest=road, kind="place", title="The Ford", order=1, scenery="volcano")
        stored("Room").create(quest=shrine, prepared=belfry)
        stored("Poster").create(key="sample:baron-bristle", rupees=1)
        migration.dress_samples(Mock(get_model=lambda _, name: Mock(objects=stored(name))), None)
        room = stored("Room").get()
        assert (room.scenery, room.prepared.scenery, room.quest.scenery) == ("tower", "tower", "marsh")
        assert stored("Prepared").get(title="The Ford").scenery == "volcano"
        assert stored("Poster").get().figure == "moblin"
