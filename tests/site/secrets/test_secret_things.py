"""What a hero got unseen is on no page or export that another player reads."""

import json
import re
from importlib import import_module

import msgspec
import pytest
from django.apps import apps

from characters import belongings
from games.zurpg.battles.thefts import thieves_as_entrants, thieves_of
from rules.zurpg.content import entries
from tests.site.imports import publish
from tests.site.quests.test_camp import ask, hurt, roll, using
from tests.site.world import at_table, camp_tool, client_of, entry, fresh, get, log_text, post, refusal


@pytest.fixture
def loot(quest, tamsin, dm):
    idol = entries.Entry("Jade Idol", "mask", price=80)
    belongings.receive(tamsin, publish(dm, idol), by=dm, why="Got Jade Idol", secret=True)
    return tamsin.possessions.latest("id")


def shown_to(user, hero):
    pages = [("sheet",), ("ledger",), ("export",), ("download", "json"), ("download", "txt")]
    return ["Jade Idol" in get(user, route, hero.pk, *more).text for route, *more in pages]


def change(hero, route="change_gear", **data):
    assert post(hero.owner, route, hero.pk, version=fresh(hero).version, **data).status_code == 302


@pytest.mark.once
def test_only_its_player_and_a_dm_see_it(loot, tamsin, ana, cai, dm):
    assert [shown_to(user, tamsin) for user in (ana, dm, cai)] == [[True] * 5, [True] * 5, [False] * 5]


def test_selling_it_tells_nobody(loot, tamsin, cai):
    change(tamsin, sell=loot.pk)
    assert (tamsin.ledger.first().why, any(shown_to(cai, tamsin))) == ("Sold Jade Idol", False)


def test_wearing_it_shows_it_but_not_how_it_was_got(loot, tamsin, cai):
    change(tamsin, equip=loot.pk)
    assert shown_to(cai, tamsin) == [True, False, True, True, True]


def test_giving_it_shows_it(loot, tamsin, dorrum, outsider):
    change(tamsin, "give", to=dorrum.pk, item=loot.pk)
    assert all(shown_to(outsider, dorrum))


def test_the_ledger_that_others_read_still_adds_up_after_a_sale(loot, tamsin, ana, cai):
    assert "Of a sale they see only the Rupees" in get(ana, "sheet", tamsin.pk).text
    change(tamsin, sell=loot.pk)
    page = get(cai, "ledger", tamsin.pk)
    shown = re.findall(r"<b>([+−-][\d,]+) Rupees</b>", page.text)
    assert sum(int(each.replace("−", "-").replace(",", "")) for each in shown) == fresh(tamsin).rupees
    assert "A private sale" in page.text
    exported = json.loads(get(cai, "download", tamsin.pk, "json").text)["ledger"]
    assert (exported[0]["why"], exported[0]["amount"]) == ("A private sale", 40)
    assert "Sold Jade Idol" in get(ana, "ledger", tamsin.pk).text


def test_its_player_is_warned_before_giving_or_exporting_it(loot, tamsin, ana, cai):
    assert "Jade Idol (the other players will learn of it)" in get(ana, "sheet", tamsin.pk).text
    assert ["got in secret" in get(user, "export", tamsin.pk).text for user in (ana, cai)] == [True, False]


def pocket(hero, dm, **rules):
    charm = publish(dm, msgspec.convert({"name": "Jade Idol", "kind": "misc", **rules}, entries.Entry))
    belongings.receive(hero, charm, by=dm, why="Got Jade Idol", secret=True)
    return hero.possessions.latest("id")


@pytest.mark.once
def test_a_charm_works_from_the_bag_and_is_named_in_no_sum(quest, script, fight_with, tamsin, ana, cai, dm):
    pocket(
        tamsin,
        dm,
        always_on=True,
        bonuses={"power": 2, "attack_dice": 3},
        modifiers=[{"change": "check_dice", "add": 4}, {"change": "damage", "times": 2}],
        triggers=[{"on": "turn_start", "effects": [{"do": "bonus", "to": "self", "stat": "armor", "amount": 1}]}],
    )
    script.next = [3]
    at_table(ana, "say", quest.table_id, text="$power")
    roll(quest, script, tamsin, ask(quest, tamsin, "power", number=5), 6)
    fight = fight_with("moblin")
    fight.use(ana, "Tamsin", "Slash", "Moblin", 4, 1)
    pages = [get(cai, "table", quest.table_id), get(cai, "fighter", *fight.ids, f"c{tamsin.pk}")]
    assert "Jade Idol" in get(ana, "fighter", *fight.ids, f"c{tamsin.pk}").text
    fight.close()
    pages += [client_of(None).get(fight.battle.get_absolute_url(), {"step": step}) for step in (1, 2)]
    pages.append(get(cai, "transcript", quest.pk, 1))
    assert [("Jade Idol" in page.text, "Secret Item" in page.text) for page in pages] == [(False, True)] * 5
    for part in ("+2 Secret Item", "+3 Secret Item", "+4 Secret Item", "× 2 Secret Item"):
        assert part in log_text(cai, quest)


