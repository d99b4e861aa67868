"""The game's closed lists of words."""

from typing import Literal, get_args

Rolled = Literal["power", "courage", "wisdom"]
Bought = Literal[Rolled, "hearts", "magic"]
Stat = Literal[Bought, "attack_dice", "defense_dice", "armor", "initiative"]
Affinity = Literal["fire", "water", "nature", "light", "shadow", "spirit"]
ItemKind = Literal["weapon", "shield", "armor", "robe", "mask", "gloves", "tool", "consumable", "misc"]
Kind = Literal[ItemKind, "spell", "skill", "passive"]
Reach = Literal["melee", "ranged"]

ROLLED: tuple[Rolled, ...] = get_args(Rolled)
BOUGHT: tuple[Bought, ...] = get_args(Bought)
STATS: tuple[Stat, ...] = get_args(Stat)
AFFINITIES: tuple[Affinity, ...] = get_args(Affinity)
ITEM_KINDS: tuple[ItemKind, ...] = get_args(ItemKind)
KINDS: tuple[Kind, ...] = get_args(Kind)


def label(term: str) -> str:
    return term.replace("_", " ").title()
