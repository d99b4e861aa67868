"""Reads the forum's labelled lines, such as `SELL VALUE: 100 Rupees`, typos and all."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache

from rules.zurpg.language.terms import STATS, Stat

LONGEST_LINE = 2000  # anything longer is prose
NUMBER_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}

_BULLET = re.compile(r"(?:[•·◦▪*]|[-–—](?!\d)) ?")
_STATS: dict[str, Stat] = {stat.replace("_", " "): stat for stat in STATS}
_STATS |= {"defence dice": "defense_dice", "armour": "armor", "heart": "hearts"}
_DASHES = str.maketrans("−–—’‘", "---''")


def unbulleted(line: str) -> str:
    start = 0
    while found := _BULLET.match(line, start):
        start = found.end()
    return line[start:]


def plain_case(text: str) -> str:
    """Returns text in one case, with one kind of dash and apostrophe, for matching the forum's phrases."""
    return " ".join(text.translate(_DASHES).casefold().split())


def split_label(line: str) -> tuple[str, str] | None:
    label, colon, value = line.partition(":")
    return (
        (plain_case(label).replace("( ", "(").replace(" )", ")"), value.strip())
        if colon and 0 < len(label) <= 60
        else None
    )


@lru_cache(maxsize=4096)
def _closest(label: str, known: tuple[str, ...]) -> str | None:
    # A slip of a letter or two, in a label long enough to be sure of.
    near = [each for each in known if len(each) >= 6 and abs(len(each) - len(label)) <= 1]
    near = [each for each in near if len(set(each) ^ set(label)) <= 2]
    return next(iter(get_close_matches(label, near, 1, 0.82)), None)


def recognised(label: str, known: Collection[str]) -> str | None:
    return label if label in known else _closest(label, tuple(known))


def stats_named(label: str) -> list[Stat]:
    """Returns the stats that a label names, or none unless every part is a stat.

    `attack dice & defense dice` names two.
    """
    found = [_STATS.get(part.strip()) for part in re.split(r"&|,|\band\b", label) if part.strip()]
    return [stat for stat in found if stat] if all(found) else []


def whole_number(text: str, most: int) -> int | None:
    """Reads a number such as `43,750`, `43.750` or `60 Rupees`."""
    found = re.fullmatch(
        r"\+?([0-9]{1,3}(?:[,.' ][0-9]{3}){1,3}|[0-9]{1,10})(?: ?[a-z][a-z ]{0,20}\.?)?", plain_case(text)
    )
    number = int(re.sub(r"\D", "", found[1])) if found else None
    return number if number is not None and number <= most and not re.search(r"\d ?k\b", text.lower()) else None
