"""This module keeps the copy of an adventure that a quest plays (V17): it renews it, and saves it as a new one."""

from typing import Any

from django.db import transaction
from msgspec import structs

from accounts.models import User
from adventures import library, writing
from adventures.covers import opening_scenery
from adventures.models import Adventure
from quests.locking import locked_quest
from quests.models import Quest, Status
from rules.refusal import Refusal
from tables import log
from ui.art.catalogue import PLAIN_SCENERY
from ui.versions import refuse_if_stale

LONGEST_STORY = 10_000  # on a notice


def notice_from(adventure: Adventure) -> dict[str, Any]:
    """Returns the fields of a notice that an adventure fills."""
    scenery = opening_scenery(adventure.content)
    return {"title": adventure.title, "story": adventure.story[:LONGEST_STORY], "scenery": scenery}


def source_of(quest: Quest, dm: User) -> Adventure | None:
    """Returns the adventure that a quest was posted from, if it is still there for this DM to read."""
    return Adventure.objects.readable_by(dm).defer("data").filter(copies=quest.adventure_id).first()


def is_outdated(quest: Quest, source: Adventure | None) -> bool:
    return bool(source and quest.status == Status.POSTED and source.version != quest.adventure.source_version)


def is_edited(quest: Quest) -> bool:
    return quest.adventure.version > 1


def save_as_new(quest: Quest, dm: User) -> Adventure:
    content = quest.adventure.content
    scenery = content.scenery or ("" if quest.scenery == PLAIN_SCENERY else quest.scenery)
    # An adventure's story may be published, and that of a quest which is not on the board was not meant to be.
    story = content.story or (quest.story if quest.is_listed else "")
    return library.add_copy(quest.adventure, dm, story=story, scenery=scenery)


@transaction.atomic
def take_new_version(quest: Quest, dm: User, version: int) -> Adventure | None:
    """Replaces a quest's copy, whose `version` the DM saw. If they had edited it, returns where it is kept."""
    quest = locked_quest(quest)
    old, source = quest.adventure, source_of(quest, dm)
    if quest.status != Status.POSTED:
        raise Refusal("This quest has begun, so it keeps the version that it has.")
    if not (source and is_outdated(quest, source)):
        raise Refusal("There is no newer version to take.")
    refuse_if_stale("The quest's copy", seen=version, now=old.version)
    kept = save_as_new(quest, dm) if is_edited(quest) else None
    quest.adventure, quest.progress = writing.copy(source, dm, is_a_quests=True), {}
    before = notice_from(old)
    for name, value in notice_from(source).items():
        if getattr(quest, name) == before[name]:  # the DM has not reworded it
            setattr(quest, name, value)
    quest.save(update_fields=["adventure", "progress", *before, "folded_name", "folded_text"])
    quest.rooms.update(key=source.content.start)
    library.delete(old)
    log.invalidate_panels(quest.table)
    return kept


def follow_renaming(quest: Quest, old_title: str) -> None:
    """Renames a quest's adventure with it, if that began blank and has no title of its own."""
    own = Adventure.objects.get(pk=quest.adventure_id)
    if not own.source_version and own.title == old_title != quest.title:
        writing.revise(own, own.version, structs.replace(own.content, title=quest.title))
