import re

import pytest
from msgspec import structs

from combat.payouts import PayoutForm
from quests import postings
from rules.game import Drop, Payout, Share
from rules.zurpg.content import entries
from tests.site.world import at_table, bag, camp_tool, entry, fresh, get, post, refusal


def gains(*heroes, balance="rupees"):
    return [getattr(fresh(hero), balance) - getattr(hero, balance) for hero in heroes]


def drops_at_the_end(dm, quest):
    """The fields' names, by what drops."""
    return {field.label: field.name for field in get(dm, "end_quest", quest.pk).context["payout"].drop_fields}


def win(fight):
    fight.tool(fight.dm, "vitals", "Moblin", hearts=0)


def test_the_proposed_payout_is_the_dms_to_see_and_is_paid_once(fight, dm, ana, tamsin, dorrum):
    win(fight)
    proposal = f"30 Rupees and {entry('moblin').content.experience} Experience"
    assert [proposal in get(user, "table", fight.battle.table_id).text for user in (dm, ana)] == [True, False]
    assert [fight.post(dm, "close_battle").status_code for _ in range(2)] == [204, 409]
    assert gains(tamsin, dorrum) == [30, 30]
    assert gains(tamsin, dorrum, balance="experience") == [entry("moblin").content.experience] * 2


def test_the_dm_changes_an_amount_and_a_bad_one_closes_nothing(fight, dm, tamsin, dorrum):
    win(fight)
    assert "greater than or equal to 0" in refusal(fight.post(dm, "close_battle", c1_rupees=-5))
    assert fresh(tamsin).in_battle
    fight.post(dm, "close_battle", c1_rupees=0)
    assert gains(tamsin, dorrum) == [0, 30]


def test_someone_whom_a_proxy_played_throughout_takes_no_share(fight, dm, tamsin, dorrum):
    fight.tool(dm, "player", "Tamsin")
    win(fight)
    assert "Was absent, so no share" in get(dm, "table", fight.battle.table_id).text
    fight.close()
    assert (gains(tamsin, dorrum), fresh(tamsin).experience) == ([0, 60], 0)


def test_the_dm_has_the_last_word_on_who_was_absent(fight, dm, tamsin, dorrum):
    fight.tool(dm, "player", "Tamsin")
    win(fight)
    fight.post(dm, "set_share", sharing="c1")
    fight.post(dm, "set_share", absent="c2")
    fight.close()
    assert gains(tamsin, dorrum) == [60, 0]


def test_a_boss_drops_points_for_whom_the_dm_chooses(fight_with, dm, tamsin, dorrum):
    fight = fight_with("regal-mothula")
    fight.tool(dm, "vitals", "Regal Mothula", hearts=0)
    drops = fight.battle.payout(fight.battle.load()).drops
    names = re.findall(r'name="(drop_\w+)"', get(dm, "table", fight.ids[0]).text)
    fight.post(dm, "close_battle", **dict.fromkeys(names, "c2"))
    points = next(drop for drop in drops if drop.balance)
    assert gains(tamsin, dorrum, balance=points.balance) == [0, points.amount]


def test_a_close_that_hands_things_out_redraws_the_table_once(
    fight_with, dm, tamsin, dorrum, django_capture_on_commit_callbacks
):
    fight = fight_with("regal-mothula")
    fight.tool(dm, "vitals", "Regal Mothula", hearts=0)
    before, things = fight.battle.table.last_number, len(bag(tamsin) + bag(dorrum))
    with django_capture_on_commit_callbacks(execute=True):
        fight.close()
    assert len(bag(tamsin) + bag(dorrum)) > things
    assert fight.battle.table.frame_number == before + 1


def test_the_end_hands_out_prizes_and_what_was_left_lying(quest, dm, tamsin, dorrum):
    postings.revise(quest, prizes=[entry("lucky-acorn")])
    camp_tool(quest, "loot", called="A pot", part_0=entry("deku-nut").pk)
    page = post(dm, "end_quest", quest.pk, c1_heart_containers=4, outcome="Kept words").text
    assert ("less than or equal to 3" in page, "Kept words" in page, fresh(tamsin).on_quest) == (True, True, True)
    drops = drops_at_the_end(dm, quest)
    post(dm, "end_quest", quest.pk, c1_heart_containers=1, **{drops["Lucky Acorn"]: "c2", drops["Deku Nut"]: "c1"})
    assert (bag(tamsin)[-1], bag(dorrum)[-1]) == ("Deku Nut", "Lucky Acorn")
    assert gains(tamsin, dorrum, balance="heart_containers") == [1, 2]


