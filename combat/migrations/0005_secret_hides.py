"""The first release kept a private Hide out of the others' log, and did not mark what it left on the hero."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations

HIDING = {"hidden": "Hidden", "overlooked": "Overlooked"}


def _were_open(lines: Any, hero: Any, status: str) -> list[bool]:
    """Of each time that the log gave the hero this status, newest first: whether the whole table read it."""
    sentences = {f"{name} gets {status}." for name in (hero.name, f"{hero.name} ({hero.owner.username})")}
    return [
        line.audience is None
        for line in lines.order_by("-id")
        if line.audience is None or hero.owner_id in line.audience
        for passage in line.data["told"]
        if passage["text"] in sentences
    ]


def _mark_hero(lines: Any, hero: Any) -> set[str]:
    """Returns the statuses that the table knows nothing of. What the log does not show to be open is secret."""
    unknown = set()
    for key, status in HIDING.items():
        pieces = [
            each for each in hero.condition.get("lingering", []) if (each.get("status") or {}).get("key") == key
        ]
        were_open = iter(_were_open(lines, hero, status) if pieces else [])
        for piece in reversed(pieces):
            if not next(were_open, False) and (piece["caster"], piece["ability"]) == ("", "Hide"):
                piece["status"]["secret"] = True
                hero.save(update_fields=["condition"])
        if pieces and all(piece["status"].get("secret") for piece in pieces):
            unknown.add(key)
    return unknown


def _mark_battle(battle: Any, fighter: str, keys: set[str]) -> None:
    """From its first step, for as long as the hero stayed hidden. Hiding again in battle is done openly."""
    still_secret = {0: keys}
    for step in battle.steps.order_by("number"):
        before = still_secret[step.rewinds_to or step.follows]
        statuses = step.state["fighters"].get(fighter, {}).get("statuses", [])
        kept = [held for held in statuses if held["key"] in before]
        still_secret[step.number] = {held["key"] for held in kept}
        for held in kept:
            held["secret"] = True
        for event in step.events if "hidden" in before else []:
            if (event.get("fact"), event.get("fighter"), event.get("name")) == ("carried_in", fighter, "Hide"):
                event["secret"] = True
        if before:
            step.save(update_fields=["state", "events"])
        if kept and step.number == battle.version:
            battle.state = step.state
            battle.save(update_fields=["state"])


def mark_private_hides(apps: Apps, schema_editor: object) -> None:
    told = apps.get_model("tables", "Line").objects.filter(kind="told")
    fighting = apps.get_model("combat", "Combatant").objects.filter(battle__closed_at=None)
    for hero in apps.get_model("characters", "Character").objects.exclude(quest_title=""):
        if keys := _mark_hero(told.filter(table__seats__character=hero), hero):
            for combatant in fighting.filter(character=hero):
                _mark_battle(combatant.battle, combatant.fighter, keys)


class Migration(migrations.Migration):
    dependencies = [("combat", "0004_second_minute")]

    operations = [migrations.RunPython(mark_private_hides, migrations.RunPython.noop)]
