"""This module writes to a table's log."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import partial

import msgspec
from django.db import transaction

from accounts.models import User
from rules.game import Json
from rules.passages import Passage
from rules.refusal import Refusal
from tables.models import Audience, Line, Table
from tables.realtime import relay
from tables.realtime.hub import hub


class Redraws(Enum):
    """Says which panels of an open page a change makes stale; see `tables.protocols.PanelProvider`."""

    NOTHING = auto()
    SCENE = auto()
    EVERYTHING = auto()


def locked_table(table_id: int) -> Table:
    """Locks a table and returns it. Writers at one table take turns on its row, until their transaction ends."""
    try:
        return Table.objects.select_for_update().get(pk=table_id)
    except Table.DoesNotExist:
        raise Refusal("That table is gone.") from None


def wake(table_id: int) -> None:
    """Has every process look at the table again, and at who may still see it, once the transaction commits."""
    transaction.on_commit(partial(hub.wake, table_id))
    relay.send([relay.TableChanged(table_id)])


def _advance(table: Table, redraws: Redraws) -> None:
    """Takes the next line number, and marks the stale panels as changed at it."""
    rows = Table.objects.filter(pk=table.pk)
    # `table` may have been read before its lock was taken, and then this fails once.
    while True:
        number = table.last_number + 1
        numbers = {"last_number": number}
        if redraws != Redraws.NOTHING:
            numbers["stage_number"] = number
        if redraws == Redraws.EVERYTHING:
            numbers["frame_number"] = number
        if rows.filter(last_number=table.last_number).update(**numbers):
            break
        table.refresh_from_db(fields=["last_number", "stage_number", "frame_number"])
    for name in numbers:
        setattr(table, name, number)
    wake(table.pk)


@transaction.atomic(savepoint=False)
def write(
    table: Table,
    kind: str,
    data: Json,
    *,
    author: User | None = None,
    redraws: Redraws = Redraws.NOTHING,
    audience: Audience = None,
) -> Line:
    """Appends a line."""
    _advance(table, redraws)
    return Line.objects.create(
        table=table, number=table.last_number, kind=kind, author=author, data=data, audience=audience
    )


@transaction.atomic(savepoint=False)
def invalidate_panels(table: Table) -> None:
    """Makes open pages redraw their panels, and adds no line.

    It takes a number, so a gap in the log does not prove a secret.
    """
    _advance(table, Redraws.EVERYTHING)


def note(
    table: Table,
    text: str,
    *,
    heading: bool = False,
    link: tuple[str, str] | None = None,
    recap: str = "",
    audience: Audience = None,
    author: User | None = None,
) -> Line:
    """Appends a line in the site's own voice, for a change that the panels show too.

    A link is its words and its path. An `author` is not shown, but counts as having been at the table.
    """
    data = {"text": text, "heading": heading, "link": link, "recap": recap}
    return write(table, "note", data, author=author, redraws=Redraws.EVERYTHING, audience=audience)


def tell(
    table: Table, told: list[Passage], told_to_dm: list[Passage], *, audience: Audience = None, recap: str = ""
) -> Line:
    """Appends what the rules have worked out, as the players may read it and as the DM may."""
    data = msgspec.to_builtins({"told": told, "told_to_dm": told_to_dm, "recap": recap})
    return write(table, "told", data, redraws=Redraws.EVERYTHING, audience=audience)


def revise(lines: Iterable[int], because_of: Line) -> None:
    """Marks these lines, named by id, so that open pages redraw them when they get the one that changed them."""
    Line.objects.filter(pk__in=list(lines)).update(revised_at=because_of.number)
