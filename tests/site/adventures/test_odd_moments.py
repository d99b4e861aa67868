"""What comes at an odd moment: a late tap, an edit in mid-play, a closed session, an empty room."""

import pytest
from msgspec import structs

from characters import roster
from compendium.models import Entry
from quests import party as parties
from quests import sessions
from quests.camp.company import Company
from rules.adventures.model import Token
from rules.skirmish.content.entries import Map
from tests.rules.adventures.dungeons import adventure, door, thing
from tests.site.adventures.parties import Party
from tests.site.world import add_thing, at_table, change_room, entry, load_dice, refusal, rewrite

BATS = thing("Bats", on_entry=True, battle={"foes": {"keese": 1}})
FACE = thing("Face", riddle={"question": "What runs?", "answers": ["river"]})
MOVED_ON = "The party has just moved on, so nothing was done."


@pytest.fixture
def party_in(dm, tamsin, dorrum):
    return lambda *parts, **more: Party(dm, adventure(*parts), tamsin, dorrum, **more)


def hidden_fields(party, user, form):
    fields = party.page(user).by_id(form).all("input")
    return {each.attributes["name"]: each.attributes["value"] for each in fields}


@pytest.mark.once
def test_two_players_who_tap_one_door_do_not_send_the_party_there_and_back(party_in, cai):
    party = party_in({"hall": [], "den": []}, [door("hall", "den")], answers_itself=True)
    late = hidden_fields(party, cai, "deeds") | {"deed": party.button("East", cai).attributes["value"]}
    party.do("East")
    assert (refusal(at_table(cai, "attempt_deed", party.pk, **late)), party.rooms) == (MOVED_ON, ["den", "den"])
    party.do("West", cai, **hidden_fields(party, cai, "deeds"))
    assert party.rooms == ["hall", "hall"]


def test_nor_does_a_dm_with_two_tabs(party_in, dm):
    party = party_in({"hall": [], "den": []}, [door("hall", "den")])
    go = hidden_fields(party, dm, "script") | {"play": party.id_of(("hall", "den"))}
    assert [refusal(at_table(dm, "overrule", party.pk, **go)) for _ in "12"] == [None, MOVED_ON]
    assert party.rooms == ["den", "den"]


def test_a_battle_that_cannot_start_unasked_stops_nothing_and_only_the_dm_is_told_why(dm, ana):
    hero = roster.adopt(ana, Entry.objects.heroes("skirmish")[0])
    foe = Entry.objects.filter(game="skirmish", kind="enemy").first().key
    first = thing("Scouts", on_entry=True, battle={"foes": {foe: 1}})
    crowd = thing("Crowd", on_entry=True, battle={"foes": {foe: 9}, "map": "closet"})
    own = {"closet": Entry.objects.create(**Entry.columns_for(Map("Closet", ("P.", ".F"))))}
    party = Party(dm, adventure({"hall": [first, crowd]}, game="skirmish"), hero, own=own)
    party.end_battle()
    assert party.battle is None
    assert "“Crowd” could not begin. The map has no free square left." in party.log(dm)
    assert "free square" not in party.log()


def test_an_ambush_that_came_due_between_sessions_begins_with_the_next(party_in):
    party = party_in({"hall": []})
    sessions.close(party.quest)
    add_thing(party.quest, **BATS)
    sessions.open_next(party.quest)
    assert party.battle.title == "Bats"


def test_nobody_slips_past_an_ambush_because_the_hero_who_had_to_roll_has_left(party_in, dorrum, cai):
    darts = thing("Darts", on_entry=True, check={"kind": "courage", "number": 3})
    party = party_in({"hall": [darts, BATS], "den": []}, [door("hall", "den")], answers_itself=True)
    party.roll()
    parties.leave(party.quest, dorrum, by=cai)
    party.tap("East")
    assert party.rooms == ["hall"] and party.battle.title == "Bats"


def test_a_party_that_escapes_twice_falls_back_two_rooms(party_in):
    rooms = {"hall": [], "roost": [BATS | {"again": True}], "lair": [BATS | {"name": "Boss"}]}
    party = party_in(rooms, [door("hall", "roost"), door("roost", "lair")], answers_itself=True)
    party.do("East")
    party.end_battle()
    party.do("East")
    party.end_battle(winner=None)
    party.end_battle(winner=None)
    assert (party.rooms, party.battle) == (["hall", "hall"], None)


