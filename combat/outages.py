"""This module restarts battles' clocks after an outage, so that none counts time when nobody could answer."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from threading import Thread

from django.db import Error, OperationalError, connection, transaction
from django.utils import timezone

from combat.models import Battle
from rules.refusal import Refusal
from tables import log
from tables.realtime.hub import hub

logger = logging.getLogger(__name__)

BEAT_SECONDS = 2
LONGEST_GAP = 10  # seconds; after more, this process was stopped, asleep, or waiting for the database


class Watch:
    """Watches for outages. Each server process has one, which takes its own start for the end of an outage."""

    def __init__(self) -> None:
        self.back_at: datetime | None = None  # when the latest outage ended
        self._is_on, self._seen_at = False, 0.0

    @property
    def is_behind(self) -> bool:
        """Says whether there is an outage that the clocks have not yet been restarted for."""
        return self._is_on and time.time() - self._seen_at > LONGEST_GAP  # the wall's time goes on in a sleep

    @contextmanager
    def for_failures(self) -> Iterator[None]:
        """Counts a database error inside the block as an outage.

        A database that can be read may still take no answer, as when its disk is full.
        """
        try:
            yield
        except OperationalError:
            self._seen_at = 0
            raise

    def look(self) -> None:
        self._is_on = True
        with suppress(Error), self.for_failures():
            Battle.objects.exists()
            if self.is_behind:
                self._make_up()
            self._seen_at = time.time()

    def _make_up(self) -> None:
        Battle.objects.open().filter(table__in_play=True).restart_clocks()
        self.back_at = timezone.now()
        for battle in Battle.objects.open().filter(table__in=list(hub.rooms)):
            with suppress(Refusal), transaction.atomic():  # a practice may have been discarded meanwhile
                log.invalidate_panels(log.locked_table(battle.table_id))

    def _keep(self) -> None:
        while True:
            try:
                self.look()
            except Exception:  # without this thread, no question here would ever run out of time
                logger.exception("Could not look for an outage.")
            connection.close()
            time.sleep(BEAT_SECONDS)

    def start(self) -> None:
        self._is_on = True
        Thread(target=self._keep, name="outages", daemon=True).start()


watch = Watch()
