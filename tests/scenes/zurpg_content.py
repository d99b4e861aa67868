"""Translates a scene's fighters and abilities into the compendium's format. It holds no rules."""

import re

import msgspec

from rules.game import Entrant
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.sheets.sheet import Holding, Sheet
from tests.scenes.script import SceneFailure, only_keys

CAST = {"Ana": ("party", 9), "Bok": ("foes", 7), "Cai": ("party", 5), "Dru": ("foes", 3)}
STATS = {"power": 10, "courage": 10, "wisdom": 10, "attack_dice": 0, "defense_dice": 0, "armor": 0}
FIGHTER_KEYS = {*STATS, "side", "initiative", "hearts", "max_hearts", "magic", "max_magic"}
FIGHTER_KEYS |= {"reroll_points", "counter", "effects"}
ABILITY_KEYS = {"support", "roll", "dice", "damage", "reach", "spell", "magic", "charge", "targets"}
ABILITY_KEYS |= {"gives", "heals", "siphons"}
STATUS_KEYS = {status.name: key for key, status in COMMON.items()}


def status_key(name):
    if name not in STATUS_KEYS:
        raise SceneFailure(f"unknown effect {name}")
    return STATUS_KEYS[name]


def effect(text):
    if not (bonus := re.fullmatch(r"([+-]\d+) (.+)", text)):
        return {"do": "give", "status": status_key(text)}
    stat, amount = bonus[2].lower().replace(" ", "_"), int(bonus[1])
    if stat.endswith("bleeding"):
        stat, amount = stat.replace("bleeding", "regen"), -amount
    return {"do": "bonus", "stat": stat, "amount": amount}


def entry(name, ability):
    only_keys(ability, ABILITY_KEYS, f"ability {name}")
    targets = {"one": "one", "enemies": "all", "field": "field"}[ability.get("targets", "one")]
    moved = [
        {"do": do, "hearts": ability[key]}
        for key, do in (("siphons", "siphon"), ("heals", "heal"))
        if key in ability
    ]
    action = {
        "name": name,
        "magic": ability.get("magic", 0),
        "charge": ability.get("charge", 0),
        "targets": targets,
        "tags": ["spell"] if ability.get("spell") else [],
        "effects": moved + [effect(text) for text in ability.get("gives", [])],
    }
    if not ability.get("support") and targets != "field":
        roll, against = ability.get("roll", "courage vs courage").split(" vs ")
        given = {key: ability[key] for key in ("dice", "damage", "reach") if key in ability}
        action["attack"] = {"roll": roll, "against": against, **given}
    return msgspec.convert({"name": name, "kind": "skill", "actions": [action]}, Entry)


def holdings(abilities):
    return tuple(Holding(name, entry(name, ability or {})) for name, ability in {"hit": {}, **abilities}.items())


def cast_value(name, given, key):
    if key not in given and name not in CAST:
        raise SceneFailure(f"{name} is not in the cast, so needs a {key}")
    return given[key] if key in given else CAST[name][key == "initiative"]


def entrant(name, given, known):
    only_keys(given, FIGHTER_KEYS, f"fighter {name}")
    now = {"hearts": given.get("hearts", 20), "magic": given.get("magic", 10)}
    stats = {stat: given.get(stat, default) for stat, default in STATS.items()}
    stats["hearts"] = given.get("max_hearts", max(20, now["hearts"]))
    stats["magic"] = given.get("max_magic", max(10, now["magic"]))
    basics = ("cover", "escape", "counter") if given.get("counter") else ("cover", "escape")
    sheet = Sheet(name, stats, known, reroll_points=given.get("reroll_points", 0), basic_skills=basics)
    effects = [effect(text) for text in given.get("effects", [])]
    return Entrant(name, cast_value(name, given, "side"), sheet, {**now, "effects": effects})
