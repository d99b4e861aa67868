"""Holds small pieces of English that rules text and the log share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_APOSTROPHES = dict.fromkeys(map(ord, "'’‘ʼ`´＇"))
_SECOND_STOP = re.compile(r"(?:(?<=[!?…])|(?<=\w\.))\.(?=\s|$)")
_ACCENT = re.compile("[\u0300-\u036f]")
# Letters whose stroke Unicode does not take for an accent, and dashes.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", **dict.fromkeys("‐‒–—−", "-")}
)

SECRET_ITEM = "Secret Item"  # what the table reads in place of its name


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def punctuated(text: str, mark: str = ".") -> str:
    """Adds the mark, unless the text ends in a name such as "Thump!", which has its own."""
    return text if text.endswith((".", "!", "?", "…")) else text + mark


def sentence(text: str) -> str:
    """Gives the text a capital, and punctuates it."""
    return punctuated(text[:1].upper() + text[1:])


def one_stop(text: str) -> str:
    """Mends finished sentences that were not `punctuated`: the full stop after "Thump!" is taken out."""
    return _SECOND_STOP.sub("", text)


def with_article(noun: str) -> str:
    return f"{'an' if noun.lower().startswith(tuple('aeiou')) else 'a'} {noun}"


def with_the(name: str) -> str:
    """Puts "the" before a name, unless it has an article or an owner of its own."""
    first, _, rest = name.partition(" ")
    if first in ("The", "A", "An") and rest:
        return f"{first.lower()} {rest}"
    return name if first.endswith(("'s", "’s")) else f"the {name}"


def folded(text: str) -> str:
    """Folds what people type, for comparing: case, accents, apostrophes and kinds of dash do not count.

    The database stores what this gives, so a change to it needs a migration that folds those columns again.
    """
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
    return " ".join(_ACCENT.sub("", letters).translate(_PLAIN).split())


def tallied(names: Iterable[str]) -> list[str]:
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


@lru_cache(1024)  # the engine labels every pool that it adds up
def label(term: str) -> str:
    """Turns a key into a heading: "magic_regen" is "Magic Regen"."""
    return term.replace("_", " ").title()
