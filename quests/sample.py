"""This module loads the sample world: a starter quest and a few more notices, which the owner runs.

Each game has its own in a TOML file. `[quests.NAME]` and `[posters.NAME]` hold the columns of a quest or a poster.
A quest is posted from the game's built-in adventure NAME. `issued` and `prizes` name built-in entries by key.
A poster's `lair` names one of the game's standing jobs, which is then listed through the poster.
"""

import calendar
import tomllib
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts.models import Role, User
from adventures import built_in
from adventures.models import Adventure
from compendium.models import Entry
from quests import posters, postings, sessions
from quests.models import Job, Poster, Quest
from quests.per_game import GAME_QUESTS
from rules.game import Json


def _next_saturday_evening(zone: tzinfo) -> datetime:
    today = timezone.now().astimezone(zone)
    days = (calendar.SATURDAY - today.weekday() - 1) % 7 + 1
    return today.replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(days=days)


def _entry(game: str, key: str) -> Entry:
    return Entry.objects.get(game=game, key=key)


def _load(game: str, world: Json, owner: User | None) -> int:
    zone = owner.zone if owner else ZoneInfo("UTC")
    for name, poster in world.get("posters", {}).items():
        key, lair = f"sample:{name}", poster.pop("lair", "")
        wanted = Poster.objects.filter(key=key).first() or posters.post(owner, key=key, **poster)
        if lair and not wanted.ended and not Job.objects.filter(poster=wanted).exists():
            job = Job.objects.get(key=built_in.key_of(game, lair))
            job.poster = wanted
            job.save(update_fields=["poster"])
    new = {name: each for name, each in world["quests"].items() if not Quest.objects.filter(key=f"sample:{name}")}
    for name, posting in new.items():
        weeks = posting.pop("planned_sessions", 0)
        for things in ("issued", "prizes"):
            posting[things] = [_entry(game, key) for key in posting.get(things, ())]
        adventure = Adventure.objects.get(key=built_in.key_of(game, name))
        quest = postings.post_from(owner, adventure, key=f"sample:{name}", **posting)
        sessions.schedule(quest, _next_saturday_evening(zone), zone, weeks)
    return len(new)


@transaction.atomic
def load_sample() -> int:
    """Adds what is not there yet, and returns the number of quests that it added."""
    owner, added = User.objects.filter(role=Role.OWNER).first(), 0
    for game, part in GAME_QUESTS.items():
        if part.sample_world:
            added += _load(game, tomllib.loads(part.sample_world.read_text(encoding="utf-8")), owner)
    return added
