"""This module deletes uploads that adventures have let go of, unless something else still shows them."""

from collections.abc import Iterable

from adventures.models import Adventure, Picture
from tables.models import Line
from ui import pictures


def _never_shown(names: set[str]) -> set[str]:
    if not names:
        return names
    shown = Line.objects.filter(kind__in=["page", "voice"], data__contains=".webp").order_by()
    for data in shown.values_list("data", flat=True).iterator():
        names = names - {data.get("picture"), (data.get("face") or {}).get("picture")}
    return names


def let_go(names: Iterable[str]) -> None:
    """Deletes those of the files that no adventure and no line of a log names. Delete their own rows first."""
    loose = set(names)
    loose -= set(Picture.objects.filter(name__in=loose).values_list("name", flat=True))
    for name in _never_shown(loose):
        pictures.discard(name)


def let_go_of_replaced(adventure: Adventure) -> None:
    """Lets go of the pictures that an adventure no longer has, and that no Undo can bring back.

    One that a table has shown keeps its row, so that its file goes when the adventure does.
    """
    spare = set(adventure.pictures.values_list("name", flat=True)) - adventure.content.pictures()
    if gone := _never_shown(
        {name for name in spare if not adventure.revisions.filter(data__contains=name).exists()}
    ):
        adventure.pictures.filter(name__in=gone).delete()
        let_go(gone)
