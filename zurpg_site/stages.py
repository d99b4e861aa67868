from combat.models import Practice
from combat.practice.stage import PracticeStage
from common.compiled import Compiled
from quests.stage import QuestStage
from tables.models import Table
from tables.protocols import Stage

_practice = Compiled(lambda table: Practice.objects.filter(table=table))


def stage_for(table: Table) -> Stage:
    if practice := _practice.first(table.pk):
        practice.table = table
        return PracticeStage(practice)
    return QuestStage(table)
