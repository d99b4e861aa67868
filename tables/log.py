"""Writing to a table's log."""

from collections.abc import Iterable
from functools import partial
from threading import Event

import msgspec
from django.db import transaction

from accounts.models import User
from common.compiled import Compiled, insert, update
from rules.game import Json, Passage
from rules.refusal import Refusal
from tables import relay
from tables.hub import hub
from tables.models import Audience, Line, Table
from tables.projection import Move

_locked = Compiled(lambda table: Table.objects.select_for_update().filter(pk=table))
_for_numbering = Compiled(lambda table: Table.objects.select_for_update(no_key=True).filter(pk=table))


def locked_table(table_id: int) -> Table:
    """Writers at one table take turns on its row, until their transaction ends."""
    if not (table := _locked.first(table_id)):
        raise Refusal("That table is gone.")
    return table


def wake(table_id: int, move: Move | None = None) -> None:
    """Once the transaction commits, every process looks at the table again, and at who may still see it."""
    transaction.on_commit(partial(hub.wake, table_id, move))
    relay.send([relay.Word(table_id)])


def _advance(table: Table, restage: bool) -> int:
    """Gives the table its next line number, and returns the one at which the panels had last changed."""
    (stored,) = _for_numbering(table.pk)
    table.last_number = stored.last_number + 1
    table.stage_number = table.last_number if restage else stored.stage_number
    update(table, ("last_number", "stage_number"))
    return stored.stage_number


@transaction.atomic(savepoint=False)
def write(
    table: Table,
    kind: str,
    data: Json,
    *,
    author: User | None = None,
    restage: bool = False,
    audience: Audience = None,
    from_memory: bool = False,
) -> Line:
    """Appends a line. With `restage`, every open page redraws its panels too.

    `from_memory` promises that only the line's own step has changed them, so that they are drawn with no query.
    """
    before = _advance(table, restage)
    line = insert(
        Line(table=table, number=table.last_number, kind=kind, author=author, data=data, audience=audience)
    )
    wake(table.pk, Move(line, before, Event()) if from_memory else None)
    return line


@transaction.atomic(savepoint=False)
def restage(table: Table) -> None:
    """Redraws the panels without a word. It takes a number, so a gap in the log does not prove a secret."""
    _advance(table, restage=True)
    wake(table.pk)


def note(
    table: Table, text: str, *, heading: bool = False, link: tuple[str, str] | None = None, recap: str = ""
) -> Line:
    """The site's own voice, for a change that the panels show too. A link is its words and its path."""
    return write(table, "note", {"text": text, "heading": heading, "link": link, "recap": recap}, restage=True)


def tell(
    table: Table, told: list[Passage], told_to_dm: list[Passage], *, audience: Audience = None, recap: str = ""
) -> Line:
    """What the rules have worked out, as the players may read it and as the DM may."""
    data = msgspec.to_builtins({"told": told, "told_to_dm": told_to_dm, "recap": recap})
    return write(table, "told", data, restage=True, audience=audience)


def revise(lines: Iterable[int], because_of: Line) -> None:
    """Open pages redraw these lines, named by id, when they get the one that changed them."""
    Line.objects.filter(pk__in=list(lines)).update(revised_at=because_of.number)
