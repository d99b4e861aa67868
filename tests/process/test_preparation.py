"""A quest's list of prepared steps becomes its adventure, with nothing lost and nothing given away."""

import json
from functools import cache
from itertools import pairwise

import pytest

from tests.release.visiting import Visitor, ration
from tests.server import Server
from tests.sites import QUICK_PASSWORDS, database

PASSWORD = "a long lantern"
LONGEST = {"title": "t" * 120, "text": "x" * 10_000, "notes": "n" * 20_000}
UNDER_WAY, IN_BATTLE, AT_THE_LIMITS, ERASED, NOBODYS, UNPREPARED = range(1, 7)
UPGRADE = """
import json
from django.core.management import call_command
from adventures import writing
from quests.models import Quest
from tests.process.preparation import fill

pictures = fill()
call_command("migrate", verbosity=0, without_backup=True)
quests = {
    quest.pk: {
        **quest.adventure.data,
        "progress": quest.progress,
        "owner": quest.adventure.owner_id,
        "visited": [str(room) for room in quest.rooms.all()],
        "names": quest.adventure.describer.names,
        "pictures": [each.name for each in quest.adventure.pictures.all()],
        "faults": writing._faults(quest.adventure.content, quest.adventure.own_entries),
    }
    for quest in Quest.objects.all()
}
print(json.dumps([pictures, quests]))
"""


class Upgraded:
    def __init__(self, server):
        self.pictures, quests = json.loads(server.run(UPGRADE))
        self.quests = {int(id): each for id, each in quests.items()}
        self.person = cache(lambda name: Visitor.signing_in(server, name, PASSWORD))

    def rooms(self, quest):
        return {room["name"]: room for room in self.quests[quest]["rooms"].values()}

    def things(self, quest):
        return {each["name"]: each for room in self.rooms(quest).values() for each in room.get("things", ())}

    def named(self, quest, counts):
        return {self.quests[quest]["names"][key]: count for key, count in counts.items()}

    def play(self, quest, name):
        address, thing = f"/quests/{quest}/overrule/", self.things(quest)[name]
        response = self.person("Marin").ask("POST", address, [("play", thing["id"])])
        assert response.status == 204, response.body


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    upgraded = Upgraded(server := Server(tmp_path_factory.mktemp("prepared"), **database(), **QUICK_PASSWORDS))
    with server:
        yield upgraded
    assert "Traceback" not in server.output, server.output


def test_every_quest_has_an_adventure_with_no_faults_that_its_dm_can_read_and_download(site):
    assert [each["faults"] for each in site.quests.values()] == [[]] * 6
    assert site.quests[NOBODYS]["owner"] is None and list(site.rooms(UNPREPARED)) == ["Where the quest began"]
    for quest in set(site.quests) - {NOBODYS}:
        links = site.person("Marin").page(f"/quests/{quest}/").all("a")
        address = next(link.attributes["href"] for link in links if link.text == "Read it")
        assert site.person("Marin").read(address) and site.person("Marin").read(f"{address}download/")
        assert site.person("ana").get(address).status == 404


def test_places_are_a_chain_of_rooms_with_the_steps_after_each_in_their_order(site):
    rooms, stored = site.rooms(UNDER_WAY), site.quests[UNDER_WAY]
    assert [(name, [thing["name"] for thing in room.get("things", ())]) for name, room in rooms.items()] == [
        ("Where the quest began", ["Zzq plan", "The letter"]),
        ("Gate", ["A crate", "Zzq ambush", "Gate"]),
        ("Zzq detour", []),
        ("Hall", ["Zzq sneak", "Zzq hoard", "Zzq empty box", "Zzq sign", "Zzq fight"]),
        ("Zzq crypt", []),
        ("A shed", []),
        ("Lost well", []),
    ]
    doors = [[stored["rooms"][key]["name"] for key in door["between"]] for door in stored["doors"]]
    assert doors == [*map(list, pairwise(list(rooms)[:5])), ["Gate", "A shed"], ["A shed", "Lost well"]]
    assert len({tuple(room["at"]) for room in rooms.values()}) == len(rooms)


