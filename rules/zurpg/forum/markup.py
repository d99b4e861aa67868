"""Turns a profile's bytes into plain lines.

BBCode becomes the page text that it would show, so one reader serves both.
"""

import re
import unicodedata
from html import unescape

from rules.refusal import Refusal
from rules.text_files import text_of

MAX_TEXT_BYTES = 1_000_000
MAX_BYTES = 3_000_000  # for a JSON export, which also holds a portrait and a ledger
MAX_DEPTH = 200
# No line of a profile can hold these, so they mark where a box opens and closes, and where a stats tag stood.
BOX_OPENS, BOX_CLOSES, STATS_OPEN = "\x02", "\x03", "\x04"

# Nothing inside a tag may be a bracket, which keeps the scan linear.
_TAG = re.compile(r"\[(/?)\s{0,3}([A-Za-z]{1,20}|\*)([=\s][^\[\]]{0,4000})?\]")
_STYLES = {"b", "i", "u", "s", "color", "colour", "url", "size", "font", "sub", "sup", "img"}
_STYLES |= {"rupees", "amount", "hearts", "magic"}
_WRAPPERS = _STYLES | {"center", "left", "right", "quote", "spoiler", "indent", "list", "stats", "enemy"}
_BREAKS = {"list", "quote", "spoiler", "center", "hr", "br", "indent"}
_BRACKETS = re.compile(r"\[([^\[\]]{0,4000})\]")
_STAT_KEYS = "name|power|courage|wisdom|hearts|magic|initiative|attack.dice|defen[sc]e.dice|armou?r|stat.points"
_STAT_ATTRIBUTE = re.compile(rf"(?<![\w-])({_STAT_KEYS}|heart.containers|rupees|drops?) ?= ?", re.IGNORECASE)
_DICE_ATTRIBUTE = re.compile(r"(?<![\w-])((?:type|amount)-[ab]) ?= ?", re.IGNORECASE)
_PROSE_BOX = re.compile(r"\[box=(Description|Other bonuses)\]([^\[]*)\[/box\]", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\ud800-\udfff]")


def too_long() -> Refusal:
    most, most_json = MAX_TEXT_BYTES // 10**6, MAX_BYTES // 10**6
    return Refusal(f"A profile is at most {most} MB, or {most_json} MB as JSON, and this is longer.")


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise too_long()
    return text_of(data, "Save it as UTF-8, or paste its text.")


def clean(text: str) -> str:
    text = unicodedata.normalize("NFC", _CONTROL.sub("", _TERMINAL_COLOUR.sub("", text)))
    return "\n".join(text.splitlines())


def unescaped(text: str) -> str:
    """Undoes BBCode's escapes. They may not bring back what `clean` took out."""
    return _CONTROL.sub("", re.sub(r"&#?\w{2,8};", lambda found: unescape(found[0]), text))


def take_prose(text: str) -> tuple[str, dict[str, str]]:
    """Takes a character's description and note out of the text whole, to keep their line breaks and spaces."""
    prose: dict[str, str] = {}

    def take(found: re.Match[str]) -> str:
        if found[1].lower() in prose:
            return found[0]
        prose[found[1].lower()] = unescaped(found[2].strip())
        return ""

    return _PROSE_BOX.sub(take, text), prose


def _unquoted(value: str) -> str:
    value = value.strip()
    return found[1] if (found := re.fullmatch(r'["“]([^"“”]*)["”]', value)) else value


def _attributes(pattern: re.Pattern[str], text: str) -> dict[str, str]:
    """Reads a tag's attributes. Values are unquoted and hold spaces, so each runs to the next known key."""
    _, *pairs = pattern.split(" ".join(text.split()))
    return {key.lower(): _unquoted(value) for key, value in zip(pairs[::2], pairs[1::2], strict=True)}


def _stat_lines(text: str) -> str:
    lines = []
    for key, value in _attributes(_STAT_ATTRIBUTE, text).items():
        name = re.sub(r"[^a-z]", " ", key)
        if name == "stat points" and "/" in value:
            unspent, used = value.split("/", 1)
            lines += [f"stat points: {unspent}", f"stat points (used): {used}"]
        else:
            lines.append(f"{name}: {value}")
    return "\n".join(["", STATS_OPEN, *lines, "affinities: "])


def _roll_line(text: str) -> str:
    found = _attributes(_DICE_ATTRIBUTE, text)

    def side(letter: str) -> str:
        amount = found.get(f"amount-{letter}", "")
        return f"{found.get(f'type-{letter}', '?')} {'+' if amount[:1].isdigit() else ''}{amount}"

    return f"\n- Roll your {side('a')} dice vs. targets' {side('b')} dice"


class _Converter:
    def __init__(self) -> None:
        self.boxes = self.others = 0

    def __call__(self, tag: re.Match[str]) -> str:
        closes, name, rest = bool(tag[1]), tag[2].lower(), tag[3] or ""
        if name == "box":
            # Lists are often left open, and a box's edge ends them.
            self.boxes, self.others = max(0, self.boxes + (-1 if closes else 1)), 0
        elif name in _WRAPPERS:
            self.others = max(0, self.others + (-1 if closes else 1))
        if max(self.boxes, self.others) > MAX_DEPTH:
            raise Refusal(f"This text nests its tags more than {MAX_DEPTH} deep, which no profile does.")
        if name == "box":
            title = " ".join(_unquoted(rest.strip().removeprefix("=")).split())
            return f"\n{BOX_CLOSES}\n" if closes else f"\n{BOX_OPENS}{title}\n"
        if name in ("stats", "enemy"):
            return "\n" if closes else _stat_lines(rest)
        if name == "dice":
            return "" if closes else _roll_line(rest)
        if name == "*":
            return "" if closes else "\n- "
        return "\n" if name in _BREAKS else "" if name in _WRAPPERS else tag[0]


def _unstyled(brackets: re.Match[str]) -> str:
    tag = _TAG.fullmatch(brackets[0])
    name = tag[2].lower() if tag else ""
    if name in _STYLES:
        return ""
    return brackets[0] if name in _WRAPPERS | _BREAKS | {"box", "dice", "*"} else f"&#91;{brackets[1]}&#93;"


def lines_of(text: str) -> list[str]:
    _TAG.sub(_Converter(), text)  # refuses what nests too deep
    # Styles and stray brackets go first, because they may stand inside a tag: in a box's title, or a name.
    converted = _TAG.sub(_Converter(), _BRACKETS.sub(_unstyled, text))
    return [" ".join(line.split()) for line in converted.split("\n")]
