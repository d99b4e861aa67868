"""Records the victories in the quests' battles that are already closed, from their stored states."""

import re
from typing import Any

import msgspec
from django.db import migrations

PICTURED = 4


def _look(sheet: dict[str, Any], name: str, enemies: list[Any]) -> dict[str, Any]:
    """The first release's sheets have no look, and do not say who is a boss, so the enemy's entry is asked."""
    kind = sheet.get("kin") or name
    entry = next((each for each in enemies if each.name == kind), None)
    look = dict(sheet.get("look", {}))
    if "look" not in sheet and (sheet.get("worth") or (entry and entry.data.get("boss"))):
        look["is_boss"] = True
    suggested = (each.key for each in enemies if each.key and each.name.casefold() in kind.casefold())
    figure = look.pop("figure", "") or (entry and (entry.figure or entry.key)) or next(suggested, "shade")
    return {"figure": figure, **look}


def _foes(battle: Any, enemies: list[Any]) -> list[dict[str, Any]]:
    earlier_forms = (battle.state.get("course") or {}).get("became", {})
    foes = []
    for id, fighter in battle.state["fighters"].items():
        if fighter["side"] != "party" and fighter.get("present", True) and id not in earlier_forms:
            name = re.sub(r" \d+$", "", fighter["name"])
            sheet = msgspec.json.decode(battle.cast.get(id, b"{}"))
            foes.append({"name": name, "look": _look(sheet, name, enemies)})
    return sorted(foes, key=lambda each: (not each["look"].get("is_boss"), each["name"]))


def record_victories(apps: Any, schema_editor: Any) -> None:
    victories = apps.get_model("quests", "Victory").objects
    quests = dict(apps.get_model("quests", "Quest").objects.values_list("table", "pk"))
    enemies: dict[str, list[Any]] = {}
    for entry in apps.get_model("compendium", "Entry").objects.filter(kind="enemy").order_by("id"):
        enemies.setdefault(entry.game, []).append(entry)
    for battle in apps.get_model("combat", "Battle").objects.exclude(closed_at=None).order_by("id").iterator(50):
        if battle.table_id not in quests or battle.state.get("winner") != "party":
            continue
        fighters, foes = battle.state["fighters"], _foes(battle, enemies.get(battle.game, []))
        bosses = [each for n, each in enumerate(foes) if each["look"].get("is_boss") and each not in foes[:n]]
        for id, hero in battle.combatants.exclude(character=None).values_list("fighter", "character"):
            if id in fighters and fighters[id]["side"] == "party" and fighters[id].get("present", True):
                victories.create(
                    character_id=hero,
                    battle_id=battle.pk,
                    quest_id=quests[battle.table_id],
                    rounds=max(1, battle.state.get("round", 0)),
                    foes=foes[:PICTURED],
                    bosses=bosses,
                    over_a_boss=bool(bosses),
                    was_veiled=bool(battle.state.get("veiled")),
                )


def forget_victories(apps: Any, schema_editor: Any) -> None:
    apps.get_model("quests", "Victory").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("quests", "0017_victories_and_days"), ("compendium", "0003_looks")]

    operations = [migrations.RunPython(record_victories, forget_victories)]
