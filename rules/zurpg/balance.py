"""C11: the proposed ceilings for a thing that does nothing else."""

from rules.words import signed
from rules.zurpg.entries import Entry
from rules.zurpg.terms import Stat, label

DICE_MODIFIER = 6
BONUSES: dict[Stat, int] = {"attack_dice": 4, "defense_dice": 3, "armor": 3}


def warnings(entry: Entry) -> list[str]:
    numbers = [(label(stat), entry.bonuses.get(stat, 0), ceiling) for stat, ceiling in BONUSES.items()]
    numbers += [
        ("Dice Modifier", a.attack.dice, DICE_MODIFIER)
        for a in entry.actions
        if a.attack and isinstance(a.attack.dice, int)
    ]
    return [
        f"{signed(amount)} {name} is above the usual ceiling of {signed(ceiling)}."
        for name, amount, ceiling in numbers
        if amount > ceiling
    ]
