"""Defines what a game tells of its events: sentences for the log, and cues for the stage."""

from typing import Literal

from msgspec import Struct

from rules.sums import Sum

# The tone of a passage that says only whose turn it has become. It is announced, but takes no line of the log.
WHOSE_TURN = "turn"
NARRATION = "narration"  # the tone of what an adventure's author has written
CueKind = Literal["strike", "shot", "contest", "use", "status", "fall", "rise", "phase", "victory"]


class Cue(Struct, frozen=True, omit_defaults=True):
    """Says what the stage shows of a passage. It tells no more than the viewer may know."""

    kind: CueKind
    by: str = ""
    at: tuple[str, ...] = ()
    tint: str = ""  # a class in the style sheet
    missed: bool = False


class ShownRoll(Struct, frozen=True):
    label: str
    faces: tuple[int, ...]
    result: int
    counts_successes: bool = True
    pool: Sum | None = None
    explained: Sum | None = None  # the result, where it is more than the dice show
    fighter: str = ""  # whose it is, if it is one side of an attack


class Passage(Struct):
    """Holds one plain sentence of the log, and the dice and sums that it opens into."""

    text: str
    tone: str = "plain"
    rolls: list[ShownRoll] = []
    sums: list[tuple[str, Sum]] = []
    notes: list[str] = []
    hearts: tuple[str, int] | None = None  # whose Hearts changed, and by how much
    cue: Cue | None = None
