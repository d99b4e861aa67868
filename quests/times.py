"""This module works out times as a reader's own clock shows them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.template.defaultfilters import date

from accounts.models import User


def local(moment: datetime, reader: User) -> str:
    return str(date(moment.astimezone(reader.zone), "l j F, H:i T"))


def weekly(first: datetime, zone: ZoneInfo, weeks: int) -> list[datetime]:
    """Returns a time for each week, at the same hour on that zone's clocks, whatever they do meanwhile."""
    return [(first.astimezone(zone) + timedelta(weeks=week)).astimezone(UTC) for week in range(weeks)]
