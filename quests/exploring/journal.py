"""This module gathers what a seat has been told and shown, and keeps its own notes.

The journal is read from the log, so it holds only what that seat could read there.
"""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from quests.models import Notebook, Quest
from quests.recaps import READ_OUT
from tables.lines import Note, StoredLines
from tables.log import locked_table
from tables.models import Line, Seat
from ui.panels import Panel
from ui.versions import version_of

PAGE = 150  # lines
LONGEST_NOTES = 20_000
OTHER_TAB = "**Saved meanwhile from another page:**"


class Journal(NamedTuple):
    entries: list[Panel]  # the oldest first
    earlier: int | None  # the number of the line before which there is more


def _lines(seat: Seat, before: int) -> tuple[list[Line], int | None]:
    has_a_recap = Q(kind="note", data__contains='"recap":"') & ~Q(data__contains='"recap":""')
    lines = seat.table.lines.filter(Q(kind__in=["page", "voice", "narration"]) | has_a_recap).reverse()
    found: list[Line] = []
    for line in (lines.filter(number__lt=before) if before else lines).iterator(PAGE):
        if line.is_for(seat) and line.data.get("label") != READ_OUT:
            if len(found) == PAGE:
                return found[::-1], found[-1].number
            found.append(line)
    return found[::-1], None


def read(seat: Seat, before: int = 0) -> Journal:
    """Returns the latest page of a journal, or the one before a line. What was told twice stands in it once."""
    lines, earlier = _lines(seat, before)
    contents = StoredLines(lines).contents(seat.is_dm)
    entries: dict[object, Panel] = {}
    for line in lines:
        if line.kind == "note":
            entries[line.number] = Note(line.data["recap"])
        elif line.data.get("things"):  # two chests may hold the same
            entries[line.number] = contents[line.number]
        else:
            told = tuple(line.data.get(part) for part in ("voice", "title", "text", "picture"))
            entries.setdefault(told, contents[line.number])
    return Journal(list(entries.values()), earlier)


def notes_of(quest: Quest, player: User) -> str:
    return quest.notebooks.filter(player=player).values_list("text", flat=True).first() or ""


@transaction.atomic
def save_notes(quest: Quest, player: User, version: int, text: str) -> None:
    """Saves someone's notes. If another page has changed them since `version`, both are kept."""
    locked_table(quest.table_id)
    stored = notes_of(quest, player)
    if version != version_of(stored) and stored not in text:
        text = f"{text}\n\n{OTHER_TAB}\n\n{stored}"[: 2 * LONGEST_NOTES + 100]
    Notebook.objects.update_or_create(quest=quest, player=player, defaults={"text": text})