def test_a_payout_that_has_changed_since_it_was_shown_is_not_paid(quest, dm, ana, tamsin):
    camp_tool(quest, "loot", called="A pot", part_0=entry("deku-nut").pk, part_1=entry("lucky-acorn").pk)
    seen, drops = get(dm, "end_quest", quest.pk).context["payout"].version, drops_at_the_end(dm, quest)
    at_table(ana, "take_loot", quest.pk, loot=quest.rooms.get().loot.first().pk)
    typed = {"c1_rupees": 77, drops["Deku Nut"]: "c1", drops["Lucky Acorn"]: "c2"}
    again = post(dm, "end_quest", quest.pk, proposal=seen, **typed)
    assert ("payout changed" in again.text, 'value="77"' in again.text, fresh(tamsin).on_quest) == (
        True,
        True,
        True,
    )
    assert [(each.label, each.value()) for each in again.context["payout"].drop_fields] == [("Lucky Acorn", "c2")]
    post(dm, "end_quest", quest.pk, proposal=re.search(r'"proposal" value="(\d+)', again.text)[1], **typed)
    assert gains(tamsin) == [77]


@pytest.mark.parametrize("stand_in", ["proxy", "autopilot"])
@pytest.mark.once
def test_coming_back_after_the_win_earns_no_share(fight, dm, ana, cai, tamsin, dorrum, stand_in):
    fight.tool(dm, "player", "Tamsin", to=cai.pk) if stand_in == "proxy" else fight.post(dm, "autopilot", on="c1")
    win(fight)
    assert "I am back" not in get(ana, "table", fight.ids[0]).text
    fight.post(ana, "autopilot", off="c1")
    fight.post(ana, "reclaim")
    fight.close()
    assert gains(tamsin, dorrum) == [0, 60]


def test_an_absent_player_earns_no_share_by_the_dm_taking_over_from_the_autopilot(fight, dm, tamsin, dorrum):
    fight.post(dm, "autopilot", on="c1")
    fight.post(dm, "autopilot", off="c1")
    win(fight)
    fight.close()
    assert gains(tamsin, dorrum) == [0, 60]


def test_an_absent_player_earns_no_share_by_their_proxy_leaving(fight, dm, cai, tamsin, dorrum):
    fight.tool(dm, "player", "Tamsin", to=cai.pk)
    post(cai, "leave_quest", fight.quest.pk, character=dorrum.pk)
    win(fight)
    fight.close()
    assert gains(tamsin) == [0]


def paid(dm, hero, drop):
    PayoutForm({}, Payout([Share("c1", hero.name, {})], [drop]), {"c1": hero}).pay(dm, "A test")
    return hero.possessions.last().entry


def test_a_drop_is_the_thing_that_was_carried_and_not_its_namesake(dm, tamsin):
    built_in = entry("red-potion")
    own = structs.replace(built_in.content, text="Twice as red.")
    assert paid(dm, tamsin, Drop(own.name, entry=own)).content == own
    assert paid(dm, tamsin, Drop(own.name, entry=built_in.content)) == built_in
    named = Drop(own.name, entry=entries.Entry(own.name, "misc"), is_only_a_name=True)
    assert paid(dm, tamsin, named) == built_in


def test_a_player_whom_the_autopilot_had_for_a_moment_can_say_that_they_are_there(fight, dm, cai):
    for switch in ("on", "off"):
        fight.post(dm, "autopilot", **{switch: fight["Dorrum"].id})
    assert "You are counted as absent" in get(cai, "table", fight.battle.table_id).text
    assert fight.post(cai, "reclaim").status_code == 204
    fight.send(dm, "EndBattle", winner="party")
    assert "so no share" not in get(dm, "table", fight.battle.table_id).text


def test_a_companion_that_the_dm_takes_off_autopilot_does_not_make_its_player_absent(fight, dm, ana):
    fight.tool(dm, "player", "Moblin", to=ana.pk)
    for switch in ("on", "off"):
        fight.post(dm, "autopilot", **{switch: "f1"})
    assert "You are counted as absent" not in get(ana, "table", fight.battle.table_id).text
