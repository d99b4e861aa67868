"""Writing to a table's log."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import F

from accounts.models import User
from rules.game import Json
from tables.hub import hub
from tables.models import Line, Table


def locked_table(table_id: int) -> Table:
    """Writers at one table take turns on its row, until their transaction ends."""
    return Table.objects.select_for_update().get(pk=table_id)


def write(
    table: Table, kind: str, data: Json, *, author: User | None = None, key: str = "", restage: bool = False
) -> Line:
    """Appends a line. With `restage`, every open page redraws its panels too."""
    changes = {"last_number": F("last_number") + 1}
    if restage:
        changes["stage_number"] = F("last_number") + 1
    with transaction.atomic(savepoint=False):
        Table.objects.filter(pk=table.pk).update(**changes)
        table.refresh_from_db(fields=["last_number", "stage_number"])
        line = Line.objects.create(
            table=table, number=table.last_number, kind=kind, author=author, data=data, key=key
        )
        transaction.on_commit(partial(hub.wake, table.pk))
    return line


def note(table: Table, text: str, *, heading: bool = False, link: tuple[str, str] | None = None) -> Line:
    """The site's own voice, for a change that the panels show too. A link is its words and its path."""
    return write(table, "note", {"text": text, "heading": heading, "link": link}, restage=True)


def revise(lines: Iterable[int], because_of: Line) -> None:
    """Open pages redraw these lines, named by id, when they get the one that changed them."""
    Line.objects.filter(pk__in=list(lines)).update(revised_at=because_of.number)
