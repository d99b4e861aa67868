"""This module says when someone counts as away from a table, so that the others may go on without them."""

from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from rules.words import counted
from tables.models import Table
from tables.realtime.hub import hub

WITH_A_PAGE_OPEN = timedelta(minutes=3)
WITH_NO_PAGE = timedelta(seconds=30)  # a phone drops its connection whenever its screen goes dark


def until_away(table: Table, user_id: int, since: datetime) -> str:
    """Returns how much longer the user may stay silent, in words, or a blank if they are away.

    Their silence counts from their last line, and at the earliest from `since`.
    """
    now = timezone.now()
    recent = table.lines.filter(author=user_id, at__gt=now - WITH_A_PAGE_OPEN).values_list("at", flat=True)
    patience = WITH_A_PAGE_OPEN if hub.is_present(table.pk, user_id) else WITH_NO_PAGE
    left = ceil((max([since, *recent]) + patience - now).total_seconds())
    if left <= 0:
        return ""
    return counted(left, "second") if left < 60 else counted(ceil(left / 60), "minute")
