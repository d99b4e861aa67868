"""The table between battles."""

import json

import pytest

from quests import postings
from quests.models import AskedCheck, Loot, Quest
from tests.site.world import (
    add_room,
    add_thing,
    at_table,
    bag,
    camp_tool,
    command,
    entry,
    fresh,
    get,
    hearts,
    log_text,
    overrule,
    post,
    refusal,
)


def ask(quest, hero, kind, **terms):
    assert refusal(camp_tool(quest, "check", who=hero.pk, kind=kind, **terms)) is None
    return AskedCheck.objects.last().pk


def roll(quest, script, hero, check, *successes):
    script.next = list(successes)
    return at_table(hero.owner, "roll_check", quest.pk, roll=check)


def hurt(quest, hero, damage):
    assert refusal(camp_tool(quest, "fate", who=f"c{hero.pk}", cause="a trap", damage=damage)) is None


def using(quest, hero, name, label):
    usables = get(hero.owner, "use_something", quest.pk, who=f"c{hero.pk}").context["usables"]
    aim = dict(next(usable for usable in usables if usable.name == name).aims)[label]
    return json.dumps({"by": aim.by, "ability": aim.ability, "at": aim.at})


def rooms_of(quest):
    return [str(member.room) for member in quest.members.all()]


@pytest.mark.once
def test_a_check_is_rolled_with_one_tap_once_and_by_its_own_player(quest, script, ana, cai, tamsin):
    check = ask(quest, tamsin, "power", number=7, reason="the stuck door")
    assert f"Roll {tamsin.fighter_sheet.sum('power').total} Power" in get(ana, "table", quest.table_id).text
    assert "rolled or withdrawn" in refusal(at_table(cai, "roll_check", quest.pk, roll=check))
    assert [roll(quest, script, tamsin, check, 7).status_code for _ in range(2)] == [204, 409]
    assert "Power check against 7: the stuck door. 7 successes. Success." in log_text(cai, quest)


def test_a_fall_cannot_be_passed_and_hurts_by_its_shortfall(quest, script, ana, tamsin):
    check, before = ask(quest, tamsin, "fall", number=18), hearts(tamsin)
    assert "no passing on that check" in refusal(at_table(ana, "roll_check", quest.pk, forgo=check))
    roll(quest, script, tamsin, check, 11)
    assert hearts(tamsin) == before - 7


@pytest.mark.once
def test_a_failed_spot_check_is_remembered_by_hero_and_reason(quest, script, dm, tamsin, dorrum):
    def spot(hero, reason, *successes):
        roll(quest, script, hero, ask(quest, hero, "spot", number=9, reason=reason), *successes)
        return quest.table.lines.last().data["told"][0]["text"]

    assert spot(tamsin, "a rustle", 2, 5).endswith("Failure.")
    camp_tool(quest, "move", who=[tamsin.pk, dorrum.pk], called="Next door")
    assert "already failed" in spot(tamsin, "A  Rustle.")
    assert spot(dorrum, "a rustle", 5, 2).endswith("Success.")
    assert spot(tamsin, "fresh tracks", 5, 2).endswith("Success.")


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"kind": "fall"}, "needs its height"),
        ({"kind": "spot", "number": 5}, "needs a reason"),
        ({"kind": "fall", "number": 17, "hidden": "on"}, "cannot be hidden"),
        ({"kind": "sneak_up"}, "Choose an enemy"),
        ({"kind": "jump", "number": -1}, "greater than or equal to 1"),
    ],
)
@pytest.mark.once
def test_an_incomplete_check_says_what_it_lacks(quest, tamsin, terms, reason):
    assert reason in refusal(camp_tool(quest, "check", who=tamsin.pk, **terms))


def test_a_sneak_up_won_outside_opens_the_battle(quest, script, fight_with, tamsin, dorrum):
    roll(quest, script, dorrum, ask(quest, dorrum, "sneak_up", opponent=entry("moblin").pk), 9, 2)
    battle = fight_with("moblin").battle
    assert (battle.waiting_for, battle.load().phase) == (f"c{dorrum.pk}", "opening")


