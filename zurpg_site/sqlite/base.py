"""This module is Django's SQLite backend, with a queue for this process's writers, and with `on_rollback`.

SQLite waits by sleeping and trying again, so on a busy site newcomers overtake a writer until it gives up.
"""

from collections import defaultdict
from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_queues: defaultdict[str, Lock] = defaultdict(Lock)  # by file
_Django: Any = base.DatabaseWrapper  # its stubs leave out what a backend overrides


class DatabaseWrapper(_Django):  # type: ignore[misc]
    _turn: "Lock | None" = None

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._undoings: list[tuple[set[str], Callable[[], None]]] = []  # each with the savepoints around it

    def on_rollback(self, undo: Callable[[], None]) -> None:
        """Calls `undo` if the present transaction rolls back, as `on_commit` does if it commits."""
        if self.in_atomic_block:
            self._undoings.append((set(self.savepoint_ids), undo))

    def _undo(self, savepoint: str | None = None) -> None:
        undoings, self._undoings = self._undoings, []
        for savepoints, undo in undoings:
            if savepoint is None or savepoint in savepoints:
                undo()
            else:
                self._undoings.append((savepoints, undo))

    def _savepoint_rollback(self, savepoint: str) -> None:
        super()._savepoint_rollback(savepoint)
        self._undo(savepoint)

    def _start_transaction_under_autocommit(self) -> None:
        queue = _queues[str(self.settings_dict["NAME"])]
        if not queue.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._turn = queue
        try:
            super()._start_transaction_under_autocommit()
        except BaseException:
            self._end_turn()
            raise

    def _end_turn(self) -> None:
        turn, self._turn = self._turn, None
        if turn:
            turn.release()

    def _commit(self) -> None:
        super()._commit()  # if it fails, a rollback follows
        self._undoings.clear()
        self._end_turn()

    def _rollback(self) -> None:
        try:
            super()._rollback()
        finally:
            self._end_turn()
            self._undo()

    def _close(self) -> None:
        try:
            super()._close()
        finally:
            self._end_turn()
            self._undo()
