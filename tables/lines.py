"""These classes hold a line of the log as a reader may see it.

Each kind has a template, and gives its own plain text.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar

from django.urls import reverse
from django.utils.text import capfirst
from msgspec import Struct, convert

from rules.looks import Look
from rules.passages import Passage
from rules.words import counted, one_stop
from tables.models import APART, THE_DM, Line
from ui.panels import Panel


class Speech(Panel, frozen=True):
    template: ClassVar[str] = "tables/lines/speech.html"

    manner: str  # one of `tables.models.SPOKEN`
    text: str
    voice: str = ""
    dm: bool = False
    face: Look | None = None  # of one of the adventure's people

    def as_text(self) -> str:
        match self.manner:
            case "act":
                return f"✦ {self.voice} {self.text}"
            case "aside":
                return f"(( {self.voice}: {self.text} ))"
            case "narration":
                return f"The DM narrates: {self.text}"
            case "voice":
                return f"{self.voice} NPC: {self.text}"
            case _:
                return f"{self.voice} DM: {self.text}" if self.dm else f"{self.voice}: {self.text}"


class Roll(Panel, frozen=True):
    template: ClassVar[str] = "tables/lines/roll.html"

    voice: str
    sides: int
    faces: list[int]
    total: int
    successes: int | None = None  # none where the faces are added up
    stat: str = ""
    formula: str = ""
    pool: str = ""  # how the dice or the total came about
    text: str = ""  # the reason

    def as_text(self) -> str:
        rolled = self.formula or f"{len(self.faces)}d{self.sides}"
        if self.stat:
            rolled = f"{self.stat}, {rolled}"
        if self.text:
            rolled += f" ({self.text})"
        result = self.total if self.successes is None else counted(self.successes, "success", "successes")
        return f"{self.voice} rolls {rolled}: {result}\n{' '.join(map(str, self.faces))}\n{self.pool}"


class Note(Panel, frozen=True):
    """Holds a line in the site's own voice."""

    template: ClassVar[str] = "tables/lines/note.html"

    text: str
    heading: bool = False
    link: tuple[str, str] | None = None  # its words and its path

    def as_text(self) -> str:
        return f"{one_stop(self.text)} {self.link[0]}" if self.link else one_stop(self.text)


class Leaflet(Panel, frozen=True):
    """Shows a place, a handout, a find or a recap."""

    template: ClassVar[str] = "tables/lines/leaflet.html"

    label: str
    title: str
    text: str = ""
    picture: str = ""  # its address
    things: list[Look] = []  # a find, to be held up
    is_arrival: bool = False  # it tells the room that its readers have come into

    def as_text(self) -> str:
        return f"{capfirst(self.label)}\n{self.title}\n{self.text}"


class Deleted(Panel, frozen=True):
    template: ClassVar[str] = "tables/lines/deleted.html"

    by: str

    def as_text(self) -> str:
        return f"Deleted by {self.by}."


class Told(Panel, frozen=True):
    """Shows what the rules have worked out, in a battle or between two."""

    template: ClassVar[str] = "tables/lines/told.html"

    passages: list[Passage]
    aside: str = ""  # who moved, if not the fighter's own player, or what was rewound
    turn: str = ""  # whose turn it has become: the stage shows that, so the log only announces it
    is_rewind: bool = False
    is_undone: bool = False
    is_unfolded: bool = False

    def as_text(self) -> str:
        rows = ["Undone:" if self.is_undone else "", self.aside, *(each.text for each in self.passages)]
        return "\n".join(rows)


class ShownLine(Struct, frozen=True):
    number: int
    at: datetime
    content: Panel
    privacy: str  # who else can read it, in words; blank if everyone can
    deleter: int | None  # who may delete it besides the DM: 0 for nobody else, and none if even the DM may not

    @property
    def is_silent(self) -> bool:
        """Says whether it is a step with nothing to tell, such as the end of a turn."""
        return isinstance(self.content, Told) and not (self.content.passages or self.content.aside)


def privacy_of(line: Line) -> str:
    if line.audience and APART in line.audience:
        return "Only this group"
    if line.audience == [THE_DM]:
        return "For the DM alone"
    if line.kind == "told" and line.audience:
        return "Between the player and the DM"
    return str(line.data.get("privacy", ""))


def _content(line: Line, for_dm: bool) -> Panel:
    match line.kind:
        case "roll":
            return convert(line.data, Roll)
        case "note":
            return convert(line.data, Note)
        case "deleted":
            return convert(line.data, Deleted)
        case "page":
            address = (
                reverse("line_picture", args=[line.table_id, line.number]) if line.data.get("picture") else ""
            )
            return convert(line.data | {"picture": address}, Leaflet)
        case "told":
            return Told(convert(line.data["told_to_dm" if for_dm else "told"], list[Passage]))
        case _:
            return convert(line.data | {"manner": line.kind}, Speech)


class StoredLines:
    """Reads the lines that hold their own words; see `tables.protocols.LineReader`."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines

    def contents(self, for_dm: bool) -> dict[int, Panel]:
        return {line.number: _content(line, for_dm) for line in self.lines}
