"""What each seat sees of a room: its stage, its buttons and its map."""

import pytest

from adventures import writing
from quests import party as joining
from quests import postings
from quests.camp.panels import MOST_ROOMS_PUSHED
from quests.models import Quest
from tests.release.pages import parse
from tests.rules.adventures.dungeons import adventure, door, thing
from tests.site.adventures.parties import Party, millers_cellar
from tests.site.world import at_table, camp_tool, get, refusal

WARDEN = "Captain Brine: Warden of the Lower Stair and of Its Many Keys"
SECRETIVE = adventure(
    {
        "hush-hall": {
            "name": "The Hall",
            "notes": "Hush, the floor is thin.",
            "things": [
                thing("Pull the lever", gives=["hush-lever"]),
                thing("Hush, a loose brick", hint="The mortar is new.", loot={"rupees": 5}),
                thing("Hush, the ghost's tale", voice="hush-ghost", text="Hush.", dm_only=True),
                thing("Ask the owl", voice="hush-owl", riddle={"question": "Who?", "answers": ["hushabye"]}),
            ],
        },
        "hush-vault": [thing("Hush, a chest", loot={"rupees": 1})],
        "hush-den": [],
    },
    [
        door("hush-hall", "hush-vault", needs=["hush-bolt"]),
        door("hush-hall", "hush-den", hint="A draught.", text="Hush, a crack."),
    ],
    tokens={"hush-lever": {}, "hush-bolt": {}},
    people={"hush-ghost": {"name": "Hush the ghost"}, "hush-owl": {"name": "The Owl", "notes": "Hush."}},
)


@pytest.fixture
def cellar(dm, tamsin, dorrum):
    return Party(dm, millers_cellar(), tamsin, dorrum)


def with_class(page, name):
    return [each for each in page if name in each.attributes.get("class", "").split()]


def rooms_on_the_map(page):
    return [room.all("title")[0].text for room in with_class(page, "map-room")]


def labels(part):
    return [button.text for button in part.all("button")]


@pytest.mark.once
def test_a_players_map_grows_and_the_dms_has_everything(cellar, dm):
    assert rooms_on_the_map(cellar.page()) == [
        "The Mill Yard, the party is here, the start. South to the unknown (takes a Small Key)"
    ]
    everything = rooms_on_the_map(cellar.page(dm))
    assert len(everything) == 5
    assert "The Bricked-Up Nook, an unopened chest. East to The Flour Store (secret, takes Bomb)" in everything
    cellar.do("Ask Hob")
    assert "Spends a Small Key." in cellar.button("South").text
    cellar.do("South")
    cellar.end_battle()
    assert rooms_on_the_map(cellar.page()) == [
        "The Mill Yard, the start. South to The Flour Store",
        "The Flour Store, the party is here. North to The Mill Yard. East to the unknown",
    ]


@pytest.mark.once
def test_nothing_hidden_is_anywhere_in_what_a_player_is_sent(dm, tamsin):
    party = Party(dm, SECRETIVE, tamsin)
    party.do("Pull the lever")
    party.do("Ask the owl")
    assert party.tap("Answer", words="a mouse") is None
    pages = [("table", party.quest.table_id), ("table_as_text", party.quest.table_id), ("table_map", party.pk)]
    for route, pk in pages:
        assert "hush" not in get(party.leader, route, pk).content.decode().lower()
        assert "hush" in get(dm, route, pk).content.decode().lower()
    assert [each.text for each in with_class(party.page(), "person")] == ["The Owl"]


def test_before_the_first_session_only_the_dm_sees_the_adventure(dm, tamsin):
    quest = postings.post(dm, writing.create(dm, millers_cellar()), title="A Job", story="Go.")
    joining.join(quest, tamsin)
    for route, pk in (("table", quest.table_id), ("table_map", quest.pk)):
        seen = get(tamsin.owner, route, pk).content.decode()
        assert [word for word in ("Mill", "Hob", "wheel", "map-room") if word in seen] == []
    page = parse(get(dm, "table", quest.table_id).content.decode())
    assert len(rooms_on_the_map(page)) == 5
    assert "Ask Hob what happened" in page.by_id("script").text
    assert labels(page.by_id("script")) == []


