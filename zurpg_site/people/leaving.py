import logging

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import Role, User, name_key, new_token
from accounts.signing_in import lift_lockout
from characters import portraits
from characters.models import Claim, Status, Version
from combat.models import Practice
from combat.practice import arena
from quests import party
from quests.models import Application, Hunt, Member, Quest
from rules.refusal import Refusal
from rules.words import listed
from tables import log, unsaying

logger = logging.getLogger(__name__)


def _sign_out_everywhere(user: User) -> None:
    live = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    Session.objects.filter(
        pk__in=[each.pk for each in live if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    ).delete()


@transaction.atomic
def set_banned(user: User, banned: bool) -> None:
    """Their characters keep their places, for each DM to play or to take out."""
    User.objects.members().filter(pk=user.pk).exclude(role=Role.OWNER).update(is_active=not banned)
    if banned:
        _sign_out_everywhere(user)
        Application.objects.filter(player=user).delete()
    for table_id in user.seats.values_list("table", flat=True):
        log.wake(table_id)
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
    Application.objects.filter(player=user).delete()
    Hunt.objects.filter(hunter__owner=user, paid=None).delete()
    for practice in Practice.objects.filter(sparrers__user=user).exclude(host=user):
        arena.answer(practice, user, None)
    arena.discard(Practice.objects.filter(host=user))


def _retire_characters(user: User) -> None:
    Version.objects.open().filter(proposal__character__owner=user).update(status=Status.DECLINED)
    Claim.objects.filter(character__owner=user).delete()
    for character in user.characters.exclude(portrait=""):
        portraits.set_portrait(character, None)
    user.characters.update(retired=True, description="", other_bonuses="", imported_from="")


@transaction.atomic
def delete_account(user: User, *, with_words: bool) -> None:
    """The row stays, with nothing of the person in it, because others' logs and ledgers point to it."""
    user = User.objects.locked(user)
    # Before the renaming, which makes whoever holds one of them, and writes of this user, wait.
    for table_id in unsaying.tables_of(user):
        log.locked_table(table_id)
    if reason := why_not_delete(user):
        raise Refusal(reason)
    lift_lockout(user)
    name, user.username = user.username, f"Former player {user.pk}"
    if User.objects.filter(name_key=name_key(user.username)).exists():
        user.username = f"Former player {new_token()[:8]}"
    user.role, user.email, user.time_zone, user.calendar_token = Role.PLAYER, "", "UTC", new_token()
    user.is_active, user.is_deleted, user.last_login = False, True, None
    user.set_unusable_password()
    user.save()
    _leave_play(user)
    _retire_characters(user)
    unsaying.forget(user, name, with_words=with_words)
    user.notices.all().delete()
    logger.info("User %s deleted their account.", user.pk)
