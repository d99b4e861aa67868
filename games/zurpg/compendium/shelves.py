"""Lists the published entries that ZURPG's builder and shop choose from."""

from compendium.models import Entry, EntryQuerySet
from rules.zurpg import ZURPG
from rules.zurpg.language.terms import KINDS


def races() -> EntryQuerySet:
    return Entry.objects.offered(ZURPG).filter(kind="race")


def passives() -> EntryQuerySet:
    """Returns the passives that Stat Points buy."""
    return Entry.objects.offered(ZURPG).filter(kind="passive", points__isnull=False)


def for_sale() -> EntryQuerySet:
    return Entry.objects.offered(ZURPG).filter(kind__in=KINDS, price__isnull=False)
