"""Proposals, and what the DM can do out of order."""

import pytest
from msgspec import structs

from adventures.writing import revise
from characters import roster
from compendium.models import Entry
from rules.refusal import Refusal
from tests.rules.adventures.dungeons import FINISH, adventure, door, thing
from tests.site.adventures.parties import Party, millers_cellar
from tests.site.world import (
    add_thing,
    at_table,
    bag,
    camp_tool,
    fresh,
    get,
    hearts,
    load_dice,
    refusal,
    rewrite,
)


@pytest.fixture
def cellar(dm, tamsin, dorrum):
    return Party(dm, millers_cellar(), tamsin, dorrum)


@pytest.fixture
def party_in(dm, tamsin, dorrum):
    return lambda *parts, **more: Party(dm, adventure(*parts), tamsin, dorrum, **more)


@pytest.mark.once
def test_a_tap_is_only_a_proposal_until_the_dm_says_yes(cellar, cai):
    assert cellar.tap("Ask Hob") is None and cellar.tap("Ask Hob") is None
    assert (cellar.tokens, cellar.log(cai).count("tries: “Ask Hob what happened”")) == ({}, 1)
    assert cellar.judge(yes=False) is None
    assert cellar.tokens == {} and "not now" in cellar.log()
    cellar.tap("Ask Hob")
    cellar.tap("Ask Hob", cai)
    assert cellar.judge() is None
    assert cellar.tokens == {"small-key": 1}
    assert not cellar.quest.members.exclude(proposal=None).exists()


def test_the_dm_never_confirms_a_proposal_that_has_changed_under_their_finger(party_in, dm):
    party = party_in({"hall": [thing("Bow", text="Polite."), thing("Spit", text="Rude.")]})
    party.tap("Bow")
    member = party.quest.members.exclude(proposal=None).get()
    party.tap("Spit")
    late = at_table(dm, "judge_proposal", party.pk, member=member.pk, seen=member.proposal["label"], yes="")
    assert refusal(late) == "That proposal has been answered or changed." and "Rude." not in party.log()


@pytest.mark.once
def test_the_dm_lets_the_adventure_answer_and_takes_it_back(cellar, dm):
    at_table(dm, "let_it_answer", cellar.pk, on="yes")
    cellar.tap("Ask Hob")
    cellar.tap("South")
    assert cellar.battle.foes_on_autopilot
    assert at_table(dm, "let_it_answer", cellar.pk, on="no").status_code == 204
    cellar.end_battle()
    cellar.tap("East")
    assert cellar.rooms == ["store", "store"]


@pytest.mark.once
def test_the_dm_opens_reveals_gives_takes_moves_and_skips_a_trial(cellar):
    assert cellar.overrule("play", ("yard", "store")) == "It takes a Small Key."
    assert [cellar.overrule(how, "small-key") for how in ("give", "give", "take")] == [None] * 3
    assert cellar.overrule("force", ("yard", "store")) is None
    assert cellar.tokens == {"small-key": 1}
    assert cellar.overrule("walk", "sluice") is None
    assert cellar.overrule("force", "Speak to the brass face") is None
    assert cellar.tokens["sluice-shut"] == 1
    assert cellar.overrule("reveal", ("store", "nook")) == "That is not where the scene is now."
    cellar.overrule("walk", "store")
    cellar.end_battle()
    assert cellar.overrule("reveal", ("store", "nook")) is None
    assert cellar.overrule("play", ("store", "nook")) is None  # with Dorrum's bomb
    assert cellar.rooms == ["nook", "nook"]
    assert [cellar.overrule("play", "Open the tin") for _ in "12"] == [
        None,
        "Open the tin has already been opened.",
    ]


def test_a_thing_that_is_done_over_gives_no_second_key_or_loot(party_in, tamsin):
    guard = thing("Guard", battle={"foes": {"keese": 1}}, gives=["key"], loot={"rupees": 10})
    party = party_in({"hall": [guard], "lair": []}, [door("hall", "lair", spends=["key"])])
    party.overrule("force", "Guard")
    assert party.overrule("play", "Guard") is None
    party.end_battle()
    assert party.tokens == {"key": 1}
    assert tamsin.ledger.filter(why="Found: on A Job").count() == 1


