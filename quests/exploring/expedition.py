"""This module holds a quest's adventure in play, for the length of one step."""

import msgspec

from accounts.models import User
from adventures import writing
from quests.camp.company import scene_of
from quests.models import AskedCheck, Member, Quest, Room
from rules.adventures import model
from rules.adventures.play import Play, Progress
from tables import log
from tables.models import THE_DM, Seat

FIRST_ROOM = "Where the quest began"  # of a quest that is posted with no adventure


def play_of(quest: Quest, content: model.Adventure | None = None) -> Play:
    return Play(content or quest.adventure.content, msgspec.convert(quest.progress, Progress))


def save_progress(quest: Quest, play: Play) -> None:
    progress = msgspec.json.decode(msgspec.json.encode(play.progress))
    if progress != quest.progress:
        quest.progress = progress
        quest.save(update_fields=["progress"])


def known_rooms(quest: Quest, member: Member | None) -> dict[str, int]:
    """Returns the ids of the rooms that a hero knows, by key. With no hero, they are those that anyone knows."""
    rooms, unseen = quest.adventure.content.rooms, member.unseen if member else ()
    return {key: id for key, id in quest.rooms.values_list("key", "pk") if key in rooms and key not in unseen}


def ambush_in(quest: Quest, play: Play, room: str) -> model.Thing | None:
    """Returns a battle that is due in a room, and waits for a tap.

    Ruling: with no DM to read the room out first, it waits so that players can. Nothing else is done before it.
    """
    due = play.due(room) if quest.runs_itself else None
    return due if due and due.battle else None


class Expedition:
    """Holds a quest that is locked, its adventure and its progress, and the seat that is acting."""

    def __init__(self, quest: Quest, seat: Seat) -> None:
        self.quest, self.seat = quest, seat
        self.play = play_of(quest)

    @property
    def adventure(self) -> model.Adventure:
        return self.play.adventure

    @property
    def dm(self) -> User:
        """Returns in whose name the adventure pays and harms."""
        return self.quest.dm or self.seat.user

    @property
    def scene(self) -> Room:
        return scene_of(self.quest)

    def sprung_check(self, room: Room) -> AskedCheck | None:
        """Returns a check that happened unasked in a room, and is still to be rolled."""
        sprung = self.play.progress.sprung
        return AskedCheck.objects.filter(member__room=room, rolled=False, thing__in=sprung).first()

    def tell_the_dm(self, text: str) -> None:
        log.note(self.quest.table, text, audience=[THE_DM])

    def rewrite(self, content: model.Adventure) -> None:
        """Changes the quest's own adventure in mid-play."""
        self.quest.adventure = writing.revise(self.quest.adventure, self.quest.adventure.version, content)
        self.play = Play(self.quest.adventure.content, self.play.progress)

    def save(self) -> None:
        save_progress(self.quest, self.play)
