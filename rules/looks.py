"""Says how a fighter or a thing is drawn. No rule depends on it."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from rules.record import Record
from rules.words import folded

PLAIN_HERO, PLAIN_CREATURE, PLAIN_THING = "human", "shade", "charm"

# Each drawing of a thing, and the words besides its key that suggest it.
_WEAPONS = {
    "greatsword": "claymore",
    "sword": "blade longblade longsword sabre saber rapier scimitar cutlass katana",
    "knife": "knives dagger daggers dirk",
    "axe": "hatchet",
    "hammer": "mallet warhammer maul",
    "club": "mace stick cudgel",
    "spear": "lance glaive trident pike halberd naginata scythe",
    "crossbow": "",
    "bow": "shortbow longbow slingshot",
    "staff": "cane",
    "wand": "rod sceptre scepter",
    "flail": "chain whip",
}
_THINGS = _WEAPONS | {
    "shield": "buckler",
    "boots": "shoes sandals",
    "potion": "draught elixir tonic cordial",
    "bottle": "bottled jar pot milk tea water",
    "bomb": "bombs bombchu",
    "boomerang": "",
    "hook": "hookshot grapple grapnel",
    "lantern": "lamp lights candle torch",
    "key": "keys",
    "nut": "nuts acorn seed seeds",
    "food": "meat roast soup stew ration rations",
    "biscuit": "bread cake cookie pie",
    "pepper": "chilli",
    "feather": "quill plume",
    "net": "",
    "pebble": "stone rock",
    "bell": "chime",
    "claws": "claw talons",
    "herb": "salve leaf flower root",
    "powder": "dust",
    "horn": "flute ocarina whistle",
    "fan": "",
    "scroll": "letter book note",
    "map": "chart",
    "keg": "barrel",
}
_BY_WORD = {word: key for key, words in _THINGS.items() for word in (key, *words.split())}

# The drawings that the name of an action suggests.
_DEEDS = {
    "song": "song sing hum tune melody lullaby chant dance",
    "horn": "cry shout howl roar shriek talk taunt",
    "boots": "escape flee dash run leap leaping kick stomp",
    "pebble": "throw toss hurl",
    "spyglass": "spot eye look search glare",
    "mask": "hide sneak vanish feint steal snatch",
    "claws": "scratch snap bite nibble peck swoop pincers sting",
    "shield": "guard block parry curl",
    "mind": "riddle outwit doubt",
    "fire": "flame foxfire furnace",
    "frost": "cold ice icicle",
    "fan": "gale gust",
    "net": "web",
}
_DEED_BY_WORD = {word: key for key, words in _DEEDS.items() for word in words.split()}


class Look(Record):
    """Names a drawing in `static/art/`, and what is changed in it. A blank leaves it as it was drawn."""

    figure: str = ""  # the key of a figure or a thing
    clothes: str = ""  # these three name colours of `ui.art.costumes`
    hair: str = ""
    skin: str = ""
    weapon: str = ""
    has_shield: bool = False
    picture: str = ""  # a file in the uploads, which takes the drawing's place
    is_boss: bool = False


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", folded(name))


@lru_cache(1024)
def thing_named(name: str) -> str:
    """Returns the drawing that a thing's name suggests, or a blank. A Sword Bomb is a bomb."""
    words = _words(name)
    thing = next((_BY_WORD[word] for word in reversed(words) if word in _BY_WORD), "")
    colour = next((word for word in words if word in ("green", "blue")), "")
    return f"potion-{colour}" if thing == "potion" and colour else thing


@lru_cache(1024)
def deed_named(name: str) -> str:
    """Returns the drawing that an action's name suggests, or a blank. A Cold Snap is cold."""
    return next((_DEED_BY_WORD[word] for word in _words(name) if word in _DEED_BY_WORD), "")


def weapon_named(name: str) -> str:
    return thing_named(name) if thing_named(name) in _WEAPONS else ""


def figure_named(name: str, figures: Mapping[str, str]) -> str:
    """Returns the figure whose name is in this one, or a blank: a Moblin Chief is drawn as a Moblin."""
    spaced = f" {' '.join(_words(name))} "
    found = [known for known in figures if f" {' '.join(_words(known))} " in spaced]
    return figures[max(found, key=len)] if found else ""


@lru_cache(1024)
def built_in_figure(name: str, built_in: Callable[[], Mapping[str, Any]], *kinds: type[Any]) -> str:
    """Returns the figure of the built-in entry of these kinds whose name is in this one, or a blank."""
    return figure_named(name, {each.name: key for key, each in built_in().items() if isinstance(each, kinds)})
