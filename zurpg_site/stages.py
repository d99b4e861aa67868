from combat.models import Practice
from combat.practice.stage import PracticeStage
from quests.stage import QuestStage
from tables.models import Table
from tables.protocols import Stage


def stage_for(table: Table) -> Stage:
    practice = Practice.objects.filter(table=table).select_related("table").first()
    return PracticeStage(practice) if practice else QuestStage(table)
