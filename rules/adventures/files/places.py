"""Finds the line on which each part of a TOML file begins, which `tomllib` does not tell."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from rules.adventures.names import Path

_PIECE = re.compile(
    r'''
      """ (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
    | \'\'\' (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | (?: \#[^\n]*+ | \n ) (?: \s++ | \#[^\n]*+ )*+
    | [^\s"'\#\[\]{}=:,.]++
    | \S
    ''',
    re.VERBOSE | re.DOTALL,
)


def _key(piece: str) -> str:
    if "\\" in piece:
        with suppress(tomllib.TOMLDecodeError):
            return next(iter(tomllib.loads(f"{piece} = 0")))
    return piece[1:-1] if piece[0] in "\"'" else piece


def places(text: str) -> Iterator[tuple[Path, int]]:
    """Yields a path and a line for each piece of the text, in order, so a path comes first where it begins.

    It takes any text, in one pass, so that a reader can stop at a limit before it parses. What it yields after a
    mistake of syntax means nothing. JSON reads as the value of a key.
    """
    table: Path = ()
    path: Path = ()
    within: list[tuple[str, Path]] = []  # each open bracket of a value, with the path of what it holds
    counts: Counter[Path] = Counter()  # of each list's members so far
    expected, header, line = "key", "", 1

    for found in _PIECE.finditer(text):
        piece = found[0]
        if piece[0] in "#\n":
            if not within:
                path, expected, header = table, "key", ""
        elif expected == "key" and not within and piece in "[]":
            if piece == "[":
                path, header = (), "[[" if header else "["
            else:
                if header == "[[":
                    counts[path] += 1
                    path = (*path, counts[path] - 1)
                table, expected = path, "nothing"
        elif piece in "]}" and within:
            path, expected = within.pop()[1], "nothing"
        elif piece == "," and within:
            bracket, path = within[-1]
            expected = "key" if bracket == "{" else "member"
        elif expected == "key":
            if piece in "=:":
                expected = "value"
            elif piece != ".":
                path = (*path, _key(piece))
            elif header and counts[path]:  # [a.b] is inside the last [[a]]
                path = (*path, counts[path] - 1)
        elif expected != "nothing":
            if expected == "member":
                counts[path] += 1
                path = (*path, counts[path] - 1)
            if piece in "[{":
                within.append((piece, path))
            expected = {"[": "member", "{": "key"}.get(piece, "nothing")
        yield path, line
        line += piece.count("\n")
