"""This module deletes what was typed. The line keeps its number and its audience, and loses its words."""

from django.db import transaction
from django.dispatch import Signal

from accounts.models import User
from rules.refusal import Refusal
from tables import log
from tables.models import SPOKEN, TYPED, Line, Seat, Table

# Sent with a `line` that is about to lose its words, for apps that have copied them.
unsaid = Signal()


def _wipe(line: Line, by: str) -> None:
    unsaid.send(Line, line=line)
    line.kind, line.data = "deleted", {"by": by, "privacy": line.data.get("privacy", "")}


def _redraw(table: Table, lines: list[Line]) -> None:
    log.invalidate_panels(table)
    for line in lines:
        line.revised_at = table.last_number
    Line.objects.bulk_update(lines, ["kind", "data", "revised_at"], 500)


@transaction.atomic
def delete(seat: Seat, number: int) -> None:
    table = log.locked_table(seat.table_id)
    line = table.lines.filter(number=number, kind__in=TYPED).first()
    if not line or not line.is_for(seat):
        raise Refusal("That line is already gone, or is not one that can be deleted.")
    if not seat.is_dm and (line.author_id != seat.user_id or line.kind not in SPOKEN):
        raise Refusal("Only the DM can delete a roll, or what someone else said.")
    _wipe(line, "the DM" if seat.is_dm else seat.voice)
    _redraw(table, [line])


def delete_latest(seat: Seat, by: Seat) -> None:
    """Deletes the last line that `by` typed, of those that `seat` can read and may delete."""
    typed = seat.table.lines.filter(author=by.user_id, kind__in=TYPED if seat.is_dm else SPOKEN).reverse()
    line = next((line for line in typed.iterator(50) if line.is_for(seat)), None)
    if not line:
        raise Refusal("There is nothing to delete.")
    delete(seat, line.number)
    log.write(seat.table, "note", {"text": "That line is deleted."}, audience=[seat.user_id])


def take_back(table: Table, first: int, last: int) -> None:
    """Deletes every line of a step that the DM has undone. It needs the table's lock."""
    lines = list(table.lines.filter(number__range=(first, last)))
    for line in lines:
        _wipe(line, "the DM")
    _redraw(table, lines)


def delete_all(user: User) -> None:
    """Deletes all that a user typed, as their account is deleted.

    Their rolls stay, since others' play turned on them.
    """
    typed = Line.objects.filter(author=user, kind__in=TYPED)
    for table_id in typed.order_by("table").values_list("table", flat=True).distinct():
        table = log.locked_table(table_id)
        lines = list(typed.filter(table=table))
        for line in lines:
            if line.kind in SPOKEN:
                _wipe(line, "its author")
            else:
                line.data["text"] = ""  # the reason for a roll
        _redraw(table, lines)