@pytest.mark.once
def test_a_trap_is_rolled_by_everyone_before_anyone_goes_on(party_in, tamsin, dorrum, ana, cai, monkeypatch):
    trap = thing(
        "Darts", on_entry=True, check={"kind": "courage", "number": 3}, harm=2, text="You duck.", failure="Ouch."
    )
    rooms = {"hall": [], "corridor": [trap, thing("Bats", on_entry=True, battle={"foes": {"keese": 1}})]}
    party, unhurt = (
        party_in(rooms, [door("hall", "corridor")], answers_itself=True),
        [hearts(tamsin), hearts(dorrum)],
    )
    load_dice(monkeypatch, {f"c{tamsin.pk}": 10, "c": 1, "f": 1})
    party.do("East")
    party.roll(ana)
    assert (party.tap("West"), party.battle) == ("Dorrum has a check to roll first.", None)
    asked = party.quest.members.get(player=cai).checks.get()
    assert refusal(at_table(cai, "roll_check", party.pk, forgo=asked.pk)) == "There is no passing on that check."
    party.roll(cai)
    assert [hearts(tamsin), hearts(dorrum)] == [unhurt[0], unhurt[1] - 2]
    assert party.battle.title == "Bats"
    assert [party.log().count(each) for each in ("You duck.", "Ouch.")] == [1, 1]


@pytest.mark.parametrize(("answers_itself", "tokens"), [(True, {"lever": 1}), (False, {})])
@pytest.mark.once
def test_when_the_adventure_answers_a_third_failure_succeeds(party_in, monkeypatch, answers_itself, tokens):
    party = party_in(
        {"hall": [thing("Heave", check={"kind": "power", "number": 9}, gives=["lever"])]},
        answers_itself=answers_itself,
    )
    load_dice(monkeypatch, {"c": 1})
    for _ in range(3):
        assert party.tokens == {}
        party.do("Heave")
        party.roll()
    assert party.tokens == tokens


@pytest.mark.once
def test_wrong_answers_bring_the_hints_and_then_the_answer(party_in):
    riddle = {"question": "What runs?", "answers": ["The river"], "hints": ["It is wet."]}
    party = party_in({"hall": [thing("Face", riddle=riddle, gives=["open"])]}, answers_itself=True)
    party.do("Face")
    assert "Type an answer" in party.tap("Answer", words="  ")
    party.do("Answer", words="a dog")
    assert "It is wet." in party.log() and "river" not in party.log()
    party.do("Answer", words="a nose")
    assert "The answer is: The river." in party.log() and party.tokens == {}
    party.do("Answer", words="river")
    assert party.tokens == {"open": 1}


@pytest.mark.once
def test_the_dm_may_take_an_answer_that_the_adventure_would_not(party_in):
    party = party_in(
        {"hall": [thing("Face", riddle={"question": "What runs?", "answers": ["river"]}, gives=["open"])]}
    )
    party.do("Face")
    party.tap("Answer", words="river")
    party.judge(yes=False)
    assert party.tokens == {}
    party.do("Answer", words="my nose")
    assert party.tokens == {"open": 1}


@pytest.mark.once
def test_a_bomb_that_falls_short_of_the_counter_is_gone_and_the_wall_stands(party_in, dorrum, cai, monkeypatch):
    party = party_in({"hall": [], "cave": []}, [door("hall", "cave", tool="bomb", counter=3)])
    load_dice(monkeypatch, {"c": 1})
    party.do("East", cai)
    assert (party.rooms, "Bomb" in bag(dorrum)) == (["hall", "hall"], False)
    party.undo()
    load_dice(monkeypatch, {"c": 10})
    party.do("East", cai)
    assert (party.rooms, "Bomb" in bag(dorrum)) == (["cave", "cave"], False)


@pytest.mark.once
def test_loot_may_be_heart_containers_and_a_keepsake_and_a_rest_is_where_the_party_wakes(party_in, tamsin, ana):
    altar = thing("Altar", loot={"heart_containers": 1, "keepsake": "Hob's Cap"}, rest=True)
    party = party_in({"hall": [altar], "pit": []}, [door("hall", "pit", one_way=True)])
    before = hearts(tamsin)
    party.do("Altar")
    at_table(ana, "take_loot", party.pk, loot=party.quest.rooms.get().loot.get().pk)
    assert (hearts(tamsin), bag(tamsin)[-1]) == (before + 1, "Hob's Cap")
    party.do("East")
    everyone = [f"c{member.character_id}" for member in party.quest.members.all()]
    camp_tool(party.quest, "fate", who=everyone, cause="A boulder", damage=99)
    assert "is down" in refusal(at_table(ana, "attempt_deed", party.pk, deed="walk:1"))
    offered = get(party.dm, "camp_tool", party.pk, "respawn").context["tool"]["at"].initial
    camp_tool(party.quest, "respawn", at=offered.pk)
    assert (party.rooms, hearts(tamsin)) == (["hall", "hall"], before + 1)


