"""Warns of numbers above the proposed ceilings for a thing that does nothing else (C11)."""

from collections.abc import Iterator

from rules.words import label, signed
from rules.zurpg import language
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.validation import within

CEILINGS = {"dice": 6, "attack_dice": 4, "defense_dice": 3, "armor": 3}


def _numbers(entry: Entry) -> Iterator[tuple[str, language.Amount]]:
    for piece in within(entry):
        match piece:
            case language.Abilities():
                yield from piece.bonuses.items()
            case language.Attack(dice=dice) | language.Adjust(dice=dice):
                yield "dice", dice
            case language.Modifier(change=what, add=amount) | language.Bonus(stat=what, amount=amount):
                yield what, amount


def warnings(entry: Entry) -> list[str]:
    numbers = [(what, n) for what, n in _numbers(entry) if what in CEILINGS and isinstance(n, int)]
    names = {what: label(what) for what in CEILINGS} | {"dice": "Dice Modifier"}
    over = [(what, n) for what, n in numbers if n > CEILINGS[what]]
    said = [
        f"{signed(n)} {names[what]} is above the usual ceiling of {signed(CEILINGS[what])}." for what, n in over
    ]
    best = {what: max((n for each, n in numbers if each == what), default=0) for what in CEILINGS}
    if not said and sum(max(0, best[what]) / CEILINGS[what] for what in CEILINGS) > 1.5:
        said.append("Each number is within its ceiling, but a ceiling is for a thing that does nothing else.")
    return list(dict.fromkeys(said))