def test_each_step_keeps_its_words_and_its_terms(site):
    rooms, things = site.rooms(UNDER_WAY), site.things(UNDER_WAY)
    assert things["Zzq plan"]["notes"] == "Zzq twist.\n\nFor session 2."
    assert (things["The letter"]["text"], things["Zzq sign"]["text"]) == ("Come quickly.", "Zzq sign")
    assert rooms["Gate"]["notes"] == "Zzq guard.\n\nWhen the party came, this was “Old gate”.\n\nRusty."
    texts = [rooms[name]["text"] for name in ("Gate", "Hall", "A shed", "Lost well")]
    assert texts == ["Zzq rewritten.", "Pillars.", "Made up on the spot.", "Its step was deleted."]
    assert (rooms["Hall"]["scenery"], rooms["A shed"]["scenery"]) == ("shrine", "forest")
    check, loot, fight = things["Zzq sneak"]["check"], things["Zzq hoard"]["loot"], things["Zzq fight"]["battle"]
    assert site.quests[UNDER_WAY]["names"][check.pop("opponent")] == "Zzq Ogre"
    assert check == {"kind": "hide", "reason": "Zzq steps", "dice": -2, "hidden": True}
    assert (loot["rupees"], site.named(UNDER_WAY, loot["items"])) == (1_000_000, {"Zzq Charm": 1, "Bomb": 3})
    assert site.named(UNDER_WAY, fight.pop("foes")) == {"Zzq Ogre": 2, "Zzq Moth": 1}
    assert fight == {"veiled": True, "scenery": "lair"}


def test_an_encounter_on_a_grid_keeps_how_it_opens(site):
    toll, rematch = (site.things(IN_BATTLE)[name]["battle"] for name in ("Toll", "Zzq rematch"))
    assert toll == {"foes": {"bandit": 1}}
    assert site.quests[IN_BATTLE]["names"][rematch.pop("map")] == "Zzq Yard"
    assert rematch == {"foes": {"bandit": 2}, "surprise": "foes", "told_at_end": False}


def test_every_picture_is_kept_and_a_room_shows_the_one_that_the_party_saw(site):
    rooms, things, pictures = site.rooms(UNDER_WAY), site.things(UNDER_WAY), site.pictures
    assert sorted(site.quests[UNDER_WAY]["pictures"]) == sorted(pictures.values())
    assert (rooms["Gate"]["picture"], things["Gate"]["picture"]) == (pictures["Old gate"], pictures["Gate"])
    for name in ("Hall", "Zzq crypt", "Lost well", "The letter"):
        assert (rooms | things)[name]["picture"] == pictures[name]


def test_what_was_used_skipped_and_visited_stays_so(site):
    stored, things = site.quests[UNDER_WAY], site.things(UNDER_WAY)
    assert stored["progress"]["done"] == [things["The letter"]["id"], things["A crate"]["id"]]
    assert stored["progress"]["set_aside"] == [things["Zzq ambush"]["id"]]
    assert stored["visited"] == ["Where the quest began", "Gate", "A shed", "Lost well", "Hall"]
    assert "You skipped this place." in site.rooms(UNDER_WAY)["Zzq detour"]["notes"]


def test_the_longest_texts_are_whole_and_erased_ones_stay_erased(site):
    room = site.rooms(AT_THE_LIMITS)[LONGEST["title"]]
    for each in (room, room["things"][0]):
        assert each["text"] == LONGEST["text"] and each["notes"].startswith(LONGEST["notes"])
    assert "o" * 120 in room["notes"] and "v" * 10_000 in room["notes"]
    assert site.rooms(ERASED)["(deleted)"]["text"] == "(deleted)"
    assert "Pier" in site.rooms(ERASED)["(deleted)"]["notes"]


def test_players_see_nothing_unused_and_the_quests_play_on(site):
    ana, dm = site.person("ana"), site.person("Marin")
    pages = dict(ana.crawl(ration(lambda address: 0 if "?" in address or "/compendium/" in address else 6)))
    assert {f"/tables/{UNDER_WAY}/", f"/tables/{IN_BATTLE}/", f"/quests/{UNDER_WAY}/journal/"} <= set(pages)
    assert [address for address, page in pages.items() if b"zzq" in page.body.lower()] == []
    assert ana.page(f"/tables/{IN_BATTLE}/").by_id("turn")

    site.play(UNDER_WAY, "Zzq hoard")
    site.play(UNDER_WAY, "Zzq sneak")
    assert all(each in ana.page(f"/tables/{UNDER_WAY}/").text for each in ("Zzq Charm", "Zzq steps"))
    assert dm.ask("POST", f"/quests/{UNDER_WAY}/ways/settle/", [("go", "")]).status == 204
    log = ana.page(f"/tables/{UNDER_WAY}/").by_id("log").text
    assert "Tamsin arrives Left" in log and "Left behind: Dorrum" in log
    hall = next(key for key, room in site.quests[UNDER_WAY]["rooms"].items() if room["name"] == "Hall")
    assert dm.ask("POST", f"/quests/{UNDER_WAY}/overrule/", [("walk", hall)]).status == 204
    site.play(UNDER_WAY, "Zzq fight")
    assert "Zzq Moth" in dm.page(f"/tables/{UNDER_WAY}/").text
