"""This module says what a day's dungeon is, without making it, and lets the owner turn them off."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import TurnedOff
from quests.models import Difficulty, Job
from quests.per_game import GAME_QUESTS
from rules.adventures.generating import dungeons
from rules.adventures.generating.orders import LARGEST_SEED, Order, themes_of
from rules.games import default_game

SWITCH = "todays_dungeon"
ROOMS = (8, 9, 10)
PARTY_SIZE = 4


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def is_on() -> bool:
    return bool(themes_of(default_game())) and not TurnedOff.objects.filter(part=SWITCH).exists()


@transaction.atomic
def turn(*, on: bool) -> None:
    """Turns the dungeons on or off. Parties that are under way play on, and are paid."""
    if on:
        TurnedOff.objects.filter(part=SWITCH).delete()
    else:
        TurnedOff.objects.get_or_create(part=SWITCH)
    Job.objects.filter(day=today()).update(is_barred=not on)


def order_for(day: date) -> Order:
    """The seed comes from the secret key, so that nobody can print a day's dungeon ahead. Themes take turns."""
    digest = salted_hmac("quests.daily", day.isoformat(), algorithm="sha256").digest()
    seed, themes = int.from_bytes(digest) % LARGEST_SEED, list(themes_of(default_game()))
    return Order(
        default_game(),
        seed,
        rooms=ROOMS[digest[0] % len(ROOMS)],
        theme=themes[day.toordinal() % len(themes)],
        difficulty=Difficulty.FAIR.value,
        party_size=PARTY_SIZE,
    )


def notice_for(day: date) -> Job:
    """Returns the day's job as it will be, unsaved and with no adventure."""
    order = order_for(day)
    outline = dungeons.outline(order)
    return Job(
        day=day,
        game=order.game,
        title=outline.title,
        story=outline.story,
        scenery=outline.scenery,
        difficulty=order.difficulty,
        party_size=order.party_size,
        reward=dict(GAME_QUESTS[order.game].daily_reward),
    )