def test_a_proposal_waits_in_sight_of_its_player_and_the_dm_until_it_is_taken_back(cellar, dm, dorrum):
    cellar.tap("Ask Hob")
    assert "Tamsin tries: “Ask Hob what happened”" in cellar.page().by_id("proposed").text
    assert with_class(cellar.page(dorrum.owner), "proposal") == []
    assert [labels(each) for each in with_class(cellar.page(dm), "proposal")] == [["Yes", "Not now"]]
    assert refusal(at_table(cellar.leader, "attempt_deed", cellar.pk)) is None
    assert with_class(cellar.page(dm), "proposal") == []


def test_the_dm_alone_reads_what_a_yes_would_bring(cellar, dm):
    cellar.tap("Ask Hob")
    assert "Gives a Small Key" in with_class(cellar.page(dm), "proposal")[0].text
    assert "Gives" not in cellar.page().by_id("proposed").text
    cellar.judge()
    cellar.tap("South")
    assert "Leads to The Flour Store" in with_class(cellar.page(dm), "proposal")[0].text


def test_the_pouch_leaves_out_the_nameless_marks_for_the_dm_too(dm, tamsin):
    party = Party(dm, SECRETIVE, tamsin)
    party.do("Pull the lever")
    assert party.page(dm).by_id("tokens").text == ""


def test_a_door_stops_looking_shut_once_its_lever_is_pulled(dm, tamsin):
    rooms = {"hall": [thing("Pull the lever", gives=["lever"])], "vault": []}
    doors = [door("hall", "vault", needs=["lever"], text="The bars are down.")]
    party = Party(dm, adventure(rooms, doors, tokens={"lever": {}}), tamsin)

    def signs():
        page = party.page()
        (room,) = [each for each in with_class(page, "map-room") if "here" in each.attributes["class"].split()]
        return "The bars are down." in page.by_id("deeds").text, "(shut)" in room.text

    assert signs() == (True, True)
    party.do("Pull the lever")
    assert signs() == (False, False)


@pytest.mark.once
def test_the_dm_is_told_what_the_adventure_would_say_to_an_answer(cellar, dm):
    cellar.overrule("walk", "sluice")
    cellar.do("Speak to the brass face")
    for words, verdict in (("The River!", "right"), ("a clock", "wrong")):
        cellar.tap("Answer", words=words)
        (proposal,) = with_class(cellar.page(dm), "proposal")
        assert f"would call it {verdict}" in proposal.text
        assert labels(proposal) == ["Right", "Wrong"]
    cellar.judge(yes=False)
    (riddle,) = with_class(cellar.page(), "riddle")
    assert "I have a mouth, too." in riddle.text
    assert "boots" not in riddle.text


def test_what_is_done_folds_away_and_its_person_stays_on_the_stage(cellar, dm):
    cellar.do("Ask Hob")
    (past,) = with_class(cellar.page(dm), "past")
    assert labels(past) == ["Do over Ask Hob what happened"]
    assert [each.text for each in with_class(cellar.page(), "speaking")] == ["Hob the miller"]
    assert cellar.page().by_id("tokens").text == "Small Key"


def test_the_dm_is_asked_only_before_a_move_that_no_open_way_allows(cellar, dm):
    cellar.overrule("force", ("yard", "store"))
    cellar.overrule("play", ("yard", "store"))
    cellar.end_battle()
    rooms = with_class(cellar.page(dm), "map-room")
    assert [room.attributes["data-room"] for room in rooms if "data-jump" not in room.attributes] == [
        "yard",
        "store",
    ]


