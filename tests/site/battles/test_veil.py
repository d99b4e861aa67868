"""Two battles that differ only in a veiled foe's numbers must look the same to a player, by every route."""

import re

import pytest
import time_machine
from django.db import transaction

from characters.models import Character
from compendium.models import Entry
from tests.site.world import client_of, count_ids_afresh, get, log_text, refusal

LOW = {
    "power": 11,
    "courage": 12,
    "wisdom": 13,
    "hearts": 140,
    "magic": 21,
    "attack_dice": 1,
    "armor": 2,
    "dice": 3,
}
HIGH = {
    "power": 27,
    "courage": 25,
    "wisdom": 24,
    "hearts": 700,
    "magic": 65,
    "attack_dice": 6,
    "armor": 5,
    "dice": 8,
}


def make_foe(numbers):
    n = numbers["dice"]
    rage = {"name": "Rage", "upkeep": n, "bonuses": {"power": n}}
    actions = [
        {"name": "Maul", "magic": n, "attack": {"dice": n, "damage": f"+{n}"}},
        {"name": "Roar", "targets": "self", "effects": [{"do": "give", "status": "rage"}]},
        {"name": "Brood", "targets": "self", "charge": n, "effects": [{"do": "heal", "hearts": n}]},
    ]
    abilities = {
        "name": "Secrets",
        "kind": "skill",
        "actions": actions,
        "statuses": {"rage": rage},
        "note": f"Says {n}.",
    }
    abilities["triggers"] = [
        {"on": "was_hit", "effects": [{"do": "bonus", "to": "self", "stat": "regen", "amount": n}]}
    ]
    stats = {stat: value for stat, value in numbers.items() if stat != "dice"}
    data = {
        "name": "Shade",
        "stats": stats,
        "abilities": [abilities],
        "initiative": {"sides": 4 + n},
        "reroll_points": n - 3,
    }
    Entry.objects.create(key="shade", kind="enemy", name="Shade", data=data, published=True)


def everything_seen(fight_with, numbers, watcher, ana, dm, veiled):
    seen, n = [], numbers["dice"]

    def look():
        table = fight.battle.table_id
        pages = [get(watcher, route, table) for route in ("table", "catch_up", "table_as_text")] + [
            get(watcher, "home")
        ]
        pages += [get(watcher, "earlier_lines", table, upto=99), get(watcher, "fighter", *fight.ids, "f1")]
        pages.append(get(watcher, "ahead", *fight.ids))
        seen.extend(page.text for page in pages)

    with transaction.atomic():
        count_ids_afresh()
        make_foe(numbers)
        Character.objects.update(reroll_points=1)
        fight = fight_with("shade", veiled=veiled)
        rerolls = {} if veiled else {"reroll": "always"}  # as a veiled foe does by itself
        fight.battle.table.seats.filter(is_dm=True).update(answers={"counter": "never", **rerolls})
        look()
        fight.use(ana, "Tamsin", "Slash", "Shade", 12, 12 + n)  # losing, by a different margin
        look()
        fight.send(ana, "Answer", 30, *[1] * (n > 3), by=fight["Tamsin"].id, choice="yes")
        seen.append(fight.use(ana, "Tamsin", "Slash", "Shade").text)  # a refusal, with its fresh view
        fight.end_turns(2)
        fight.use(dm, "Shade", "Maul", "Tamsin", 20 - n, 6)  # the damage comes out the same
        fight.use(dm, "Shade", "Roar", None)
        fight.tool(dm, "vitals", "Shade", hearts=100 + n)
        fight.tool(dm, "status", "Shade", status="burned")
        fight.end_turns(3)
        fight.send(dm, "Charge", by="f1", ability="f1/innate0/2")
        look()
        fight.post(dm, "rewind", step=fight.battle.version - 1)
        look()
        fight.close()
        look()
        link = fight.battle.get_absolute_url()
        seen.extend(client_of(watcher).get(link, {"step": step}).text for step in range(1, 16))
        transaction.set_rollback(True)
    return [
        re.sub(r'((token|"key)" value|data-csrf)="\w+"', "", text.replace(fight.battle.token, "")) for text in seen
    ]


@pytest.mark.once
@time_machine.travel("2027-01-01 12:00Z", tick=False)
@pytest.mark.parametrize(
    ("watching", "veiled", "is_same"), [("ana", True, True), ("dm", True, False), ("ana", False, False)]
)
def test_changing_a_veiled_number_changes_nothing_that_a_player_receives(
    fight_with, ana, dm, watching, veiled, is_same
):
    watcher = {"ana": ana, "dm": dm}[watching]
    low, high = (everything_seen(fight_with, numbers, watcher, ana, dm, veiled) for numbers in (LOW, HIGH))
    assert "Maul hits Tamsin" in "".join(low)
    if is_same:
        for one, other in zip(low, high, strict=True):
            assert one == other
    else:
        assert low != high


def test_a_rewind_or_a_replay_does_not_lift_a_later_veil(fight, dm, ana):
    fight.send(dm, "SetVeil", fighter="f1", veiled=True)
    fight.post(dm, "rewind", step=1)
    assert "16 of 16" not in get(ana, "table", fight.battle.table_id).text
    fight.close()
    assert "16 of 16" not in client_of(None).get(fight.battle.get_absolute_url()).text
    assert "16 of 16" in client_of(dm).get(fight.battle.get_absolute_url()).text


def test_a_sneak_ups_margin_does_not_give_away_a_veiled_roll(fight_with, ana, tamsin, quest):
    fight = fight_with("moblin", veiled=True, unnoticed=f"c{tamsin.pk}")
    fight.use(ana, "Tamsin", "Sneak-Up", "Moblin", 12, 3)
    sword = tamsin.possessions.get(entry__key="travelers-sword")
    assert "39" not in get(ana, "catch_up", quest.table_id).json()["panels"]["actions"].split("Slash")[1][:80]
    fight.send(ana, "Answer", 6, 5, by=f"c{tamsin.pk}", choice=f"c{tamsin.pk}/{sword.pk}/0")
    assert ("Slash hits Moblin" in log_text(ana, quest), "39 dice" in log_text(ana, quest)) == (True, False)


def test_undoing_an_unveiling_veils_again_and_a_veil_covers_what_was_summoned(fight_with, dm, ana):
    fight = fight_with("bago-bago")
    fight.send(dm, "SetVeil", fighter="f1", veiled=True)
    fight.send(dm, "SetVeil", fighter="f1", veiled=False)
    fight.post(dm, "rewind", step=2)
    page = get(ana, "table", fight.battle.table_id).text
    assert ("Bago-Bago 2" in page, "8 of 8 Hearts" in page) == (True, False)


def test_a_veiled_foe_is_handed_to_no_player_and_a_companion_is_not_veiled(fight_with, dm, ana):
    fight = fight_with("moblin", veiled=True)
    assert "Unveil it first" in refusal(fight.tool(dm, "player", "Moblin", to=ana.pk))
    assert "has veiled this sheet" in get(ana, "fighter", *fight.ids, "f1").text
    fight.send(dm, "SetVeil", fighter="f1", veiled=False)
    assert fight.tool(dm, "player", "Moblin", to=ana.pk).status_code == 204
    assert "cannot be veiled" in refusal(fight.send(dm, "SetVeil", fighter="f1", veiled=True))
    fight.post(dm, "rewind", step=1)
    assert "has veiled this sheet" in get(ana, "fighter", *fight.ids, "f1").text
