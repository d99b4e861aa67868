"""Names a room's doors as its visitors see them."""

from collections import Counter
from collections.abc import Collection, Iterable

from rules.adventures.layout import direction
from rules.adventures.model import Adventure, Door


def way_through(adventure: Adventure, room: str, door: Door) -> str:
    """Names a door from one side. Its own name, such as "Down the well", is for the way from its first room."""
    if door.name and room == door.between[0]:
        return door.name
    return direction(adventure.rooms[room], adventure.rooms[door.beyond(room)])


def labelled(adventure: Adventure, room: str, doors: Iterable[Door], known: Collection[str]) -> dict[str, Door]:
    """Returns doors by their labels, of which no two are alike. The room beyond is named if it is `known`."""
    labels: dict[str, Door] = {}
    alike: Counter[str] = Counter()
    for door in doors:
        label, beyond = way_through(adventure, room, door), door.beyond(room)
        if beyond in known:
            label = f"{label}: {adventure.rooms[beyond].name}"
        alike[label] += 1
        labels[f"{label} ({alike[label]})" if alike[label] > 1 else label] = door
    return labels
