"""This module takes a step between battles: it locks the quest, does the work, and plays what follows."""

from collections.abc import Callable

from django.db import transaction

from quests.camp.company import Company
from quests.exploring import deeds, moving, things, undoing
from quests.exploring.expedition import Expedition, ambush_in
from quests.jobs import losing
from quests.locking import between_battles, locked_quest
from quests.models import Quest, Room
from rules.refusal import Refusal
from tables.models import Seat


def _spring_in(expedition: Expedition, room: Room) -> bool:
    """Begins the next thing that happens unasked in a room, if there is one and nothing before it still waits."""
    if not (thing := expedition.play.due(room.key)) or ambush_in(expedition.quest, expedition.play, room.key):
        return False
    if expedition.sprung_check(room) or not Company(room).living:
        return False
    try:
        with transaction.atomic():
            things.begin(expedition, room, thing)
    except Refusal as refusal:
        if not thing.trials:
            raise
        # It counts as sprung, or it would refuse whatever led to it, even the closing of a battle.
        expedition.tell_the_dm(f"“{thing.name}” could not begin. {refusal.reason}")
    return True


def follow_up(expedition: Expedition) -> None:
    """Plays whatever now happens unasked, up to the first battle, and saves the party's progress."""
    quest = expedition.quest
    if quest.runs_itself and not quest.table.battles.open().exists():
        losing.recover(expedition)
    if any(thing.on_entry for _, thing in expedition.adventure.things()):
        peopled = list(quest.rooms.filter(members__isnull=False).distinct())
        while not quest.table.battles.open().exists() and any(_spring_in(expedition, room) for room in peopled):
            pass
    deeds.drop_stale_proposals(expedition)
    expedition.save()


@transaction.atomic
def take_step(quest: Quest, seat: Seat, work: Callable[[Expedition], object]) -> None:
    """Does something between battles, as one step that the DM can undo."""
    expedition = Expedition(between_battles(quest), seat)
    with undoing.recorded(expedition.quest):
        work(expedition)
        follow_up(expedition)


def _with_nobody_acting(quest: Quest) -> Expedition:
    return Expedition(quest, quest.table.seats.order_by("-is_dm", "id")[0])  # a job has no DM


def carry_on(quest: Quest) -> None:
    """Plays what follows when a run's table has lost someone. With all who are left down, nobody could tap."""
    quest = locked_quest(quest)
    if quest.table.in_play and not quest.table.battles.open().exists():
        follow_up(_with_nobody_acting(quest))


def open_session(quest: Quest, is_first: bool) -> None:
    """Tells the first room as the first session opens, and at any plays what has come due since the last."""
    expedition = _with_nobody_acting(locked_quest(quest))
    start = expedition.scene
    if is_first and (start.content.text or start.content.picture or expedition.play.secrets(start.key)):
        moving.tell_arrival(expedition, start, start.heroes())
    follow_up(expedition)
