"""This module tracks who has a table open at the other server processes."""

from collections.abc import Iterable
from time import monotonic

from tables.realtime.relay import BEAT_SECONDS


class Elsewhere:
    """Tracks who has a table open at other processes. A process that falls silent is taken to be gone."""

    def __init__(self) -> None:
        self._heard: dict[str, tuple[float, list[int]]] = {}

    def hear(self, process: str, present: list[int]) -> bool:
        """Records who is at another process, and says whether that process is new here.

        A new one does not yet know who is with us.
        """
        is_new = self._heard.pop(process, None) is None
        if present:
            self._heard[process] = (monotonic(), present)
        return is_new and bool(present)

    def forget_the_silent(self) -> bool:
        silent = [each for each, (at, _) in self._heard.items() if monotonic() - at > 3 * BEAT_SECONDS]
        for process in silent:
            del self._heard[process]
        return bool(silent)

    def together_with(self, here: Iterable[int]) -> list[int]:
        heard = list(self._heard.values())  # at once, since a page's thread may ask
        return sorted({*here, *(user for _, present in heard for user in present)})
