"""On a busy site, what every table is waiting to see goes before one player's next buttons."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from time import monotonic

PATIENCE = 1.0  # seconds that anything gives way for

_changed = Condition()
_taken = 0


@contextmanager
def taken() -> Iterator[None]:
    global _taken
    with _changed:
        _taken += 1
    try:
        yield
    finally:
        with _changed:
            _taken -= 1
            if not _taken:
                _changed.notify_all()


def give(since: float) -> None:
    """Blocks while anything has it. `since` is when the wait began, by `monotonic`."""
    with _changed:
        _changed.wait_for(lambda: not _taken, since + PATIENCE - monotonic())
