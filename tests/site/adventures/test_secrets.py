"""Nothing that a hero would not know reaches their player, by any page, push or download."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from adventures import writing
from combat import battles
from quests import party as parties
from quests import postings, sessions
from tests.rules.adventures.dungeons import adventure, door, thing
from tests.site.adventures.parties import Party
from tests.site.world import at_table, camp_tool, client_of, command, entry, get, load_dice, picture, refusal
from ui import pictures

ZUSH = "zush"  # in no real word, since the built-in jobs are on these pages too
TODAYS_DUNGEON = re.compile(rb'<article class="today\b.*?</article>', re.DOTALL)  # on some days, it is a volcano


def all_that_reaches(user, party):
    """Every answer that a page of this quest gives them, a push and the downloads among them."""
    quest, client = party.quest, client_of(user)
    table, addresses = quest.table_id, [quest.get_absolute_url(), "/", "/bounties/", "/inbox/", "/adventures/"]
    addresses += [reverse(name, args=[table]) for name in ("table", "table_as_text", "chat_commands", "catch_up")]
    addresses += [f"{reverse('earlier_lines', args=[table])}?upto={quest.table.last_number}"]
    addresses += [reverse(name, args=[quest.pk]) for name in ("journal", "journal_at_table")]
    addresses += [reverse(name, args=[quest.pk, 1]) for name in ("transcript", "download_transcript")]
    addresses += [quest.adventure.get_absolute_url(), quest.adventure.source.get_absolute_url()]
    addresses += [reverse("ledger", args=[member.character_id]) for member in quest.members.all()]
    for battle in quest.table.battles.all():
        addresses += [reverse("fighter", args=[table, battle.pk, "f1"]), reverse("ahead", args=[table, battle.pk])]
    answers = [TODAYS_DUNGEON.sub(b"", client.get(address).content) for address in addresses]
    with ZipFile(BytesIO(client.get(reverse("export_account")).content)) as download:
        answers += map(download.read, download.namelist())
    return b" ".join(answers).decode(errors="replace").lower()


@pytest.mark.once
def test_nothing_unseen_hidden_or_for_the_dm_reaches_a_player_or_a_spectator(dm, tamsin, ana, outsider):
    riddle = {"question": "What runs?", "answers": ["zush answer"], "hints": ["zush hint"]}
    phase = {"round": 9, "text": "zush phase", "add": {"freezard": 1}}
    hall = [
        thing(
            "Face", riddle=riddle, text="zush success", gives=["zush-mark"], notes="zush notes", voice="zush-hob"
        ),
        thing("Zush loose brick", hint="The mortar is new.", text="zush brick", gives=["zush-key"]),
        thing("Zush later talk", needs=["zush-mark"], voice="zush-ghost", ends="zush ending"),
        thing("Zush handout", dm_only=True, text="zush words"),
        thing("Open the chest", text="zush chest", loot={"keepsake": "Zush Ring"}),
        thing("Poke the nest", battle={"foes": {"keese": 1}, "phases": [phase]}, text="zush victory"),
    ]
    rooms = {
        "zush-start": {"name": "Hall", "text": "A hall.", "notes": "zush notes", "things": hall},
        "zush-vault": {"text": "zush text", "scenery": "volcano", "things": [thing("Zush thing")]},
        "zush-nook": {"text": "zush text"},
    }
    doors = [
        door("zush-start", "zush-vault", needs=["zush-mark"], text="A slab.", notes="zush notes"),
        door(
            "zush-start", "zush-nook", hint="A draught.", name="Zush crack", text="zush door", spends=["zush-key"]
        ),
    ]
    people = {"zush-hob": {"name": "Hob", "notes": "zush notes"}, "zush-ghost": {"name": "Zush Ghost"}}
    content = adventure(
        rooms, doors, {"zush-mark": {}, "zush-key": {"name": "Zush Key"}}, people=people, notes=ZUSH
    )
    party = Party(dm, content, tamsin)
    party.quest.table.seats.create(user=outsider, watching=True)
    party.do("Face")
    party.overrule("give", "zush-mark")
    party.overrule("take", "zush-mark")
    party.tap("Answer", words="a dog")

    def check():
        for user in (ana, outsider):
            whole = all_that_reaches(user, party)
            assert "a hall." in whole and "the mortar is new." in whole
            assert [each for each in (ZUSH, "volcano", "freezard") if each in whole] == []
        assert ZUSH in all_that_reaches(dm, party)

    check()
    party.do("Poke the nest")
    check()
    party.end_battle(winner=None)
    sessions.close(party.quest)
    check()


def test_what_is_hidden_is_refused_in_the_same_words_as_what_is_not_there(dm, tamsin, ana):
    hall = [thing("Brick", hint="Mortar."), thing("Handout", dm_only=True), thing("Later", needs=["mark"])]
    rooms = {"hall": hall, "nook": [thing("Tin")]}
    party = Party(
        dm, adventure(rooms, [door("hall", "nook", hint="A draught.")], {"mark": {}}), tamsin, answers_itself=True
    )
    tried = [f"do:{party.id_of(name)}" for name in ("Brick", "Handout", "Later", "Tin")]
    tried += [
        f"take:{party.id_of(('hall', 'nook'))}",
        "do:nothing",
        "take:nothing",
        "fly:away",
        f"answer:{party.id_of('Brick')}",
    ]
    answers = {refusal(at_table(ana, "attempt_deed", party.pk, deed=deed)) for deed in tried}
    assert answers == {"That is no longer here to be done."}


def test_before_the_first_session_a_player_sees_nothing_of_the_first_room(dm, tamsin, ana):
    upload = pictures.store_whole(picture(), "handouts")
    start = {"name": "Zush Hall", "text": ZUSH, "picture": upload, "scenery": "volcano"}
    quest = postings.post(dm, writing.create(dm, adventure({"hall": start})), title="A Job", story="Go.")
    parties.join(quest, tamsin)
    page = get(ana, "table", quest.table_id).content.decode().lower()
    assert ZUSH not in page and "volcano" not in page
    assert get(ana, "room_picture", quest.pk, quest.rooms.get().pk).status_code == 404
    sessions.open_next(quest)
    assert get(ana, "room_picture", quest.pk, quest.rooms.get().pk).status_code == 200


@pytest.fixture
def split(dm, tamsin, dorrum, ana, cai):
    """Tamsin is in the garden, and Dorrum, who is the scene, in the cellar."""
    cellar = {"name": "Zush Cellar", "text": "zush damp", "picture": pictures.store_whole(picture(), "handouts")}
    cellar["things"] = [
        thing("Zush chest", loot={"rupees": 7, "items": {"deku-nut": 1}}),
        thing("Zush heave", check={"kind": "power", "number": 1, "reason": ZUSH}),
        thing("Zush bats", battle={"foes": {"keese": 1}}),
    ]
    rooms = {"hall": [], "garden": [thing("Smell the roses", text="Sweet.")], "cellar": cellar}
    party = Party(dm, adventure(rooms, [door("hall", "garden"), door("hall", "cellar")]), tamsin, dorrum)
    camp_tool(party.quest, "split", doors=[party.id_of(("hall", to)) for to in ("garden", "cellar")])
    for user, way in zip((ana, cai), party.quest.rooms.get().ways, strict=True):
        assert at_table(user, "pick_way", party.pk, way=way).status_code == 204
    at_table(dm, "settle_ways", party.pk, go="")
    assert party.rooms == ["garden", "cellar"]
    return party


@pytest.mark.once
def test_a_split_group_reads_only_what_its_own_heroes_would(split, dm, ana, cai, dorrum):
    table = split.quest.table_id
    split.do("Zush chest", cai)
    split.do("Zush heave", cai)
    split.roll(cai)
    camp_tool(split.quest, "recruit", leader=dorrum.pk, creature=entry("moblin").pk, called="Zush Moblin")
    said = [(cai, "zush"), (cai, "/me is zushed"), (cai, "$1d6 zush"), (dm, "/n zush"), (dm, "/as Zush: zush")]
    for user, text in said:
        assert at_table(user, "say", table, text=text).status_code == 204
    at_table(cai, "say", table, text="/ooc back in five")
    split.do("Smell the roses")
    split.do("Zush bats", cai)
    at_table(dm, "pause", table, split.battle.pk, paused="yes")
    at_table(ana, "say", table, text="Lovely weather.")

    def check():
        whole = all_that_reaches(ana, split)
        assert "back in five" in whole and "sweet." in whole
        assert [each for each in (ZUSH, "keese", "deku nut") if each in whole] == []
        assert "Zush bats" in split.log(cai) and "Sweet." not in split.log(cai) and "Lovely" not in split.log(cai)

    check()
    assert get(ana, "room_picture", split.pk, split.quest.rooms.get(key="cellar").pk).status_code == 404
    command(dm, split.battle, "SetVitals", fighter="f1", hearts=0)
    at_table(dm, "close_battle", table, split.battle.pk, version=split.battle.version)
    assert dorrum.ledger.filter(why__startswith="Battle: ").exists()
    sessions.close(split.quest)
    check()


@pytest.mark.once
def test_heroes_who_meet_again_share_their_map_and_their_words(split, ana, cai):
    cellar = split.quest.rooms.get(key="cellar")
    assert (
        refusal(at_table(ana, "attempt_deed", split.pk, deed=f"walk:{cellar.pk}"))
        == "No open way leads there from here."
    )
    split.do("Hall")
    split.do("Hall", cai)
    at_table(cai, "say", split.quest.table_id, text="It was damp.")
    assert "It was damp." in split.log()
    split.do("Zush Cellar")
    assert split.rooms == ["cellar", "cellar"]


def test_a_players_own_move_does_not_change_whom_the_dm_is_talking_to(split, dm, cai):
    at_table(dm, "let_it_answer", split.pk, on="yes")
    split.do("Hall")
    at_table(dm, "say", split.quest.table_id, text="/n zush")
    assert ZUSH not in split.log()


def test_a_hero_who_is_brought_into_the_others_battle_sees_it_from_then_on(split, dm, ana, cai, tamsin):
    split.do("Zush bats", cai)
    battle = split.battle
    assert split.page().by_id("turn") is None
    battles.add_hero(split.quest.table.seats.get(is_dm=True), battle.pk, battle.version, tamsin)
    assert split.page().by_id("turn")


def test_what_a_private_check_tells_is_read_only_by_each_who_passes(dm, tamsin, dorrum, ana, cai, monkeypatch):
    check = {"kind": "wisdom", "number": 1, "private": True}
    party = Party(dm, adventure({"hall": [thing("Chill", on_entry=True, check=check, text=ZUSH)]}), tamsin, dorrum)
    load_dice(monkeypatch, {"c": 10})
    party.roll(ana)
    assert ZUSH in party.log(ana) and ZUSH not in all_that_reaches(cai, party)
    party.roll(cai)
    assert [party.log(each).count(ZUSH) for each in (ana, cai)] == [1, 1]
