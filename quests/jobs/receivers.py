"""This module keeps a run in order as heroes join and leave it."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from quests import party
from quests.exploring import steps
from quests.jobs import companions, finishing, leading, losing
from quests.models import Quest


@receiver(party.changed)
def _follow_the_party(quest: Quest, by: User, **_: Any) -> None:
    if not quest.job_id:
        return
    if not (first := quest.members.first()):
        finishing.give_up(quest, by)
        return
    if not quest.members.filter(player=quest.run.leader_id).exists():
        leading.pass_to(quest, first)
    companions.fill_seats(quest)
    losing.return_what_was_stolen(quest)  # from one who has left a battle that the rest may never finish
    steps.carry_on(quest)
