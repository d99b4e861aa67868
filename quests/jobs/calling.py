"""This module lets a run's party call for a DM, who steps in and out. Its writes need the quest's lock."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Notice, User
from accounts.notices.sending import notify
from combat import control
from quests.exploring import overruling, steps
from quests.locking import locked_quest
from quests.models import Quest
from rules.refusal import Refusal, refuse_if
from tables import absence, log

QUIET = timedelta(hours=1)  # after a call, before the DMs are told of the same party's next


def _link(quest: Quest) -> str:
    return reverse("step_in", args=[quest.pk])


def _may_come(quest: Quest) -> QuerySet[User]:
    """Returns the DMs who have never had a hero in this run."""
    return User.objects.dms().exclude(pk__in=quest.members.values("player")).exclude(pk__in=quest.departed.all())


def _set_called(quest: Quest, is_called: bool) -> None:
    quest.run.called_at = timezone.now() if is_called else None
    quest.run.save(update_fields=["called_at"])
    if not is_called:
        Notice.objects.filter(user__in=User.objects.dms(), link=_link(quest)).update(read=True)


def call(quest: Quest) -> None:
    if quest.table.has_a_dm or quest.run.called_at:
        return
    if not (dms := list(_may_come(quest))):
        raise Refusal("This site has no DM who could come: a DM cannot step in where they play a hero.")
    _set_called(quest, True)
    if not Notice.objects.filter(link=_link(quest), sent_at__gt=timezone.now() - QUIET).exists():
        notify(dms, f"A party in {quest} calls for a DM.", _link(quest))
    log.note(quest.table, "The party calls for a DM. Play goes on meanwhile.")


def call_off(quest: Quest) -> None:
    if quest.run.called_at:
        _set_called(quest, False)
        log.note(quest.table, "The party no longer needs a DM.")


def why_not_step_in(quest: Quest, dm: User) -> str | None:
    if quest.has_ended or not quest.run.called_at:
        return "That party no longer waits for a DM."
    return None if _may_come(quest).contains(dm) else "A DM cannot step in where they have played a hero."


@transaction.atomic
def step_in(quest: Quest, dm: User) -> None:
    """Seats a DM. The adventure goes on answering until they say otherwise."""
    quest = locked_quest(quest)
    if quest.table.seats.filter(user=dm, is_dm=True).exists():
        return
    refuse_if(why_not_step_in(quest, dm))
    _set_called(quest, False)
    quest.table.seats.create(user=dm, is_dm=True)
    quest.run.dms.add(dm)
    log.note(quest.table, f"{dm} is now the DM.", author=dm)


def step_out(quest: Quest, by: User) -> None:
    """Unseats the DM, at their own word or, once they are away, at a player's. The adventure takes over again."""
    if not (seat := quest.table.seats.filter(is_dm=True).first()):
        return
    if seat.user != by and (wait := absence.until_away(quest.table, seat.user_id, since=quest.posted_at)):
        raise Refusal(f"The DM is still here. Ask them to step out, or try again in {wait}.")
    control.leave_to_the_autopilot(quest.table, seat.user)
    seat.delete()
    quest.steps.all().delete()
    overruling.let_it_answer(quest, answers_itself=True)
    log.note(quest.table, "The DM steps out.")
    steps.carry_on(quest)
