"""This module marks the DMs' quests on the board that one reader can start right now."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from characters.models import Character
from quests.models import Admission, Application, Member, Quest, Status
from quests.models.postings import QuestQuerySet
from quests.per_game import GAME_QUESTS

SOON = timedelta(hours=1)


def _has_a_seat_for(quest: Any, free_heroes: Sequence[Character]) -> bool:
    if quest.has_applied or quest.has_departed or quest.seats_left < 1:
        return False
    part = GAME_QUESTS[quest.game]
    return any(hero.game == quest.game and not part.why_not_admit(quest, hero) for hero in free_heroes)


def _mark(quest: Any, user: User, free_heroes: Sequence[Character]) -> str:
    has_a_party = quest.seats_left < quest.party_size
    if quest.dm_id == user.pk:
        if quest.table.in_play:
            return "Your table is open"
        return "Your party is ready" if has_a_party else ""
    if quest.is_member:
        return "Your table is open" if quest.table.in_play else "You play within the hour"
    if not _has_a_seat_for(quest, free_heroes):
        return ""
    when = "Playing now" if quest.table.in_play else "Within the hour"
    needs_no_leave = quest.admission == Admission.OPEN and quest.status == Status.POSTED
    return f"{when}: {'take' if needs_no_leave else 'ask for'} a seat"


def marks_for(user: User, quests: QuestQuerySet) -> dict[int, str]:
    """Returns the words of each mark, by the quest's id.

    A quest is marked if a session is open or due within the hour, and the reader is in its party or has a free
    hero for a free seat. A DM's own is also marked once its first party is full.
    """
    is_gathered = Q(dm=user, status=Status.POSTED, seats_left=0)
    departures = Quest.departed.through.objects.filter(quest=OuterRef("pk"), user=user)
    starting = (
        quests.posted_by_dms()
        .on_the_board()
        .with_seats_and_dates()
        .filter(Q(table__in_play=True) | Q(next_date__lte=timezone.now() + SOON) | is_gathered)
        .annotate(
            is_member=Exists(Member.objects.filter(quest=OuterRef("pk"), player=user)),
            has_applied=Exists(Application.objects.filter(quest=OuterRef("pk"), player=user)),
            has_departed=Exists(departures),
        )
    )
    if not starting:
        return {}
    free_heroes = list(user.characters.filter(retired=False, quest_id__isnull=True).with_sheets())
    return {quest.pk: mark for quest in starting if (mark := _mark(quest, user, free_heroes))}
