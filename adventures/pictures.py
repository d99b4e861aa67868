"""This module deletes uploads that adventures have let go of, unless something else still shows them."""

from collections.abc import Iterable

from adventures.models import Picture
from tables.models import Line
from ui import pictures


def let_go(names: Iterable[str]) -> None:
    """Deletes those of the files that no adventure and no line of a log names. Delete their own rows first."""
    loose = set(names)
    loose -= set(Picture.objects.filter(name__in=loose).values_list("name", flat=True))
    if not loose:
        return
    shown = Line.objects.filter(kind__in=["page", "voice"], data__contains=".webp").order_by()
    for data in shown.values_list("data", flat=True).iterator():
        loose -= {data.get("picture"), (data.get("face") or {}).get("picture")}
    for name in loose:
        pictures.discard(name)
