"""This module starts a battle, and uses anything prepared with one tap. It happens to whoever is in the scene."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from combat import battles
from combat.entrants import Setting
from compendium.models import Entry
from quests.camp import loot, rooms
from quests.camp.company import scene_of
from quests.locking import between_battles, locked_quest
from quests.models import Kind, Prepared, Quest
from quests.per_game import GAME_QUESTS
from rules.refusal import Refusal
from tables import log
from tables.models import Seat


@transaction.atomic
def fight(quest: Quest, seat: Seat, title: str, foes: Sequence[Entry], setting: Setting) -> None:
    quest = locked_quest(quest)
    scene = scene_of(quest)
    setting = replace(setting, scenery=setting.scenery or scene.scenery or quest.scenery)
    party = list(scene.members.values_list("character", flat=True))
    battles.start(seat, game=quest.game, title=title, party=party, foes=foes, setting=setting)


@transaction.atomic
def use(prepared: Prepared, seat: Seat, setting: Setting) -> None:
    """Uses one prepared step. A note or a handout may be used at any time, and the rest only between battles."""
    quest = (locked_quest if prepared.kind in (Kind.NOTE, Kind.HANDOUT) else between_battles)(prepared.quest)
    prepared.refresh_from_db(fields=["used_at"])
    quest.prepared.filter(pk=prepared.pk).update(used_at=timezone.now())
    heroes, entries = scene_of(quest).heroes(), prepared.entries()
    match prepared.kind:
        case Kind.ENCOUNTER:
            fight(quest, seat, prepared.title, [e for e in entries if e.kind == "enemy"], setting)
        case Kind.PLACE:
            rooms.move(quest, heroes, rooms.room_for(prepared))
        case Kind.CHEST:
            if prepared.used_at:
                raise Refusal(f"{prepared} has already been opened.")
            loot.find(quest, seat.user, prepared.title, prepared.rupees, entries)
        case Kind.HANDOUT:
            page = {
                "label": "Handout",
                "title": prepared.title,
                "text": prepared.text,
                "picture": prepared.picture,
            }
            log.write(
                quest.table,
                "page",
                {**page, "recap": f"A handout was shown: {prepared}."},
                redraws=log.Redraws.EVERYTHING,
            )
        case Kind.NOTE:
            log.invalidate_panels(quest.table)
        case _:
            GAME_QUESTS[quest.game].use_prepared(prepared, heroes)


@transaction.atomic
def skip(prepared: Prepared) -> None:
    log.invalidate_panels(locked_quest(prepared.quest).table)
    Prepared.objects.filter(pk=prepared.pk).update(skipped=True)
