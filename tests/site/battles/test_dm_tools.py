import pytest
from django.test import Client

from combat.per_game import GAME_BATTLES
from games.zurpg.battles.thefts import thieves_as_entrants, thieves_of
from quests import party
from tests.site.world import entry, fresh, get, hero_of, log_text, post, said

ATTACK = {"roll": "power", "against": "power", "reach": "melee"}


def test_a_rewind_restores_everything_and_strikes_the_lines_through(fight, dm, ana, quest):
    start = fight.battle.state
    fight.use(ana, "Tamsin", "Red Potion", "Tamsin")
    fight.use(ana, "Tamsin", "Slash", "Moblin", 30, 1)
    seen, won = get(ana, "catch_up", quest.table_id).json()["upto"], fight.battle.state
    assert fight.post(dm, "rewind", step=1).status_code == 204
    assert ({**fight.battle.state, "veiled": []}, fight.battle.version) == ({**start, "veiled": []}, 4)
    revised = get(ana, "catch_up", quest.table_id, after=seen).json()["revised"]
    assert [(number, "undone" in html) for number, html in revised] == [(seen - 1, True), (seen, True)]

    fight.post(dm, "rewind", step=3)
    assert (fight.battle.state["winner"], "undone" in log_text(ana, quest)) == (won["winner"], False)
    assert fight.post(dm, "rewind", step=4).status_code == 409


def test_a_closed_battle_writes_only_what_still_stands(fight, dm, ana, tamsin):
    fight.use(ana, "Tamsin", "Red Potion", "Tamsin")
    fight.post(dm, "rewind", step=1)
    fight.close()
    assert tamsin.possessions.filter(entry__key="red-potion").count() == 2
    assert fight.post(dm, "rewind", step=2).status_code == 409


def test_a_player_takes_back_only_their_own_last_step_without_dice(fight, ana, cai):
    fight.use(ana, "Tamsin", "Cover", "Dorrum")
    fight.send(ana, "EndTurn", by=fight["Tamsin"].id)
    assert fight.post(cai, "take_back").status_code == 409
    assert [fight.post(ana, "take_back").status_code for _ in range(3)] == [204, 204, 409]
    assert (fight["Tamsin"].covering, fight.battle.waiting_for) == (None, fight["Tamsin"].id)
    fight.use(ana, "Tamsin", "Slash", "Moblin", 4, 5)
    assert "rolled no dice" in fight.post(ana, "take_back").json()["refusal"]


def test_a_step_that_touched_a_veiled_fighter_cannot_be_taken_back(fight_with, dm, cai):
    fight = fight_with("moblin", veiled=True)
    fight.tool(dm, "place", "Moblin", before=fight["Tamsin"].id)
    fight.tool(dm, "place", "Dorrum", before="")
    fight.tool(dm, "bonus", "Moblin", stat="regen", amount=-1)
    fight.end_turns(2)
    fight.send(cai, "EndTurn", by=fight["Dorrum"].id)
    assert (fight["Moblin"].hearts, fight.post(cai, "take_back").status_code) == (15, 409)


def test_a_proxy_plays_until_the_owner_takes_the_character_back(fight, dm, ana, cai, quest):
    fight.tool(dm, "player", "Tamsin", to=cai.pk)
    assert "cai is playing for you" in get(ana, "table", quest.table_id).text
    assert fight.use(ana, "Tamsin", "Cover", "Dorrum").status_code == 409
    assert fight.use(cai, "Tamsin", "Cover", "Dorrum").status_code == 204
    assert "cai plays for ana." in log_text(ana, quest)
    assert [fight.post(user, "reclaim").status_code for user in (cai, ana)] == [409, 204]
    assert [fight.use(user, "Tamsin", "Cover", "Dorrum").status_code for user in (cai, ana)] == [409, 204]


def test_the_dm_adds_several_of_one_foe_with_tweaks_or_types_one_in(fight, dm):
    fight.tool(dm, "add", enemy=entry("moblin").pk, count=2, hearts=40, side="Bandits", **ATTACK)
    assert [(fight[n].hearts, fight[n].side) for n in ("Moblin 2", "Moblin 3")] == [(40, "bandits")] * 2
    assert "give the new one a name" in fight.tool(dm, "add", count=1, **ATTACK).json()["refusal"]
    fight.tool(dm, "add", called="<b>Cucco</b>", count=1, hearts=3, attack_name="Peck", dice=9, **ATTACK)
    page = get(dm, "fighter", *fight.ids, fight["<b>Cucco</b>"].id).text
    assert ("+9 dice" in page, "<b>Cucco" in page) == (True, False)


def test_a_companion_is_played_by_its_player_and_takes_no_share(fight, dm, ana, tamsin):
    fight.tool(dm, "add", enemy=entry("keese").pk, count=1, player=ana.pk, **ATTACK)
    fight.end_turns(3)
    assert fight.use(ana, "Keese", "Swoop", "Moblin", 30, 1).status_code == 204
    fight.close()
    assert fresh(tamsin).rupees == tamsin.rupees + 30