def test_using_it_ends_the_secret_after_a_warning_and_its_limit_still_holds(quest, tamsin, ana, cai, dm):
    rub = {"name": "Rub", "targets": "self", "limit": {"per": "battle"}, "effects": [{"do": "heal", "hearts": 1}]}
    pocket(tamsin, dm, actions=[{**rub, "speed": "outside"}])
    assert "will learn of it" in get(ana, "use_something", quest.pk, who=f"c{tamsin.pk}").text
    command = using(quest, tamsin, "Rub", "Use it")
    assert refusal(at_table(ana, "use_something", quest.pk, using=command)) is None
    assert "Jade Idol" in get(cai, "sheet", tamsin.pk).text
    assert refusal(at_table(ana, "use_something", quest.pk, using=command))


def test_an_open_copy_is_used_up_before_a_secret_one(quest, tamsin, ana, dm):
    tamsin.possessions.filter(entry=entry("red-potion")).delete()
    for secret in (True, False):
        belongings.receive(tamsin, entry("red-potion"), by=dm, why="Got it", secret=secret)
    hurt(quest, tamsin, 5)
    (potion,) = [
        each
        for each in get(ana, "use_something", quest.pk, who=f"c{tamsin.pk}").context["usables"]
        if "Red Potion" in each.name
    ]
    at_table(ana, "use_something", quest.pk, using=using(quest, tamsin, potion.name, potion.aims[0][0]))
    assert [each.secret for each in tamsin.possessions.filter(entry=entry("red-potion"))] == [True]


def test_an_upgrade_hides_it_in_a_battle_that_has_begun(loot, fight_with, tamsin, ana, cai):
    def named():
        return ["Jade Idol" in get(user, "fighter", *fight.ids, f"c{tamsin.pk}").text for user in (ana, cai)]

    tamsin.possessions.update(secret=False)  # as the first release had it
    fight = fight_with("moblin")
    tamsin.possessions.filter(pk=loot.pk).update(secret=True)
    assert named() == [True, True]
    import_module("combat.migrations.0006_secret_holdings").hide_holdings(apps, None)
    assert named() == [True, False]


def test_what_was_worn_in_battle_stays_known_after_it(loot, fight_with, tamsin, ana, cai):
    fight = fight_with("moblin")
    hero, worn = fight["Tamsin"].id, fight["Tamsin"].equipped
    assert "will learn of it" in get(ana, "table", fight.battle.table_id).text
    for equipped in ([*worn, f"{hero}/{loot.pk}"], worn):
        assert fight.send(ana, "SwitchGear", by=hero, equip=equipped).status_code == 204
    assert "Jade Idol" in get(cai, "fighter", *fight.ids, hero).text
    fight.close()
    assert "Jade Idol" in get(cai, "sheet", tamsin.pk).text


@pytest.mark.parametrize("is_beaten", [True, False])
def test_a_thief_who_holds_it_does_not_give_it_away(loot, quest, fight_with, tamsin, cai, dm, is_beaten):
    camp_tool(quest, "theft", item=loot.pk, thief=entry("moblin").pk)
    fight = fight_with("keese", more_foes=thieves_as_entrants(thieves_of([tamsin]), False))
    seen = get(cai, "table", quest.table_id).text + get(cai, "fighter", *fight.ids, fight["Moblin"].id).text
    assert "Stole Secret Item" in seen
    if is_beaten:
        fight.tool(dm, "vitals", "Moblin", hearts=0)
    fight.close()
    assert bool(tamsin.possessions.get(pk=loot.pk).stolen_by) != is_beaten
    assert "Jade Idol" not in seen + log_text(cai, quest)


def test_a_theft_and_its_return_between_battles_do_not_name_it(loot, quest, cai):
    camp_tool(quest, "theft", item=loot.pk, thief=entry("moblin").pk)
    camp_tool(quest, "return", item=loot.pk)
    assert (log_text(cai, quest).count("Secret Item"), "Jade Idol" in log_text(cai, quest)) == (2, False)
