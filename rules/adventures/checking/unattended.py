"""Says whether an adventure is fit to run with no DM (V22)."""

from msgspec import structs

from rules.adventures.checking import checker
from rules.adventures.model import Adventure


def without_a_dm(adventure: Adventure) -> Adventure:
    """Returns the adventure without the things that happen only at a DM's word."""
    rooms = {
        key: structs.replace(room, things=tuple(thing for thing in room.things if not thing.dm_only))
        for key, room in adventure.rooms.items()
    }
    return structs.replace(adventure, rooms=rooms)


def why_it_needs_a_dm(adventure: Adventure) -> str | None:
    unattended = without_a_dm(adventure)
    verdict = checker.check(unattended)
    if verdict.finishable and verdict.can_get_stuck is False:
        return None
    why = checker.in_words(unattended, verdict)[0]
    if unattended != adventure and checker.check(adventure).can_get_stuck is False:
        return f"With no DM, nothing happens that waits for a DM's word. {why}"
    return why
