"""This module lets a run's leader give up a battle or a room, which counts as a wipe."""

from django.db import transaction

from combat import closing
from quests.exploring import steps
from quests.exploring.expedition import Expedition
from quests.jobs import leading, losing
from quests.locking import locked_quest
from quests.models import Quest
from rules.refusal import Refusal
from tables import log
from tables.models import Seat


@transaction.atomic
def fall_back(quest: Quest, seat: Seat) -> None:
    """Ruling: it is the way out of a battle that nobody can win or leave, so that nobody is stopped for good."""
    quest = locked_quest(quest)
    leader = leading.as_leader(quest, seat.user_id)
    if quest.table.battles.open().filter(waiting_for="").exists():
        raise Refusal("This battle is already over.")
    log.note(quest.table, f"{leader.character} has the party fall back.", author=seat.user)
    closing.break_off(quest.table, seat.user)
    losing.return_what_was_stolen(quest)
    quest.steps.all().delete()
    expedition = Expedition(quest, seat)
    losing.wipe(expedition)
    steps.follow_up(expedition)
