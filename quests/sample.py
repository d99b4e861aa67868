"""The sample world: a starter quest and a few more notices, which the owner runs."""

import calendar
import tomllib
from datetime import datetime, timedelta, tzinfo
from importlib.resources import files
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts.models import Role, User
from compendium.models import Entry
from quests import posters, postings, preparation, sessions
from quests.models import Poster, Prepared, Quest
from rules.game import Json
from rules.games import DEFAULT_GAME


def _next_saturday_evening(zone: tzinfo) -> datetime:
    today = timezone.now().astimezone(zone)
    days = (calendar.SATURDAY - today.weekday() - 1) % 7 + 1
    return today.replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(days=days)


def _entry(game: str, key: str) -> Entry:
    return Entry.objects.get(game=game, key=key)


def _prepare(quest: Quest, step: Json) -> None:
    parts, terms = step.pop("parts", {}), step.pop("check", {})
    if enemy := terms.pop("enemy", None):
        parts = {enemy: 1}
    if stat := terms.pop("stat", None):
        terms["kind"] = stat
    prepared = Prepared(quest=quest, kind=step.pop("kind"))
    preparation.save(
        prepared, 0, {**step, "terms": terms}, {_entry(quest.game, key): count for key, count in parts.items()}
    )


@transaction.atomic
def load_sample() -> int:
    """Adds what is not there yet, and returns the number of quests that it added."""
    owner = User.objects.filter(role=Role.OWNER).first()
    zone = owner.zone if owner else ZoneInfo("UTC")
    world = tomllib.loads((files(__package__) / "sample.toml").read_text(encoding="utf-8"))
    for name, poster in world["posters"].items():
        if not Poster.objects.filter(key=f"sample:{name}").exists():
            posters.post(owner, key=f"sample:{name}", **poster)
    new = {name: each for name, each in world["quests"].items() if not Quest.objects.filter(key=f"sample:{name}")}
    for name, posting in new.items():
        script, weeks = posting.pop("script"), posting.pop("planned_sessions", 0)
        for things in ("issued", "prizes"):
            posting[things] = [_entry(posting.get("game", DEFAULT_GAME), key) for key in posting.get(things, ())]
        quest = postings.post(owner, key=f"sample:{name}", **posting)
        sessions.schedule(quest, _next_saturday_evening(zone), zone, weeks)
        for step in script:
            _prepare(quest, step)
    return len(new)
