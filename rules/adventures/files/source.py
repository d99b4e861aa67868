"""Parses a TOML file within limits, and words a fault with the line that it is on."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from rules.adventures.faults import MOST
from rules.adventures.files.misfits import quoted
from rules.adventures.files.places import places
from rules.adventures.names import Path
from rules.cards import Fault
from rules.refusal import Refusal
from rules.words import one_stop, sentence

MOST_DEPTH = 40
MOST_MEMBERS = 4000  # of any one list or table
MOST_PIECES = 2_000_000  # keys, values and signs
MOST_FAULTS = 10  # that one refusal tells

# By how tomllib's message begins.
_SYNTAX = {
    "Illegal character '\\n'": 'The quotes are not closed. Text of several lines goes between """ and """.',
    "Found invalid character '\\n'": "The quotes are not closed.",
    "Unterminated string": "The quotes are not closed.",
    "Expected \"'": "The quotes are not closed.",
    "Unescaped '\\'": "A backslash in text is written twice.",
    "Invalid hex value": "A backslash in text is written twice.",
    "Invalid value": 'A value is missing, or is text without its straight "quotes". Yes is true, and no is false.',
    "Cannot overwrite": "This is given twice.",
    "Cannot declare": "This heading comes twice. Only a thing's or a door's repeats, in [[two]] brackets.",
    "Duplicate inline table key": "A field is given twice between these braces.",
    "Cannot mutate": "This adds to a list or a table that was already written whole.",
    "Expected '=' after": "A field is written name = value. A name with a space or an accent takes quotes.",
    "Expected ']": "The heading's brackets are not closed. A key with a space or an accent takes quotes.",
    "Expected newline": 'There is more after the value. Inside text, a quotation mark is written \\".',
    "Unclosed array": "A list lacks a comma or its closing ], here or just above.",
    "Unclosed inline table": "A table in braces lacks a comma or its closing }. It must stay on one line.",
    "Invalid initial character": "A name is missing. A table in braces takes one line, and no last comma.",
    "Invalid statement": "This is neither a [heading] nor name = value. A comment begins with #.",
}


class Unreadable(Refusal):
    """Refuses a file, for one reason or for several."""

    def __init__(self, reasons: Iterable[str]) -> None:
        self.reasons = [one_stop(reason) for reason in reasons]
        super().__init__("\n".join(self.reasons))


def reasons_of(refusal: Refusal) -> list[str]:
    return refusal.reasons if isinstance(refusal, Unreadable) else [refusal.reason]


def _counted_as(path: Path) -> str:
    if len(path) == 4 and path[0] == "rooms" and path[2] == "things":
        return "things"
    return str(path[0]) if len(path) == 2 else ""


def _lines(text: str) -> dict[Path, int]:
    """Returns the line of each path. It comes before parsing, which is slow on what is deep or endless."""
    lines: dict[Path, int] = {}
    sizes: Counter[str | Path] = Counter()
    for pieces, (path, line) in enumerate(places(text)):
        if pieces == MOST_PIECES:
            raise Refusal(f"Line {line}: A file has at most {MOST_PIECES:,} keys, values and signs.")
        if path not in lines:
            lines[path] = line
            sizes[sort := _counted_as(path)] += 1
            if sort in MOST and sizes[sort] > MOST[sort]:
                raise Refusal(
                    f"Line {line}: An adventure has at most {MOST[sort]:,} {sort}, and here is one more."
                )
            sizes[path[:-1]] += 1
            if sizes[path[:-1]] > MOST_MEMBERS:
                raise Refusal(f"Line {line}: A list or a table has at most {MOST_MEMBERS:,} members.")
            if len(path) > MOST_DEPTH:
                _parsed("\n".join(text.split("\n", line)[: line - 1]), is_whole=False)  # a slip above is likelier
                raise Refusal(f"Line {line}: Keys, lists and tables nest at most {MOST_DEPTH} deep.")
    return lines


def _parsed(text: str, is_whole: bool = True) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        said, _, place = str(error).rpartition(" (at ")
        cause = next((plain for start, plain in _SYNTAX.items() if said.startswith(start)), sentence(said))
        if found := re.match(r"line (\d+), column (\d+)", place):
            row = text.replace("\r\n", "\n").split("\n", int(found[1]))[int(found[1]) - 1]
            if not (sign := row[int(found[2]) - 1 :][:1]).isprintable() and sign != "\t":
                cause = f"Here is an invisible character, U+{ord(sign):04X}. Delete it, and type this part again."
            raise Refusal(f"Line {found[1]}, column {found[2]}: {cause}") from None
        if not is_whole:
            return {}
        # It ran to the end, so the fault is in the last thing that began.
        raise Refusal(f"Line {max((line for _, line in places(text.rstrip())), default=1)}: {cause}") from None
    except ValueError:  # Python's own limit
        found = re.search(r"[\d_]{640}", text)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise Refusal(f"Line {line}: This number has too many digits.") from None


def _unstorable(value: object, path: Path = ()) -> Iterator[Fault]:
    if isinstance(value, str) and "\0" in value:
        yield Fault(path, "Text cannot hold the character \\u0000.")
    elif isinstance(value, str) and value.isspace() and path[-1] in ("name", "title"):
        yield Fault(path, "A name cannot be only spaces.")
    elif isinstance(value, int) and value.bit_length() > 63:
        yield Fault(path, "This number has too many digits.")
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unstorable(key, (*path, key))
            yield from _unstorable(inner, (*path, key))


class Source:
    """Holds a file's data, and knows where each part of it was written."""

    def __init__(self, text: str) -> None:
        self.lines = _lines(text)
        self.data = _parsed(text)
        self.refuse(_unstorable(self.data))

    def _line_of(self, fault: Fault) -> int | None:
        path = fault.path
        while path and path not in self.lines:
            path = path[:-1]
        value: Any = self.data
        for step in path:
            value = value[step]
        if path == fault.path and isinstance(value, dict | list):  # the reason may say which member it means
            names = zip(value, value, strict=True) if isinstance(value, dict) else enumerate(value)
            path = next(((*path, at) for at, name in names if f"key “{name}”" in fault.reason), path)
        return self.lines.get(path) if path else None

    def told(self, fault: Fault) -> str:
        if (line := self._line_of(fault)) is None:
            return fault.reason
        place = quoted(".".join(step for step in fault.path if isinstance(step, str))).strip("“”")
        return f"Line {line} ({place}): {fault.reason}"

    def refuse(self, faults: Iterable[Fault]) -> None:
        """Raises `Unreadable` with the first few faults, if there are any."""
        if first := list(dict.fromkeys(islice(faults, MOST_FAULTS))):
            raise Unreadable(map(self.told, sorted(first, key=lambda fault: self._line_of(fault) or 0)))