def test_a_potion_is_drunk_once_however_often_it_is_sent(quest, ana, cai, tamsin):
    tamsin.possessions.create(entry=entry("red-potion"))
    potions = bag(tamsin).count("Red Potion")
    hurt(quest, tamsin, hearts(tamsin) - 1)
    command = using(quest, tamsin, "Red Potion", "On Tamsin")
    assert "not yours" in refusal(at_table(cai, "use_something", quest.pk, using=command))
    assert "not something to use" in refusal(at_table(ana, "use_something", quest.pk, using="[" * 5000))
    for _ in range(2):
        assert at_table(ana, "use_something", quest.pk, using=command, key="k").status_code == 204
    assert (bag(tamsin).count("Red Potion"), hearts(tamsin) > 1) == (potions - 1, True)


@pytest.mark.once
def test_an_effect_lasts_for_the_room_and_into_its_battle(quest, fight_with, ana, tamsin, dorrum):
    def bless():
        camp_tool(quest, "fate", who="c1", cause="a shrine", stat="power", amount=3)
        assert "Lasts for this room" in get(ana, "table", quest.table_id).text

    bless()
    camp_tool(quest, "move", who=[tamsin.pk, dorrum.pk], called="The cellar")
    assert "Lasts for this room" not in get(ana, "table", quest.table_id).text
    bless()
    assert [bonus.amount for bonus in fight_with("keese")["Tamsin"].bonuses if bonus.source == "a shrine"] == [3]


def test_in_a_split_who_picks_no_side_is_left_behind_and_out_of_the_battle(
    quest, fight_with, dm, ana, tamsin, dorrum
):
    (start, _), crypt = rooms_of(quest), add_room(quest, "The Crypt", text="Cold as a well.")
    camp_tool(quest, "split", ways="the crypt\nThe tower")
    assert "Nobody has picked" in refusal(at_table(dm, "settle_ways", quest.pk, go=""))
    assert "no longer on offer" in refusal(at_table(ana, "pick_way", quest.pk, way="Home"))
    at_table(ana, "pick_way", quest.pk, way="the crypt")
    at_table(dm, "settle_ways", quest.pk, go="")
    assert rooms_of(quest) == ["The Crypt", start]
    assert "Cold as a well." in log_text(ana, quest)
    fight = fight_with("keese")
    assert list(fight.battle.heroes.values()) == [tamsin]
    fight.close()
    at_table(dm, "turn_to", quest.pk, room=quest.members.last().room_id)
    overrule(quest, walk=crypt)
    assert len({member.room for member in quest.members.all()}) == 1


def test_a_party_that_may_not_split_moves_together(quest, tamsin, dorrum):
    postings.revise(quest, splits=False)
    before = rooms_of(quest)
    assert "does not split" in refusal(camp_tool(quest, "move", who=tamsin.pk, called="Ahead"))
    assert "does not split" in refusal(camp_tool(quest, "split", ways="Left\nRight"))
    assert (rooms_of(quest), quest.rooms.count()) == (before, 1)
    assert len(Quest.objects.get().adventure.content.rooms) == 1


@pytest.mark.once
def test_death_outside_battle_outlasts_a_rest_and_ends_with_a_victory_unshared(
    quest, fight_with, dm, tamsin, dorrum
):
    full = hearts(dorrum)
    hurt(quest, tamsin, 99)
    hurt(quest, dorrum, 2)
    at_table(dm, "call_rest", quest.pk)
    assert (hearts(tamsin), hearts(dorrum)) == (0, full)
    assert "still standing" in refusal(camp_tool(quest, "respawn"))
    fight = fight_with("moblin")
    fight.tool(dm, "vitals", "Moblin", hearts=0)
    fight.close()
    assert (hearts(tamsin), fresh(tamsin).rupees, fresh(dorrum).rupees) == (1, tamsin.rupees, dorrum.rupees + 60)


