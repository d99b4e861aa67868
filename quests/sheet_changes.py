"""This module redraws an open table when the sheet of one of its heroes is changed from another page."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from characters.locks import sheets_changed
from quests.models import Quest, Status
from tables import log


@receiver(sheets_changed)
def redraw_tables(ids: list[int], **_: Any) -> None:
    running = Quest.objects.filter(members__character__in=ids, status=Status.RUNNING)
    for table_id in set(running.values_list("table", flat=True)):
        with transaction.atomic():
            log.invalidate_panels(log.locked_table(table_id))