@pytest.mark.once
def test_a_check_that_everyone_passes_takes_its_key_once(party_in, cai, monkeypatch):
    crank = thing("Crank", again=True, spends=["coin"], check={"kind": "power", "number": 1}, text="It turns.")
    party = party_in({"hall": [thing("Purse", gives=["coin", "coin"]), crank]})
    load_dice(monkeypatch, {"c": 10})
    party.do("Purse")
    party.overrule("play", "Crank")
    party.roll()
    party.roll(cai)
    assert (party.tokens, party.log().count("It turns.")) == ({"coin": 1}, 1)
    party.do("Crank")
    party.roll()
    assert party.tokens == {}


def test_the_dm_can_turn_down_the_answer_to_a_riddle_that_they_have_deleted(party_in):
    party = party_in({"hall": [FACE]})
    party.do("Face")
    party.tap("Answer", words="river")
    change_room(party.quest, "hall", things=())
    assert party.judge(yes=False) is None
    assert not party.quest.members.exclude(proposal=None).exists()


def test_a_riddle_that_is_set_aside_takes_no_more_answers(party_in):
    party = party_in({"hall": [FACE]})
    party.do("Face")
    party.overrule("set_aside", "Face")
    assert [each.text for each in party.buttons() if each.text in ("Face", "Answer")] == []


@pytest.mark.once
def test_a_door_that_is_made_to_wait_for_what_the_party_has_done_still_opens(party_in):
    party = party_in({"hall": [thing("Pull", text="Clunk.")], "den": []}, [door("hall", "den")])
    party.do("Pull")

    def after_the_lever(content):
        hall = content.rooms["hall"]
        hall = structs.replace(hall, things=(structs.replace(hall.things[0], gives=("pulled",)),))
        doors = (structs.replace(content.doors[0], needs=("pulled",)),)
        return structs.replace(content.with_room("hall", hall), doors=doors, tokens={"pulled": Token()})

    rewrite(party.quest, after_the_lever)
    party.do("East")
    assert party.rooms == ["den", "den"]


def test_a_secret_that_waits_on_the_dms_bookkeeping_keeps_its_name_when_it_is_found(party_in):
    body = thing("Bury the traitor", hint="Soft earth.", needs=["betrayed"])
    party = party_in({"hall": [body]}, [], {"betrayed": {}})
    party.do("Look closer")
    assert "traitor" not in party.log()


@pytest.mark.parametrize("name", ["Chest", ("hall", "den")])
@pytest.mark.once
def test_the_dms_buttons_are_refused_once_every_hero_has_left(party_in, tamsin, dorrum, name):
    party = party_in({"hall": [thing("Chest", loot={"items": {"bomb": 1}})], "den": []}, [door("hall", "den")])
    party.overrule("force", ("hall", "den"))
    for hero in (tamsin, dorrum):
        parties.leave(party.quest, hero, by=hero.owner)
    assert party.overrule("play", name) == "No hero is in the party just now."


def test_an_undo_is_refused_if_the_item_that_it_would_bring_back_has_been_deleted(party_in, dm):
    party = party_in({"hall": []})
    draft = Entry.objects.create(**Entry.columns_for(entry("bomb").content), author=dm)
    lying = party.quest.rooms.get().loot.create(entry=draft)
    at_table(dm, "remove_loot", party.pk, loot=lying.pk)
    draft.delete()
    assert party.undo() == "That step can no longer be undone: something that it took away has been deleted."


@pytest.mark.parametrize("movers", [1, 2])
def test_a_page_is_drawn_though_heroes_move_while_it_is_read(party_in, dm, ana, monkeypatch, movers):
    party = party_in({"hall": [thing("Heave", check={"kind": "power", "number": 1})], "den": []})
    party.overrule("play", "Heave")
    members, hall, den = party.quest.members, party.quest.rooms.get(), party.quest.rooms.create(key="den")
    read = Company.__init__

    def move_and_read(*args, **more):
        members.filter(pk__in=[each.pk for each in members.all()][:movers]).update(room=den)
        read(*args, **more)

    monkeypatch.setattr(Company, "__init__", move_and_read)
    for user in (dm, ana):
        members.update(room=hall)
        assert "Tamsin" in party.page(user).by_id("camp").text