def test_after_a_wipe_the_party_respawns_at_an_earlier_point(quest, dm, tamsin, dorrum):
    full = hearts(tamsin)
    for room in ("The gate", "The pit"):
        camp_tool(quest, "move", who=[tamsin.pk, dorrum.pk], called=room)
    for hero in (tamsin, dorrum):
        hurt(quest, hero, 99)
    assert ">Respawn<" in get(dm, "table", quest.table_id).text
    camp_tool(
        quest, "respawn", at=next(room.pk for room in Quest.objects.get().rooms.all() if str(room) == "The gate")
    )
    assert (hearts(tamsin), rooms_of(quest)) == (full, ["The gate"] * 2)


def test_a_chest_opens_once_and_each_item_goes_to_one_taker(quest, ana, cai, tamsin, dorrum):
    chest = add_thing(quest, "Chest", dm_only=True, loot={"rupees": 41, "items": {"lucky-acorn": 1}})
    assert [refusal(overrule(quest, play=chest.id)) for _ in range(2)] == [None, "Chest has already been opened."]
    assert [fresh(hero).rupees - hero.rupees for hero in (tamsin, dorrum)] == [21, 20]
    acorn = Loot.objects.get().pk
    assert [at_table(user, "take_loot", quest.pk, loot=acorn).status_code for user in (cai, ana)] == [204, 409]
    assert ["Lucky Acorn" in bag(hero) for hero in (tamsin, dorrum)] == [False, True]


def test_what_is_stolen_outside_battle_comes_back_when_the_thief_falls(quest, script, dm, tamsin):
    item = tamsin.possessions.filter(equipped=True).first()
    camp_tool(quest, "theft", item=item.pk, thief=entry("moblin").pk, called="Sticky Mo")
    assert "Sticky Mo stole" in get(dm, "sheet", tamsin.pk).text
    thief = get(dm, "start_battle", quest.pk).context["form"].thefts.get()
    at_table(dm, "start_battle", quest.pk, thieves=thief.pk)
    battle = quest.table.battles.get()
    command(dm, battle, "SetVitals", fighter="f1", hearts=0)
    at_table(dm, "close_battle", quest.table_id, battle.pk, version=battle.version)
    assert tamsin.possessions.get(pk=item.pk).stolen_by == ""


@pytest.mark.once
def test_a_hero_who_has_learned_steal_pockets_the_prize(quest, script, tamsin):
    check = ask(quest, tamsin, "steal", number=8, prize=entry("lucky-acorn").pk)
    assert "has not learned Steal" in refusal(roll(quest, script, tamsin, check))
    tamsin.possessions.create(entry=entry("steal"))
    roll(quest, script, tamsin, check, 5, 1, 1, 5, 5, 1)
    assert bag(tamsin)[-1] == "Lucky Acorn"


@pytest.mark.parametrize("private", ["", "on"])
@pytest.mark.once
def test_a_steal_that_is_kept_from_the_others_shows_on_none_of_their_pages(
    quest, script, dm, ana, cai, tamsin, private
):
    tamsin.possessions.create(entry=entry("steal"))
    check = ask(quest, tamsin, "steal", number=8, prize=entry("lucky-acorn").pk, private=private)
    roll(quest, script, tamsin, check, 5, 1, 1, 5, 5, 1)
    for route in ("ledger", "sheet", "export"):
        seen = ["Lucky Acorn" in get(user, route, tamsin.pk).text for user in (ana, dm, cai)]
        assert seen == [True, True, not private], route


@pytest.mark.parametrize("private", ["", "on"])
@pytest.mark.once
def test_a_hide_that_is_kept_from_the_others_shows_them_no_chip(
    quest, script, fight_with, dm, ana, cai, tamsin, private
):
    def chips():
        return [
            "Hidden" in get(user, "catch_up", quest.table_id).json()["panels"]["stage"] for user in (ana, dm, cai)
        ]

    roll(quest, script, tamsin, ask(quest, tamsin, "hide", private=private))
    assert chips() == [True, True, not private]
    fight_with("keese", unnoticed="c1")
    assert chips() == [True, True, not private]


