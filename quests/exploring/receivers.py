"""This module hears of what happens in the apps below: a battle is closed, or a quest's adventure is edited."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from adventures.models import Adventure
from adventures.writing import revising
from combat.closing import closed
from combat.models import Battle
from quests.exploring import steps, things
from quests.exploring.expedition import Expedition, play_of, save_progress
from quests.jobs import losing, spoils
from quests.models import Quest, Status
from rules.adventures import model
from rules.refusal import Refusal
from tables import log
from tables.models import Seat


def _take_stock(expedition: Expedition, battle: Battle) -> None:
    """Notes what a battle of a job's run leaves for later."""
    quest = expedition.quest
    quest.run.rounds += battle.rules.progress(battle.loaded).round
    quest.run.save(update_fields=["rounds"])
    for fighter, hero in battle.heroes.items():
        quest.members.filter(character=hero).update(is_away=fighter in battle.autopilot)
    losing.return_what_was_stolen(quest)


@receiver(closed)
def _go_on_after_a_battle(battle: Battle, seat: Seat, is_won: bool, **_: Any) -> None:
    if not (quest := Quest.objects.filter(table=battle.table_id).select_related("adventure").first()):
        return
    quest.table = battle.table
    quest.steps.all().delete()  # nothing is undone past a battle
    expedition = Expedition(quest, seat)
    if quest.job_id:
        _take_stock(expedition, battle)
    is_first_win = is_won and battle.thing not in expedition.play.progress.done
    if found := things.thing_by_id(expedition, battle.thing):
        room, thing = found
        if is_won:
            things.settle(expedition, room, thing)
        else:
            things.lose_battle(expedition, room, thing)
    if quest.job_id and is_first_win:  # one that can be fought again has spoils only once
        spoils.collect(quest, battle)
    if quest.table.in_play:
        steps.follow_up(expedition)
    else:
        expedition.save()


@receiver(revising)
def _follow_an_edit(adventure: Adventure, content: model.Adventure, **_: Any) -> None:
    if not (adventure.is_a_quests and (quest := Quest.objects.filter(adventure=adventure).first())):
        return
    table = log.locked_table(quest.table_id)
    quest.refresh_from_db(fields=["status", "progress"])
    if quest.status == Status.POSTED:
        quest.rooms.update(key=content.start)
    else:
        for room in quest.rooms.filter(Q(is_scene=True) | Q(members__isnull=False)):
            if room.key not in content.rooms:
                raise Refusal(f"Heroes are in {room}. Move them before you delete it.")
        (play := play_of(quest, content)).catch_up(adventure.content)
        save_progress(quest, play)
    log.invalidate_panels(table)
