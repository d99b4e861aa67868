"""This tag draws the card that leads to today's dungeon."""

from typing import Any

from django import template
from django.db.models import Count, Q, QuerySet

from quests.daily import days
from quests.models import Job

register = template.Library()


@register.inclusion_tag("quests/daily/card.html", takes_context=True)
def todays_dungeon(context: template.Context) -> dict[str, object]:
    """Takes two queries, and makes no dungeon."""
    if not days.is_on():
        return {"job": None}
    day, first = days.today(), Q(clears__was_paid=True)
    made: QuerySet[Any] = Job.objects.filter(day=day).annotate(
        cleared_by=Count("clears", filter=first),
        own_clears=Count("clears", filter=first & Q(clears__player=context["user"].pk or 0)),
    )
    job, cleared_by, own_clears = next(((each, each.cleared_by, each.own_clears) for each in made), (None, 0, 0))
    if job and job.is_barred:
        return {"job": None}
    return {
        "job": job or days.notice_for(day),
        "ends_at": days.end_of(day),
        "cleared_by": cleared_by,
        "is_cleared": bool(own_clears),
    }
