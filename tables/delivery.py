"""What each open page of a table is to be sent. This is the hub's work in the database, off its event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic
from typing import TypeVar

from django.db import connection
from django.utils import timezone

from tables import right_of_way
from tables.models import Seat, Table
from tables.projection import Move, Projection, Sequel, Update

T = TypeVar("T")

_workers = ThreadPoolExecutor(2, "delivery")
_patient_worker = ThreadPoolExecutor(1, "following")


async def with_database(work: Callable[[], T], gives_way: bool = False) -> T:
    since = monotonic()

    def run() -> T:
        if gives_way:
            right_of_way.give(since)
        try:
            return work()
        finally:
            connection.close_if_unusable_or_obsolete()  # on PostgreSQL, back to the pool

    return await asyncio.get_running_loop().run_in_executor(_patient_worker if gives_way else _workers, run)


@dataclass(eq=False)
class Listener:
    """One open page. Its outbox holds messages to send, or a code to close with."""

    table_id: int
    user_id: int
    session_key: str
    password: str  # its hash, when the page connected
    after: int
    panels: int | None = None  # a hash of the last that it was sent
    present: list[int] | None = None
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)


# In SQL, because it is asked before every push, and the ORM takes longer to write it than a move takes to draw.
_WHO_MAY_SEE = """
    SELECT t.last_number, s.user_id, s.is_dm, u.password, NULL
    FROM tables_table t JOIN tables_seat s ON s.table_id = t.id JOIN accounts_user u ON u.id = s.user_id
    WHERE t.id = %s AND u.is_active
    UNION ALL
    SELECT 0, 0, FALSE, '', session_key FROM django_session WHERE expire_date > %s AND session_key IN ({})
"""


class Courier:
    """Keeps from each drawing of a table what the next move needs, so that a move is drawn from memory."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self._sequel: Sequel | None = None
        self._unfinished: Projection | None = None
        self._seats: dict[int, Seat] = {}

    def _who_may_see(self, listeners: list[Listener]) -> tuple[int, set[tuple[int, bool, str]], set[str]]:
        """The table's last number, who is seated (user, whether DM, password), and which sessions still hold."""
        keys, now = (
            [each.session_key for each in listeners],
            connection.ops.adapt_datetimefield_value(timezone.now()),
        )
        with connection.cursor() as cursor:
            cursor.execute(_WHO_MAY_SEE.format(", ".join(["%s"] * len(keys))), [self.table_id, now, *keys])
            rows = cursor.fetchall()
        return max((row[0] for row in rows), default=0), {row[1:4] for row in rows}, {row[4] for row in rows}

    def updates_for(self, listeners: list[Listener], move: Move | None) -> list[Update | None]:
        """None for whoever has lost their seat or signed out since they connected."""
        projection = None
        if move and self._sequel:
            last, seated, signed_in = self._who_may_see(listeners)
            projection = Projection.after(self._sequel, move) if move.line.number == last else None
        if not projection:
            if not (table := Table.objects.filter(pk=self.table_id).first()):
                return [None] * len(listeners)
            # After the table, so that whoever was removed before one of its lines does not get that line.
            _, seated, signed_in = self._who_may_see(listeners)
            projection = Projection(table)
            self._seats = {seat.user_id: seat for seat in table.seats.select_related("user", "character")}

        def update(listener: Listener) -> Update | None:
            seat = self._seats.get(listener.user_id)
            if (
                not seat
                or (seat.user_id, seat.is_dm, listener.password) not in seated
                or listener.session_key not in signed_in
            ):
                return None
            return projection.update(seat, listener.after, with_panels=listener.panels is None)

        updates = [update(listener) for listener in listeners]
        drawn = [each.panels for each in updates if each and each.panels]
        self._sequel = projection.sequel() if drawn else self._sequel
        self._unfinished = projection if any("actions" not in panels for panels in drawn) else None
        return updates

    @property
    def has_more(self) -> bool:
        return self._unfinished is not None

    def following(self, listeners: list[Listener]) -> list[Update | None]:
        """What was left out of the move that these have just been sent, so that it would reach them sooner."""
        drawn, self._unfinished = self._unfinished, None
        return [drawn.following(self._seats[listener.user_id]) if drawn else None for listener in listeners]
