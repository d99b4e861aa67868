"""Lists the Boons and Conditions of the built-in content, which a battle's phase can give (V9)."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.skirmish.content.compendium import built_in
from rules.skirmish.content.entries import Item, Status, Trait


class KnownStatus(NamedTuple):
    status: Status
    is_boon: bool


def _all() -> Iterator[KnownStatus]:
    for content in built_in().values():
        if isinstance(content, Item) and content.gives:
            yield KnownStatus(content.gives, content.used_on != "enemy")
        if isinstance(content, Trait) and content.inflicts:
            yield KnownStatus(content.inflicts, False)
        if isinstance(content, Trait) and content.boost and content.boost.gives:
            yield KnownStatus(content.boost.gives, True)


@cache
def known_statuses() -> dict[str, KnownStatus]:
    """Returns those that need no giver. Adventures store the keys, which come from the names, so those stay."""
    found = {re.sub(r"\W+", "-", each.status.name.lower().replace("'", "")): each for each in _all()}
    return {key: found[key] for key in sorted(found) if not found[key].status.forces}