@pytest.mark.once
def test_a_recruit_fights_for_its_player_keeps_its_wounds_and_takes_no_share(
    quest, fight_with, dm, ana, tamsin, dorrum
):
    recruit = {"leader": tamsin.pk, "creature": entry("moblin").pk, "called": "Grub"}
    camp_tool(quest, "recruit", **recruit)
    assert "already has a recruit" in refusal(camp_tool(quest, "recruit", **recruit))
    fight = fight_with("moblin")
    assert (fight["Grub"].side, fight.battle.played[fight["Grub"].id].player) == ("party", ana)
    fight.tool(dm, "vitals", "Grub", hearts=2)
    fight.tool(dm, "vitals", "Moblin", hearts=0)
    fight.close()
    assert fresh(dorrum).rupees == dorrum.rupees + 30
    assert fight_with("keese")["Grub"].hearts == 2


def test_nothing_is_done_between_battles_during_one_or_between_sessions(quest, fight, dm, tamsin):
    assert "battle is still open" in refusal(camp_tool(quest, "loot", called="A pot", rupees=5))
    fight.close()
    at_table(dm, "close_session", quest.pk)
    assert "No session is open" in refusal(camp_tool(quest, "loot", called="A pot", rupees=5))
    assert fresh(tamsin).rupees == tamsin.rupees


def test_a_check_lapses_when_its_hero_moves_on_unless_it_is_a_fall(quest, tamsin, dorrum):
    ask(quest, tamsin, "sneak_up", number=5)
    fall = ask(quest, tamsin, "fall", number=15)
    camp_tool(quest, "move", who=[tamsin.pk, dorrum.pk], called="The pit")
    assert AskedCheck.objects.get().pk == fall


def test_each_watcher_searches_for_a_hider_once(quest, script, tamsin):
    for watcher, successes in ((2, (1, 9)), (2, ()), (60, (40, 9))):
        roll(quest, script, tamsin, ask(quest, tamsin, "hide", number=watcher), *successes)
        assert script.next == []
    assert "Found!" in log_text(tamsin.owner, quest)


def test_a_new_room_does_not_give_away_one_of_the_adventures(quest, tamsin):
    add_room(quest, "Склеп", text="A spoiler.")
    assert "has a room of that name" in refusal(camp_tool(quest, "move", who=tamsin.pk, called="склеп"))


def test_another_quests_table_shows_nothing_of_this_one(quest, dm, ana, tamsin):
    other = postings.post(dm, title="Other", story="")
    post(ana, "join_quest", other.pk, character=tamsin.pk)
    camp_tool(quest, "recruit", leader=tamsin.pk, creature=entry("moblin").pk, called="Grub")
    camp_tool(quest, "fate", who="c1", cause="a curse", stat="power", amount=-3)
    assert not any(word in get(ana, "table", other.table_id).text for word in ("Grub", "curse"))


@pytest.mark.parametrize("private", ["", "on"])
@pytest.mark.once
def test_moving_on_says_which_check_is_not_rolled_to_those_who_knew_of_it(
    quest, ana, cai, tamsin, dorrum, private
):
    ask(quest, tamsin, "power", number=5, private=private)
    camp_tool(quest, "move", who=[tamsin.pk, dorrum.pk], called="The yard")
    told = ["Tamsin moves on, so the Power check is not rolled." in log_text(user, quest) for user in (ana, cai)]
    assert told == [True, not private]


def test_loot_that_the_quests_payout_gave_out_no_longer_lies_at_the_table(quest, dm, ana):
    camp_tool(quest, "loot", called="A chest", part_0=entry("bomb").pk)
    assert "Lying here" in get(ana, "table", quest.table_id).text
    post(dm, "end_quest", quest.pk)
    assert "Lying here" not in get(ana, "table", quest.table_id).text


def test_a_pool_of_one_is_a_die(quest, script, ana, tamsin):
    roll(quest, script, tamsin, ask(quest, tamsin, "spot", number=1, reason="a rustle"), 5, 0)
    assert "<p>1 die = 1 " in get(ana, "table", quest.table_id).text
