"""This module keeps what a run has found, until the job is cleared (V21, V22).

Nothing that is found reaches a sheet for good before then, so leaving early or starting again gains nothing.
Rupees and points wait in the purse. An item is only lent, so that it can be used, but not sold or given.
"""

from collections import Counter
from collections.abc import Mapping

from characters.models import Currency
from quests.models import Quest


def _added(held: Mapping[str, int], more: Mapping[str, int]) -> dict[str, int]:
    return dict(Counter(held) + Counter(more))


def add(quest: Quest, *, to_split: Mapping[str, int], for_each: Mapping[str, int]) -> None:
    run = quest.run
    run.purse, run.for_each = _added(run.purse, to_split), _added(run.for_each, for_each)
    run.save(update_fields=["purse", "for_each"])


def bank(quest: Quest) -> None:
    """Makes the Rupees that have been found so far safe from a wipe."""
    quest.run.banked = quest.run.rupees
    quest.run.save(update_fields=["banked"])


def forfeit(quest: Quest) -> int:
    """Takes away the Rupees that have been found since the last rest, and returns how many."""
    lost = quest.run.rupees - quest.run.banked
    add(quest, to_split={Currency.RUPEES.value: -lost}, for_each={})
    return lost
