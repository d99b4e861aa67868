"""Small pieces of English that rules text and the log share."""

from collections import Counter
from collections.abc import Iterable


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def tallied(names: Iterable[str]) -> list[str]:
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]
