"""Picks the drawing of each fighter and entry."""

from msgspec import structs

from rules.looks import PLAIN_CREATURE, PLAIN_HERO, PLAIN_THING, Look, built_in_figure, thing_named, weapon_named
from rules.skirmish.content import compendium
from rules.skirmish.content.entries import Enemy, Item, Map, Trait, Weakness
from rules.skirmish.sheets.sheet import Sheet

_BY_FORM = {
    "fire": "fire",
    "frost": "frost",
    "storm": "lightning",
    "fear": "shadow",
    "charm": "heart",
    "sound": "horn",
    "illusion": "mask",
}


def thing_of(content: Trait | Item | Weakness | Map) -> str:
    if isinstance(content, Map):
        return "scroll"
    if isinstance(content, Weakness):
        return "shadow"
    if isinstance(content, Item):
        return thing_named(content.name) or ("potion" if content.consumable else PLAIN_THING)
    return thing_named(content.name) or _BY_FORM.get(
        content.form or "", "skill" if content.type == "physical" else "mind"
    )


def look_of(sheet: Sheet) -> Look:
    """Returns how a fighter is drawn. A hero holds the first of their Traits that is a weapon."""
    if sheet.kin:
        figure = sheet.look.figure or built_in_figure(sheet.kin, compendium.built_in, Enemy)
        return structs.replace(sheet.look, figure=figure or PLAIN_CREATURE)
    names = (known.look.figure if known.look else known.trait.name for known in sheet.traits)
    weapon = next(filter(None, map(weapon_named, names)), "")
    return structs.replace(sheet.look, figure=sheet.look.figure or PLAIN_HERO, weapon=weapon)