@pytest.mark.once
def test_an_escape_returns_the_party_and_the_battle_starts_afresh(party_in):
    rooms = {"hall": [], "lair": [thing("Bats", on_entry=True, battle={"foes": {"keese": 1}}, gives=["clear"])]}
    party = party_in(rooms, [door("hall", "lair")], answers_itself=True)
    party.do("East")
    party.end_battle(winner=None)
    assert (party.rooms, party.tokens, party.battle) == (["hall", "hall"], {}, None)
    party.do("East")
    assert party.battle.title == "Bats"


def test_an_undo_is_refused_whole_once_the_loot_is_spent_and_counts_once(party_in, tamsin, dm):
    party = party_in({"hall": [thing("Lever", gives=["up"]), thing("Chest", loot={"rupees": 100})]})
    party.do("Lever")
    party.do("Chest")
    last, purse = party.quest.steps.last().pk, fresh(tamsin).rupees
    type(tamsin).objects.filter(pk=tamsin.pk).update(rupees=10)
    assert "That takes 50 Rupees" in party.undo() and len(party.quest.progress["done"]) == 2
    type(tamsin).objects.filter(pk=tamsin.pk).update(rupees=purse)
    answers = [refusal(at_table(dm, "undo_step", party.pk, step=last)) for _ in "12"]
    assert answers == [None, "That is no longer the last step, so nothing was undone."]
    assert (party.tokens, fresh(tamsin).rupees) == ({"up": 1}, purse - 50)


def test_a_room_and_a_thing_are_added_in_mid_play_and_the_partys_room_cannot_be_deleted(cellar, tamsin, dorrum):
    camp_tool(cellar.quest, "move", who=[tamsin.pk, dorrum.pk], called="The Loft", text="Dusty.")
    loft = cellar.rooms[0]
    add_thing(cellar.quest, "Sneeze", text="Achoo.")
    cellar.do("Sneeze")
    assert "Achoo." in cellar.log()

    def without_it(content):
        rooms = {key: room for key, room in content.rooms.items() if key != loft}
        return structs.replace(content, rooms=rooms, doors=content.doors[:-1])

    with pytest.raises(Refusal, match="Heroes are in The Loft"):
        rewrite(cellar.quest, without_it)
    cellar.do("The Mill Yard")
    rewrite(cellar.quest, without_it)
    assert cellar.undo() == "That step led from a room that has since been deleted."
    assert [each.text for each in cellar.buttons() if "Loft" in each.text] == []


@pytest.mark.once
def test_editing_the_library_changes_no_quest_and_two_parties_keep_their_own_progress(dm, tamsin, dorrum):
    first = Party(dm, millers_cellar(), tamsin)
    second = Party(dm, source := first.quest.adventure.source, dorrum)
    first.do("Ask Hob")
    yard = structs.replace(source.content.rooms["yard"], name="The Car Park", things=())
    revise(source, source.version, source.content.with_room("yard", yard))
    assert (first.tokens, second.tokens) == ({"small-key": 1}, {})
    second.do("Ask Hob")
    assert "Car Park" not in second.page().text


@pytest.mark.once
def test_skirmish_has_checks_harm_tools_and_keepsakes_too(dm, ana, monkeypatch):
    hero = roster.adopt(ana, Entry.objects.heroes("skirmish")[0])
    heave = thing(
        "Heave", check={"kind": "stamina", "number": 11 + 2 * hero.fighter_sheet.stats["stamina"]}, harm=4
    )
    chest = thing("Chest", loot={"items": {"dragon-pepper": 1}, "keepsake": "A Spoon"})
    content = adventure(
        {"hall": [heave, chest], "ice": [FINISH]}, [door("hall", "ice", tool="dragon-pepper")], game="skirmish"
    )
    party = Party(dm, content, hero, answers_itself=True)
    party.do("Heave")
    assert "0%" in party.page().by_id("checks").text
    party.roll()
    assert fresh(hero).condition["sp"] == hero.fighter_sheet.most("sp") - 4
    party.do("Chest")
    for loot in party.quest.rooms.get().loot.all():
        at_table(ana, "take_loot", party.pk, loot=loot.pk)
    before = bag(hero)
    party.do("East")
    before.remove("Dragon Pepper")
    assert (party.rooms, bag(hero)) == (["ice"], before) and "A Spoon" in before
