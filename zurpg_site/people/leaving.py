"""This module bans someone, takes away the role of DM, and deletes an account."""

import logging
from contextlib import suppress

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Receipt, Role, User, name_key, new_token
from accounts.reserved_names import FORMER_PLAYER
from accounts.signing_in import lift_lockout
from characters import portraits
from characters.models import Claim, Status, Version
from combat.models import Combatant, Practice
from combat.practice import arena
from quests import party
from quests.jobs import calling, leading
from quests.locking import locked_quest
from quests.models import Application, Hunt, Member, Notebook, Quest
from rules.refusal import Refusal
from rules.words import listed
from tables import log, message_deletion
from tables.models import Line, Table
from zurpg_site.people.erasing import erase_words, tables_with_copies
from zurpg_site.people.erasing_adventures import delete_adventures
from zurpg_site.people.renaming import Renaming, tables_naming

logger = logging.getLogger(__name__)


def _sign_out_everywhere(user: User) -> None:
    live = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    Session.objects.filter(
        pk__in=[each.pk for each in live if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    ).delete()


def wake_tables_of(user: User) -> None:
    """Wakes the user's tables, so that a page which may no longer see its table is told at once."""
    for table_id in user.seats.values_list("table", flat=True):
        log.wake(table_id)


def _runs_of(user: User) -> QuerySet[Quest]:
    """Returns the jobs' runs at which the user sits, in the order in which tables are locked."""
    return Quest.objects.unfinished().of(user).exclude(job=None).order_by("table")


def _give_way(run: Quest, user: User) -> None:
    """Takes a banned user out of a run, which has no DM to do it. One that they play alone waits for them."""
    if not (member := run.members.filter(player=user).first()):
        calling.step_out(run, user)
    elif run.members.count() > 1:
        party.leave(run, member.character, by=user)
    else:
        leading.set_seats_open(run, user.pk, False)
        calling.call_off(run)


@transaction.atomic
def demote(dm: User) -> None:
    """Makes a DM a player. They keep their own quests and jobs, and leave the runs that they stepped into."""
    User.objects.filter(pk=dm.pk).update(role=Role.PLAYER)
    for run in _runs_of(dm).filter(run__dms=dm):
        with suppress(Refusal):  # it has just ended
            calling.step_out(locked_quest(run), dm)


@transaction.atomic
def set_banned(user: User, banned: bool) -> None:
    """Bans a user, or lifts the ban. On a DM's quest their hero keeps its place, to be played or taken out."""
    User.objects.members().filter(pk=user.pk).exclude(role=Role.OWNER).update(is_active=not banned)
    if banned:
        _sign_out_everywhere(user)
        Application.objects.filter(player=user).delete()
        arena.pass_on(Practice.objects.filter(host=user))
        for run in _runs_of(user):
            with suppress(Refusal):  # it has just ended
                _give_way(locked_quest(run), user)
    else:
        party.seat_later(Application.objects.filter(quest__dm=user))
    wake_tables_of(user)
    logger.info("User %s is %s.", user.pk, "banned" if banned else "no longer banned")


def why_not_delete(user: User) -> str | None:
    if user.is_owner:
        return "You own this site. Hand it to someone else first, on their page under People."
    if running := Quest.objects.unfinished().filter(dm=user):
        return f"You are the DM of {listed(map(str, running))}. Pass each one on, or end it, first."
    return None


def _leave_play(user: User) -> None:
    for member in Member.objects.filter(player=user, quest__in=Quest.objects.unfinished()):
        party.leave(member.quest, member.character, by=user)
    for quest in Quest.objects.of(user):
        party.stop_watching(quest, user)
    for quest in _runs_of(user):
        calling.step_out(quest, user)
    Application.objects.filter(player=user).delete()
    Hunt.objects.filter(hunter__owner=user, paid=None).delete()


def _leave_practices(user: User) -> None:
    """Takes the user out of their practices.

    Those that nobody else has joined go. The rest stay for the friends.
    """
    arena.discard(Practice.objects.filter(host=user).solitary())
    for practice in Practice.objects.filter(sparrers__user=user):
        arena.answer(practice, user, None)


def _retire_characters(user: User) -> None:
    Version.objects.open().filter(proposal__character__owner=user).update(status=Status.DECLINED)
    Claim.objects.filter(character__owner=user).delete()
    for character in user.characters.exclude(portrait=""):
        portraits.set_portrait(character, None)
    user.characters.update(retired=True, description="", other_bonuses="", imported_from="")


def _tables_of(user: User) -> set[int]:
    """Finds every table where the user has been."""
    traces = [
        user.seats.values_list("table", flat=True),
        Line.objects.filter(author=user).order_by().values_list("table", flat=True).distinct(),
        Combatant.objects.filter(player=user).values_list("battle__table", flat=True),
        Practice.objects.filter(sparrers__user=user).values_list("table", flat=True),
        Quest.objects.filter(dm=user).values_list("table", flat=True),
        Quest.objects.filter(run__dms=user).values_list("table", flat=True),
    ]
    return tables_naming(user.username).union(*traces)


@transaction.atomic
def delete_account(user: User, *, with_words: bool) -> None:
    """Deletes an account, and with `with_words` all that its user typed.

    The row stays, with nothing of the person in it, because others' logs and ledgers point to it.
    """
    user = User.objects.locked(user)
    # Before the renaming, which makes whoever holds one of them, and writes of this user, wait.
    visited = _tables_of(user)
    reached = visited | tables_with_copies(user) if with_words else visited
    list(Table.objects.select_for_update().filter(pk__in=reached).order_by("id").values_list("pk"))
    if reason := why_not_delete(user):
        raise Refusal(reason)
    lift_lockout(user)
    name, user.username = user.username, f"{FORMER_PLAYER} {user.pk}"
    if User.objects.filter(name_key=name_key(user.username)).exists():
        user.username = f"{FORMER_PLAYER} {new_token()[:8]}"
    user.role, user.email, user.time_zone, user.calendar_token = Role.PLAYER, "", "UTC", new_token()
    user.is_active, user.is_deleted, user.last_login = False, True, None
    user.set_unusable_password()
    user.save()
    user.notices.all().delete()
    Renaming(user, name, visited).everywhere()
    if with_words:
        message_deletion.delete_all(user)
        erase_words(user, reached)
    delete_adventures(user, shared_too=with_words)
    Notebook.objects.filter(player=user).delete()
    _leave_play(user)
    _leave_practices(user)
    _retire_characters(user)
    _sign_out_everywhere(user)
    # Receipts are not kept by user, and any may quote one. A form that is sent again still counts once.
    Receipt.objects.exclude(message="", made="").update(message="", made="")
    logger.info("User %s deleted their account.", user.pk)
