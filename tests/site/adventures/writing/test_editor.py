"""What the adventure editor's buttons and fields make."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from adventures import built_in, library, writing
from adventures.editor.doors import DoorSlip
from adventures.editor.things import ThingSlip
from adventures.editor.work import Spot, Work
from adventures.models import Adventure
from compendium.models import Entry
from rules.adventures import model
from rules.adventures.authoring import patterns
from rules.adventures.model import Battle, Check, Door, Loot, Phase, Riddle, Room
from rules.games import GAMES
from tests.site.adventures.parties import millers_cellar
from tests.site.adventures.writing.authors import Author
from tests.site.world import entry, get, picture


@pytest.fixture
def author(dm):
    return Author(dm, library.start(dm, "zurpg", "The Mill"))


def open_door(author, place=-1):
    author.go(door=author.content.doors[place].id)


@pytest.mark.parametrize("game", ["zurpg", "skirmish"])
def test_each_pattern_is_valid_at_once_and_is_known_again(dm, game):
    author = Author(dm, library.start(dm, game, "Everything"))
    offered = patterns.starters(GAMES[game])
    assert set(patterns.PATTERNS) - set(offered) == ({"shop"} if game == "skirmish" else set())
    for pattern in offered:
        author.add(pattern)
        assert patterns.pattern_of(author.content, author.thing) == pattern


def test_rooms_are_joined_by_a_tap_between_them_or_from_a_list(author):
    hall, far = author.add_room("1 0 0"), author.add_room("0 1 0")
    assert author.answer["focus"] == author.field("room", "name").attributes["id"]
    author.go(room=far, door=author.content.doors[1].id)
    author.press("door", "delete")
    assert [door.between for door in author.content.doors] == [("start", hall)]
    author.press("adventure", "gap", "0 0 0,0 1 0")
    author.set("room", "join", "Room 2")
    author.set("room", "join", "Room 2")
    assert [door.between for door in author.content.doors[1:]] == [(far, "start"), (far, hall), (far, hall)]
    assert author.press("adventure", "square", "1 0 0") == "That square is taken, by the Room 2."
    assert author.press("adventure", "square", "1 x") == "There is no such square on the map."


def test_a_room_moves_to_another_floor_and_stairs_lead_to_a_new_one(author):
    author.press("room", "stairs", "down")
    cellar = author.at.room
    author.go(room=cellar, moving="yes", floor="-2")
    assert "Basement 2" in author.page.text
    author.press("adventure", "square", "1 1 -2")
    assert (author.content.rooms[cellar].at, author.content.rooms[cellar].floor) == ((1, 1), -2)
    assert author.content.doors[0].between == ("start", cellar)


def test_deleting_the_start_moves_it_and_the_only_room_stays(author):
    hall = author.add_room("1 0 0")
    author.go(room="start")
    author.press("room", "delete")
    assert (author.content.start, author.content.doors, author.at.room) == (hall, (), hall)
    assert "its only one" in author.press("room", "delete")


def test_a_list_of_scenes_stays_a_chain_when_one_moves_or_goes(author):
    def chain():
        keys, joined = list(author.content.rooms), {frozenset(door.between) for door in author.content.doors}
        assert joined == set(map(frozenset, pairwise(keys)))
        assert author.content.start == keys[0]
        return [room.name for room in author.content.rooms.values()]

    author.go(view="list")
    author.set("room", "name", "Road")
    for _ in range(3):
        author.press("adventure", "next_scene")
    author.press("room", "shift", "earlier")
    assert chain() == ["Road", "Scene 2", "Scene 4", "Scene 3"]
    author.press("room", "delete")
    author.go(view="list", room="start")
    author.press("room", "shift", "later")
    assert chain() == ["Scene 2", "Road", "Scene 3"]


def test_a_lock_after_a_lever_makes_a_mark_that_reads_in_words_and_goes_with_the_lock(dm, author):
    author.set("room", "name", "Sluice")
    lever = author.add("lever")
    author.add_room("1 0 0")
    open_door(author)
    author.set("door", "lock", "after “Pull the lever” in the Sluice")
    (mark,) = author.content.doors[0].needs
    assert author.content.rooms["start"].things[0].gives == (mark,)
    assert "After “Pull the lever” in the Sluice" in author.page.text
    page = get(dm, "adventure", author.pk).content.decode()
    assert "“Pull the lever” done" in page
    assert f"after {lever}" not in page
    author.press("door", "take_off", f"needs {mark}")
    assert (author.content.tokens, author.content.rooms["start"].things[0].gives) == ({}, ())


def test_deleting_a_lever_unlocks_what_waited_for_it_and_says_so(author):
    lever = author.add("lever")
    author.add("chest")
    author.press("thing", "lock", f"after {lever}")
    author.go(thing=lever)
    author.press("thing", "delete")
    assert author.answer["news"] == "Deleted “Pull the lever”. “Open the chest” no longer waits for it."
    assert (author.content.tokens, author.content.rooms["start"].things[0].needs) == ({}, ())


def test_every_small_key_is_one_token_whether_the_chest_or_the_door_comes_first(author):
    author.add("chest")
    author.press("thing", "give", "new Small Key")
    author.press("thing", "give", "new Small Key")
    author.add_room("1 0 0")
    open_door(author)
    author.set("door", "lock", "a Small Key")
    author.set("door", "lock", "a Small Key")
    (key,) = author.content.tokens
    assert author.content.doors[0].spends == author.content.rooms["start"].things[0].gives == (key, key)


@pytest.mark.once
def test_a_dungeon_item_is_named_once_and_may_serve_as_a_tool(author):
    author.set("room", "name", "Vault")
    author.add("chest")
    author.press("thing", "give", "new Dungeon item")
    (key,) = author.content.tokens
    author.set(f"token {key}", "name", "Bomb Bag")
    author.set(f"token {key}", "serves_as", "Bomb")
    assert author.content.tokens[key] == model.Token("Bomb Bag", "bomb")
    author.add_room("1 0 0")
    open_door(author)
    author.set("door", "lock", "the Bomb Bag found in the Vault")
    author.go(pane="tokens", token=key)
    assert "It comes from “Open the chest” in the Vault." in author.page.text
    author.press("token", "delete")
    assert (author.content.tokens, author.content.doors[0].needs) == ({}, ())


def test_a_door_takes_a_tool_with_a_roll_and_leads_one_way(author):
    hall = author.add_room("1 0 0")
    open_door(author)
    author.set("door", "lock", "a Bomb")
    author.set("door", "counter", "4")
    author.set("door", "way", "Only from the Room 2")
    door = Door((hall, "start"), one_way=True, tool="bomb", counter=4, id=author.at.door)
    assert author.content.doors == (door,)
    author.press("door", "take_off", "tool")
    assert author.content.doors == (replace(door, tool="", counter=None),)


@pytest.mark.once
def test_a_talk_takes_its_persons_name_and_the_person_recurs_in_another_adventure(dm, author):
    author.add("talk")
    author.press("thing", "new_voice")
    author.set(f"person {author.thing.voice}", "name", "Wenna")
    author.set(f"person {author.thing.voice}", "picture", picture())
    assert author.thing.name == "Talk to Wenna"
    (wenna,) = author.content.people.values()
    assert wenna.picture.startswith("figures/")
    sequel = Author(dm, library.start(dm, "skirmish", "The Sequel"))
    sequel.add("talk")
    assert "Wenna" in sequel.page.text
    sequel.press("thing", "new_voice", "Wenna")
    assert sequel.content.people[sequel.thing.voice] == wenna
    sequel.press(f"person {sequel.thing.voice}", "delete")
    assert (sequel.thing.name, sequel.thing.voice) == ("Talk", "")


@pytest.mark.once
def test_phases_are_picked_in_words_and_follow_a_change_of_boss(author):
    author.add("boss")
    row = next(s for s in author.page.all("select") if "battle_foes" in s.attributes["name"]).attributes["name"]
    author.set("thing", row.rpartition("-")[2], "Octorok")
    assert author.thing.battle.phases == (Phase("octorok", 0.5), Phase("octorok", 0.25))
    cross = next(
        each for each in author.page.all("button") if each.attributes.get("aria-label") == "Remove phase 2"
    )
    assert author.press("thing", "remove_phase", cross.attributes["value"]) is None
    author.set("thing", "battle_phases_0_becomes", "Moblin")
    author.press("thing", "add_phase")
    author.set("thing", "battle_phases_1_when", "When Moblin falls")
    author.set("thing", "battle_phases_1_add_add", "Keese")
    status, field = (next(iter(each)) for each in (GAMES["zurpg"].phase_statuses(), GAMES["zurpg"].phase_fields()))
    author.set("thing", "battle_phases_1_status", status)
    author.set("thing", "battle_phases_1_to", "The party")
    author.set("thing", "battle_phases_1_field", field)
    author.set("thing", "battle_phases_0_share", "40")
    second = Phase("moblin", falls=True, add={"keese": 1}, status=status, to="party", field=field)
    assert author.thing.battle == Battle({"octorok": 1}, (Phase("octorok", 0.4, becomes="moblin"), second))
    assert author.press("thing", "remove", "battle_foes octorok") == "A battle needs a foe."
    assert "changed elsewhere" in author.press("thing", "remove_phase", "0 1")


def test_a_skirmish_battle_takes_a_map_and_its_loot_has_no_rupees(dm):
    author = Author(dm, library.start(dm, "skirmish", "The Ford"))
    author.add("fight")
    author.set("thing", "battle_map", str(entry("ruined-mill", "skirmish").pk))
    author.set("thing", "battle_surprise", "The foes")
    assert (author.thing.battle.map, author.thing.battle.surprise) == ("ruined-mill", "foes")
    assert author.field("thing", "loot_rupees") is author.field("thing", "shop") is None


@pytest.mark.once
def test_a_check_of_any_kind_gets_what_that_kind_needs(author):
    author.add("check")
    author.set("thing", "check_number", "")
    for kind in GAMES["zurpg"].camp.checks.kinds:
        assert author.set("thing", "check_kind", kind) is None
    author.set("thing", "check_kind", "spot")
    author.set("thing", "check_opponent", "Keese")
    author.set("thing", "check_quarry_hides", "on")
    assert author.thing.check == Check("spot", 5, "keese", "Try your luck", quarry_hides=True)


def test_a_riddle_loot_and_a_shop_are_stored_as_typed(author):
    author.add("riddle")
    author.set("thing", "riddle_question", "What?")
    author.set("thing", "riddle_answers", "a cog\r\n\r\n a gear ")
    author.set("thing", "loot_rupees", "20")
    author.set("thing", "loot_keepsake", "A tin whistle")
    author.set("thing", "loot_items_add", "Bomb")
    author.set("thing", "loot_items_add", "Bomb")
    author.set("thing", "shop", "on")
    author.set("thing", "ware", "Red Potion")
    assert author.thing.riddle == Riddle("What?", ("a cog", "a gear"))
    assert (author.thing.loot, author.thing.shop) == (Loot(20, {"bomb": 2}, 0, "A tin whistle"), ("red-potion",))
    assert author.set("thing", "riddle_answers", " ") == "A riddle needs a question and an answer."
    assert "cannot give a key or loot" in author.set("thing", "again", "on")


def test_a_thing_changes_its_place_and_its_room(author):
    hall = author.add_room("1 0 0")
    chest, lever = author.add("chest"), author.add("lever")
    author.press("thing", "shift", "earlier")
    assert [thing.id for thing in author.content.rooms[hall].things] == [lever, chest]
    author.set("thing", "room", "start")
    assert [(room, thing.id) for room, thing in author.content.things()] == [("start", lever), (hall, chest)]
    assert author.at.room == "start"


@pytest.mark.once
def test_a_dms_own_enemy_gets_a_key_and_stays_on_offer_once_retired(dm, author):
    rat = Entry.objects.create(**Entry.columns_for(replace(entry("keese").content, name="Mill Rat")), author=dm)
    author.add("fight")
    author.set("thing", "battle_foes_add", "Mill Rat")
    assert author.adventure.own_entries == {"mill-rat": rat}
    Entry.objects.filter(pk=rat.pk).update(retired=True)
    author.add("fight")
    author.set("thing", "battle_foes_add", "Mill Rat")
    assert "mill-rat" in author.thing.battle.foes


def test_a_room_takes_a_picture_and_what_is_no_picture_is_refused(author):
    author.set("room", "picture", picture())
    name = author.content.rooms["start"].picture
    shown = next(each for each in author.page.all("img") if "/pictures/" in each.attributes["src"])
    assert author.client.get(shown.attributes["src"]).status_code == 200
    junk = picture()
    junk.file.truncate(20)
    assert author.set("room", "picture", junk)
    assert author.content.rooms["start"].picture == name


def test_a_room_gets_a_door_to_its_only_neighbour_and_none_if_that_is_in_doubt(author):
    north = author.add_room("0 -1 0")
    east = author.add_room("1 0 0")
    south = author.add_room("0 1 0")
    author.add_room("1 -1 0")  # beside two rooms, neither of them chosen
    assert [door.between for door in author.content.doors] == [("start", north), ("start", east), ("start", south)]
    author.go(room=south)
    corner = author.add_room("1 1 0")
    assert author.content.doors[-1].between == (south, corner)


def test_a_quests_copy_leads_back_to_its_table(dm, quest):
    links = {each.text: each.attributes["href"] for each in Author(dm, quest.adventure).page.all("a")}
    assert links["The table"] == quest.table.get_absolute_url()


@pytest.mark.once
def test_the_verdict_names_a_key_that_nothing_gives_and_points_at_its_door(author):
    author.add_room("1 0 0")
    author.add("ending")
    author.go(door=(door := author.content.doors[0].id))
    author.press("door", "lock", "new Small Key")
    assert "Nothing gives a Small Key yet." in author.verdict()["words"]
    assert author.verdict()["doors"] == [door]
    author.go(room="start")
    author.add("chest")
    author.press("thing", "give", "new Small Key")
    assert author.verdict()["words"] == "It can be finished, and no party can get stuck."


def test_the_verdict_says_what_to_do_next_and_points_at_a_room_that_nobody_reaches(author):
    far = author.add_room("2 2 0")
    verdict = author.verdict()
    assert "add an Ending" in verdict["words"]
    assert "cannot be finished" not in verdict["words"]
    assert verdict["rooms"] == [far]
    author.add("ending")
    assert "the Room 2 never opens" in author.verdict()["words"].replace("The", "the")
    author.set("room", "join", "start")
    assert author.verdict()["words"] == "It can be finished, and no party can get stuck."


@pytest.mark.once
def test_every_part_of_an_adventure_from_a_file_opens_and_no_key_is_read(dm):
    content = millers_cellar()
    odd = content.with_room("an odd/key & more", Room("Attic"))
    author = Author(dm, writing.create(dm, odd))
    content = author.content
    spots = [{"thing": thing.id} for _, thing in content.things()] + [{"door": door.id} for door in content.doors]
    spots += [{"pane": "tokens", "token": key} for key in content.tokens] + [{"room": "an odd/key & more"}]
    for spot in spots:
        author.go(**spot)
        assert all(getattr(author.at, name) == value for name, value in spot.items())
        assert not [key for key in content.tokens if "-" in key and key in author.page.text]


def test_each_field_of_the_shipped_adventures_saves_unchanged(dm):
    built_in.install_adventures()
    tried = 0
    for shipped in Adventure.objects.exclude(key=""):
        adventure = writing.copy(shipped, dm)
        work = Work(adventure, dm, Spot())
        slips = [ThingSlip(work, thing.id) for _, thing in work.content.things()]
        slips += [DoorSlip(work, door.id) for door in work.content.doors]
        for slip in slips:
            for field in slip:
                # Lists that add something hold no value, and these three would start their part afresh.
                if field.initial is not None and field.name not in ("trial", "room", "shop"):
                    slip.savers[field.name](field.field.clean(field.value()))
                    tried += 1
        assert work.content == adventure.content
    assert tried > 500
