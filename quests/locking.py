"""These helpers take a quest's lock, which is its table's, before it is changed."""

from quests.models import Quest
from rules.refusal import Refusal
from tables.log import locked_table


def locked_quest(quest: Quest) -> Quest:
    """Locks the quest's table and returns a fresh copy of the quest, or refuses if it has ended.

    Under the lock, two people cannot take one seat, nor a DM pay twice.
    """
    locked_table(quest.table_id)
    quest = Quest.objects.select_related("table", "dm").get(pk=quest.pk)
    if quest.has_ended:
        raise Refusal(f"This quest has already been {quest.status}.")
    return quest


def refuse_in_battle(quest: Quest) -> None:
    if quest.table.battles.open().exists():
        raise Refusal("A battle is still open at the table. End and close it first.")


def between_battles(quest: Quest) -> Quest:
    quest = locked_quest(quest)
    refuse_in_battle(quest)
    if not quest.table.in_play:
        raise Refusal("No session is open. Play goes on from here when the DM opens the next one.")
    return quest