def test_the_dm_can_give_any_token_and_take_any_that_is_held(cellar, dm):
    cellar.overrule("give", "wheel-free")
    buttons = parse(get(dm, "table_tokens", cellar.pk).content.decode()).all("button")
    assert [each.text for each in buttons if "disabled" not in each.attributes] == [
        "Give Small Key",
        "Give Keg of Blasting Powder",
        "Give “Speak to the brass face” done",
        "Take “The lodger” done",
    ]


def test_a_split_group_sees_neither_the_others_room_nor_their_ending(dm, tamsin, dorrum):
    content = adventure({"hall": [], "roof": [thing("Ring", ends="It rang.")]}, [door("hall", "roof")])
    party = Party(dm, content, tamsin, dorrum)
    Quest.objects.update(splits=True)
    assert refusal(camp_tool(party.quest, "move", to="roof", who=[dorrum.pk])) is None
    party.do("Ring", dorrum.owner)
    assert "It rang." in party.page(dorrum.owner).by_id("ending").text
    assert [room.split(".")[0] for room in rooms_on_the_map(party.page(dm))] == [
        "Hall, another group is here, the start",
        "Roof, the party is here",
    ]
    stage = party.page().by_id("camp").text
    assert "Elsewhere: Dorrum" in stage
    assert "Roof" not in stage and "It rang" not in stage


@pytest.mark.once
def test_a_large_map_is_fetched_apart_and_only_when_it_has_changed(dm, tamsin):
    rooms = {f"r{n}": [thing("Hum", text="Mm.")] for n in range(MOST_ROOMS_PUSHED + 1)}
    party = Party(dm, adventure(rooms), tamsin)

    def address():
        holder = party.page(dm).by_id("chart-holder")
        assert rooms_on_the_map(holder) == []
        return holder.attributes["data-address"]

    first = address()
    party.do("Hum")
    assert address() == first
    party.overrule("walk", "r5")
    assert address() != first
    assert "R5, the party is here" in rooms_on_the_map(parse(get(dm, "table_map", party.pk).content.decode()))


def test_the_dm_speaks_by_a_face_whatever_its_name_and_in_battle_too(dm, tamsin):
    things = [thing("Hail", voice="warden", text="Halt."), thing("Bats", battle={"foes": {"keese": 1}})]
    people = {"captain": {"name": "Captain Brine"}, "warden": {"name": WARDEN}}
    party = Party(dm, adventure({"gate": things}, people=people), tamsin)
    party.overrule("play", "Bats")
    faces = [each.attributes["data-insert"] for each in party.page(dm).by_id("voices").all("button")]
    assert faces == [f"/as {WARDEN}: ", "/as Captain Brine: "]
    assert refusal(at_table(dm, "say", party.quest.table_id, text=f"{faces[0]}Look: bats!")) is None
    (line,) = with_class(party.page(), "voiced")
    assert line.all("bdi")[0].text == WARDEN
    assert with_class(line, "prose")[0].text == "Look: bats!"
    assert len(with_class(line, "face")) == 1
    assert "Captain" not in party.page().by_id("table").text.replace(line.text, "")


def test_the_table_as_text_says_what_the_room_shows(cellar):
    cellar.do("Ask Hob")
    cellar.tap("South")
    text = get(cellar.leader, "table_as_text", cellar.quest.table_id).content.decode()
    for row in (
        "With them: Hob the miller",
        "The party has: Small Key ×1",
        "South to the unknown (takes a Small Key)",
        "Waiting for the DM: Tamsin tries the way: South.",
        "South. A hatch with a padlock. Spends a Small Key.",
    ):
        assert row in text


def test_a_thief_at_large_is_named_on_the_button_that_starts_a_battle(cellar, dm, tamsin):
    assert "At large" not in cellar.page(dm).by_id("quick").text
    tamsin.possessions.filter(pk=tamsin.possessions.first().pk).update(stolen_by="Camo Goblin")
    assert "Start a battle At large: Camo Goblin" in cellar.page(dm).by_id("quick").text
