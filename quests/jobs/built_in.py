"""Puts each game's own standing jobs on the board at each start.

A game lists them in a TOML file. `[NAME]` holds the columns of a `Job` for its built-in adventure NAME.
"""

import tomllib

from adventures.built_in import key_of
from adventures.models import Adventure
from quests.jobs.publishing import put_up
from quests.models import Job
from quests.own_copies import notice_from
from quests.per_game import GAME_QUESTS


def install_jobs() -> None:
    """Adds or renews them, and withdraws those that a release has dropped. The owner's withdrawals stand."""
    keys = []
    for game, part in GAME_QUESTS.items():
        listed = tomllib.loads(part.standing_jobs.read_text(encoding="utf-8")) if part.standing_jobs else {}
        for name, notice in listed.items():
            keys.append(key := key_of(game, name))
            source = Adventure.objects.get(key=key)
            put_up(source, key=key, is_withdrawn=False, **(notice_from(source) | notice))
    Job.objects.exclude(key__in=["", *keys]).update(is_withdrawn=True)
