"""Picks the drawing of each fighter and entry."""

from collections.abc import Iterable

from msgspec import structs

from rules.looks import (
    PLAIN_CREATURE,
    PLAIN_HERO,
    PLAIN_THING,
    Look,
    built_in_figure,
    deed_named,
    thing_named,
    weapon_named,
)
from rules.zurpg.content import compendium
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.language import Action, Cover, Heal
from rules.zurpg.sheets.sheet import Sheet

_BY_KIND = {"consumable": "potion", "misc": PLAIN_THING}  # any other kind has a drawing of its own name


def figure_of(name: str) -> str:
    """Returns the figure that suits an enemy or a race of this name, or a blank."""
    return built_in_figure(name, compendium.built_in, Enemy, Race)


def _weapon(entry: Entry, picked: Look | None = None) -> str:
    if named := weapon_named(picked.figure if picked else "") or weapon_named(entry.name):
        return named
    if any(action.attack and action.attack.reach == "ranged" for action in entry.actions):
        return "bow" if entry.hands == 2 else "wand"
    return "greatsword" if entry.hands == 2 else "sword"


def _covers(action: Action) -> bool:
    return any(isinstance(effect, Cover) for effect in action.effects)


def deed_of(action: Action) -> str:
    """Returns the drawing of an action with no thing or affinity: by its name, or else by what it does."""
    if _covers(action):
        return "shield"
    if not action.attack and any(isinstance(effect, Heal) for effect in action.effects):
        return "heart"
    if named := deed_named(action.name):
        return named
    if action.attack:
        return "aim" if action.attack.reach == "ranged" else "skill"
    return "boost"


def thing_of(entry: Entry, action: Action | None = None) -> str:
    """Returns the drawing of an entry, or of one of its actions. A plain skill is drawn by what it does."""
    if action and _covers(action):
        return deed_of(action)
    if entry.kind == "weapon":
        return _weapon(entry)
    if entry.kind in ("spell", "skill") and entry.affinity:
        return entry.affinity
    if entry.kind in ("consumable", "misc", "tool", "skill") and (named := thing_named(entry.name)):
        return named
    if entry.kind == "skill" and entry.actions:
        return deed_of(action or entry.actions[0])
    return _BY_KIND.get(entry.kind, entry.kind)


def look_of(sheet: Sheet, equipped: Iterable[tuple[Entry, Look | None]]) -> Look:
    """Returns how a fighter is drawn. A hero holds what is equipped; an enemy's gear is part of its figure."""
    if sheet.kin:
        return structs.replace(sheet.look, figure=sheet.look.figure or figure_of(sheet.kin) or PLAIN_CREATURE)
    in_hand = [(entry, picked) for entry, picked in equipped if entry.hands]
    weapons = (_weapon(entry, picked) for entry, picked in in_hand if entry.kind == "weapon")
    return structs.replace(
        sheet.look,
        figure=sheet.look.figure or PLAIN_HERO,
        weapon=next(weapons, sheet.look.weapon),
        has_shield=sheet.look.has_shield or any(entry.kind == "shield" for entry, _ in in_hand),
    )
