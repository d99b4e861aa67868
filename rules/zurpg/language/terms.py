"""Holds the game's closed lists of words."""

from typing import Literal, get_args

Rolled = Literal["power", "courage", "wisdom"]
Bought = Literal[Rolled, "hearts", "magic"]
Stat = Literal[Bought, "attack_dice", "defense_dice", "armor", "initiative", "regen", "magic_regen"]
Affinity = Literal["fire", "water", "nature", "light", "shadow", "spirit"]
ItemKind = Literal["weapon", "shield", "armor", "robe", "mask", "gloves", "tool", "consumable", "misc"]
Kind = Literal[ItemKind, "spell", "skill", "passive"]
Reach = Literal["melee", "ranged"]

# What an action, a blow, a roll or a Bonus can be, for conditions to ask about.
Tag = Literal[
    Affinity,
    Stat,  # the stat that an attack rolls, or that a Bonus changes
    Reach,
    "attack",
    "support",
    "contest",
    "single",
    "multiple",
    "self",
    "field",
    "spell",
    "magical",
    "weapon",
    "tool",
    "consumable",
    "one_handed",
    "two_handed",
    "charged",
    "counter",
    "damaging",
    "additive",
    "halved",
    "neutral",
    "effect",
    "lethal",
    "move",
    "steal",
    "spot_check",
    "sneak_up",
    "jump",
    "fall",
    "lift",
    "attack_roll",
    "defence_roll",
    "boost",
    "penalty",
    "this",
]

ROLLED: tuple[Rolled, ...] = get_args(Rolled)
BOUGHT: tuple[Bought, ...] = get_args(Bought)
STATS: tuple[Stat, ...] = get_args(Stat)
AFFINITIES: tuple[Affinity, ...] = get_args(Affinity)
ITEM_KINDS: tuple[ItemKind, ...] = get_args(ItemKind)
KINDS: tuple[Kind, ...] = get_args(Kind)
