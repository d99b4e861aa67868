"""The sample world: a starter quest and a few more notices, which the owner runs."""

import calendar
import tomllib
from datetime import UTC, datetime, timedelta, tzinfo
from importlib.resources import files

from django.db import transaction
from django.utils import timezone

from accounts.models import Role, User
from characters.models import Entry
from quests import postings
from quests.models import Quest


def _next_saturday_evening(zone: tzinfo) -> datetime:
    today = timezone.now().astimezone(zone)
    days = (calendar.SATURDAY - today.weekday() - 1) % 7 + 1
    return today.replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(days=days)


@transaction.atomic
def load_sample() -> int:
    """Adds what is not there yet, and returns the number of quests that it added."""
    owner = User.objects.filter(role=Role.OWNER).first()
    first_session = _next_saturday_evening(owner.zone if owner else UTC)
    added = 0
    for name, posting in tomllib.loads((files(__package__) / "sample.toml").read_text(encoding="utf-8")).items():
        key = f"sample:{name}"
        if Quest.objects.filter(key=key).exists():
            continue
        encounters, planned = posting.pop("encounters"), posting.pop("planned_sessions", 0)
        quest = postings.post(owner, key=key, **posting)
        for week in range(planned):
            quest.sessions.create(starts_at=first_session + timedelta(weeks=week))
        for prepared in encounters:
            foes = prepared.pop("foes")
            encounter = quest.encounters.create(**prepared)
            for enemy, count in foes.items():
                encounter.groups.create(enemy=Entry.objects.get(game=quest.game, key=enemy), count=count)
        added += 1
    return added
