"""This module wins over a creature that then follows a hero, and sends it away (Q8)."""

import msgspec
from msgspec import structs

from characters.models import Character
from compendium.models import Entry
from quests.camp.company import note, room_of
from quests.models import Quest
from rules.refusal import Refusal

MOST = 4  # for one hero


def win_over(quest: Quest, leader: Character, creature: Entry, name: str, *, allow_more: bool) -> None:
    following = quest.table.recruits.filter(leader=leader, is_companion=False).count()
    if following and not allow_more:
        raise Refusal(f"{leader} already has a recruit. Tick the box if you allow another.")
    if following >= MOST:
        raise Refusal(f"A hero has at most {MOST} recruits.")
    sheet = msgspec.to_builtins(structs.replace(creature.sheet, name=name))
    quest.table.recruits.create(leader=leader, name=name, sheet=sheet)
    told = f"{leader} wins over {name}, whom {leader.owner} now plays."
    note(room_of(quest, leader), told, recap=f"{leader} won over {name}.")


def dismiss(quest: Quest, recruit_id: int) -> None:
    for recruit in quest.table.recruits.filter(pk=recruit_id):
        recruit.delete()
        note(room_of(quest, recruit.leader), f"{recruit} goes its own way.", recap=f"{recruit} went its own way.")