def test_a_companion_cannot_be_veiled(fight, dm, ana):
    answer = fight.tool(dm, "add", enemy=entry("keese").pk, count=1, player=ana.pk, veiled="on", **ATTACK)
    assert ("cannot be veiled" in answer.json()["refusal"], fight.battle.version) == (True, 1)


def test_a_latecomer_joins_and_a_rewind_past_it_still_frees_the_character(fight, dm, outsider, quest):
    pim = hero_of(outsider, "pim")
    party.join(quest, pim, invited=True)
    for _ in range(2):
        assert fight.tool(dm, "latecomer", hero=pim.pk).status_code == 204
        assert (fight["Pim"].side, fresh(pim).in_battle) == ("party", True)
        fight.post(dm, "rewind", step=1)
    assert "Pim joins the battle" in log_text(dm, quest)
    fight.close()
    assert not fresh(pim).in_battle


def test_each_override_reaches_the_battle_and_the_log(fight, dm, ana, quest):
    fight.tool(dm, "vitals", "Tamsin", hearts=5)
    fight.tool(dm, "status", "Tamsin", status="silenced", lasts="3")
    fight.tool(dm, "field", status="heatwave")
    fight.tool(dm, "side", "Dorrum", side="foes")
    fight.script.next = [9, 4]
    fight.tool(dm, "attack", attack_name="Trap", by=fight["Moblin"].id, at=[fight["Tamsin"].id], **ATTACK)
    log = log_text(ana, quest)
    for words in (
        "Hearts from 17 to 5",
        "gets Silenced",
        "becomes Heatwave",
        "to the foes side",
        "Trap hits",
        "falls",
    ):
        assert words in log
    assert "Hearts: Ensure" in fight.tool(dm, "vitals", "Moblin", hearts=-1).json()["refusal"]


@pytest.mark.parametrize("name", GAME_BATTLES["zurpg"].all_tools())
@pytest.mark.once
def test_a_player_has_only_the_tools_for_their_own_fighter(fight, ana, name):
    assert (fight.tool(ana, name, "Tamsin").status_code == 403) == (name not in ("answers", "loadout"))
    assert fight.tool(ana, name, "Moblin").status_code == 403


def test_switching_gear_in_battle_never_changes_the_labels(fight, ana, tamsin):
    assert fight.tool(ana, "loadout", "Tamsin").status_code == 204
    assert fight["Tamsin"].equipped == []
    fight.close()
    assert tamsin.possessions.filter(equipped=True).count() == 4


def test_a_stolen_item_comes_back_when_its_thief_is_beaten_in_a_later_battle(fight_with, dm, ana, tamsin):
    fight, sword = fight_with("takkuri"), tamsin.possessions.get(entry__key="travelers-sword")
    fight.end_turns(2)
    fight.use(dm, "Takkuri", "Snatch", "Tamsin", 5, 4, 4, 5, 5, 4)
    fight.send(dm, "Answer", by="f1", choice=f"c{tamsin.pk}/{sword.pk}")
    fight.close()
    assert "Takkuri stole Traveler" in get(ana, "sheet", tamsin.pk).text
    assert "Defeat the thief" in said(post(ana, "change_gear", tamsin.pk, version=1, sell=sword.pk))

    fight_with("keese").close(winner="party")
    later = fight_with(more_foes=thieves_as_entrants(thieves_of([tamsin]), veiled=False))
    assert later["Takkuri"].loot == [f"c{tamsin.pk}/{sword.pk}"]
    later.tool(dm, "vitals", "Takkuri", hearts=0)
    later.close()
    sword.refresh_from_db()
    assert (sword.stolen_by, list(thieves_of([tamsin]))) == ("", [])


def test_a_finished_battle_is_stepped_through_at_its_link_without_what_was_undone(fight, dm, ana):
    link = fight.battle.get_absolute_url()
    fight.use(ana, "Tamsin", "Cover", "Dorrum")
    fight.post(dm, "rewind", step=1)
    fight.use(ana, "Tamsin", "Slash", "Moblin", 9, 4)
    assert Client().get(link).status_code == 404
    fight.close()
    pages = [Client().get(link, {"step": step}).text for step in (1, 2, 99)]
    assert ("16 of 16 Hearts" in pages[0], "11 of 16 Hearts" in pages[1], "step 3 of 3" in pages[2]) == (True,) * 3
    assert "Slash hits Moblin, 9 vs 4" in pages[1]
    assert not any("covers" in page for page in pages)


def test_a_summoned_creature_is_its_summoners_players_until_the_dm_takes_it(fight, dm, ana):
    fight.tool(dm, "add", enemy=entry("bago-bago").pk, count=1, player=ana.pk, **ATTACK)
    fight.end_turns(4)
    summoned = fight.battle.combatants.filter(fighter=fight["Bago-Bago 2"].id)
    assert summoned.get().player == ana
    fight.tool(dm, "player", "Bago-Bago 2")
    fight.end_turns()
    assert not summoned.exists()
