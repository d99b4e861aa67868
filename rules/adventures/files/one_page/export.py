"""Reads One Page Dungeon's JSON, and refuses what is broken or too big, with its line."""

import json
import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from rules.adventures.files.misfits import misfits
from rules.adventures.files.places import places
from rules.adventures.model import Coordinate
from rules.adventures.names import Path
from rules.cards import Fault
from rules.refusal import Refusal
from rules.words import sentence

MOST_SQUARES = 200_000
MOST = {"rects": 6000, "doors": 6000, "notes": 1000, "columns": MOST_SQUARES, "water": MOST_SQUARES}
_MOST_SEARCHED = 500_000  # pieces of the text, for a fault's line

Side = Annotated[int, Meta(ge=1, le=999)]
Place = Annotated[float, Meta(ge=-9999, le=9999)]


class Way(IntEnum):
    OPENING, DOOR, NARROW, OUTSIDE, PORTCULLIS, DOUBLE, SECRET, BARRED, STAIRS, STEPS = range(10)


class Rect(Struct, frozen=True):
    x: Coordinate
    y: Coordinate
    w: Side
    h: Side
    ending: bool = False
    rotunda: bool = False

    @property
    def is_a_chamber(self) -> bool:
        return self.w > 1 and self.h > 1

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2


class Step(Struct):
    x: Literal[-1, 0, 1]
    y: Literal[-1, 0, 1]

    def __post_init__(self) -> None:
        if abs(self.x) + abs(self.y) != 1:
            raise ValueError("a door faces north, east, south or west")


class Doorway(Struct):
    x: Coordinate
    y: Coordinate
    dir: Step
    type: Annotated[int, Meta(ge=0, le=99)] = 0  # a `Way`, or one that a later version has added


class Point(Struct):
    x: Place
    y: Place


class Note(Struct):
    text: Annotated[str, Meta(max_length=5000)]
    pos: Point


class Export(Struct):
    rects: Annotated[list[Rect], Meta(min_length=1)]
    doors: list[Doorway] = []
    notes: list[Note] = []
    title: Annotated[str, Meta(max_length=120)] = ""
    story: Annotated[str, Meta(max_length=25_000)] = ""
    columns: list[Point] = []
    water: list[Point] = []


def _faults(data: dict[str, Any]) -> Iterator[Fault]:
    for name, most in MOST.items():
        if isinstance(parts := data.get(name), list) and len(parts) > most:
            yield Fault((name,), f"A dungeon has at most {most:,} of these, and this one has {len(parts):,}.")
    yield from misfits(data, Export)
    export = msgspec.convert(data, Export)
    if sum(rect.w * rect.h for rect in export.rects) > MOST_SQUARES:
        yield Fault(("rects",), f"A dungeon covers at most {MOST_SQUARES:,} squares.")
    if not any(rect.is_a_chamber for rect in export.rects):
        yield Fault(("rects",), "None of these is a chamber, which is wider and taller than 1.")
    texts: list[tuple[Path, str]] = [(("title",), export.title), (("story",), export.story)]
    texts += [(("notes", number, "text"), note.text) for number, note in enumerate(export.notes)]
    for path, text in texts:
        if odd := re.search("[\0\ud800-\udfff]", text):
            yield Fault(path, f"Text cannot hold the character \\u{ord(odd[0]):04x}.")


def _number(written: str) -> float:
    """In JSON, 3.0 is as whole as 3."""
    return int(number) if (number := float(written)).is_integer() else number


def export_in(text: str) -> Export:
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = sentence(error.msg.removesuffix(" at")) if text[error.pos :].strip() else "It stops too soon."
        raise Refusal(f"Line {error.lineno}, column {error.colno}: This JSON is broken. {cause}") from None
    except RecursionError:
        raise Refusal("This JSON nests far deeper than a One Page Dungeon does.") from None
    except ValueError:  # Python's own limit
        raise Refusal("A number in this JSON has too many digits.") from None
    if not isinstance(data, dict) or "rects" not in data:
        raise Refusal("This JSON is not an export of One Page Dungeon: it has no “rects”.")
    for path, reason in _faults(data):
        pieces = islice(places(f"json = {text}"), _MOST_SEARCHED)
        line = next((line for at, line in pieces if len(at) == len(path) + 1 and at[1:] == path), None)
        place = " ".join(f"no. {step + 1}" if isinstance(step, int) else step for step in path)
        raise Refusal(f"Line {line} ({place}): {reason}" if line else f"In {place}: {reason}")
    return msgspec.convert(data, Export)
