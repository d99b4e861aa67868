"""Finds the Traits that a builder shows: the character's own, the compendium's first, and a search's results."""

from collections.abc import Iterable

from compendium.models import Entry
from rules.skirmish import SKIRMISH
from rules.skirmish.content.entries import Trait

MOST_SHOWN = 40


def traits_on_offer(held: list[Entry], chosen: Iterable[int], words: str = "") -> tuple[list[Entry], bool]:
    """Returns the Traits to show, and whether there are more.

    A Trait that a DM has amended stands in for its original.
    """
    offered = Entry.objects.offered(SKIRMISH).filter(kind="trait")
    first = list((offered.searched(words, ["trait"]) if words else offered.order_by("id"))[: MOST_SHOWN + 1])
    keys = {entry.read(Trait).key for entry in held} - {""}
    others = {*first[:MOST_SHOWN], *offered.filter(pk__in=chosen)}
    new = sorted(
        (each for each in others if each.read(Trait).key not in keys), key=lambda e: (e.folded_name, e.pk)
    )
    return [*held, *new], len(first) > MOST_SHOWN


def entries_with(keys: Iterable[str]) -> dict[str, Entry]:
    """Finds the compendium's Traits that have these keys, whether or not they are still offered."""
    written = Entry.objects.filter(game=SKIRMISH, kind="trait").exclude(key="", author=None, published=False)
    found = {key: written.filter(data__contains=f'"key":"{key}"').first() for key in keys}
    return {key: entry for key, entry in found.items() if entry}
