"""A user's email address. Notices go to it only once its reader has followed a link."""

from datetime import timedelta

from django.core import signing
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts import mail
from accounts.models import User
from rules.refusal import Refusal

BETWEEN_REQUESTS = timedelta(minutes=10)
LINK_LASTS = timedelta(days=3)
_SALT = "accounts.addresses"


def may_be_written_to(user: User) -> bool:
    """Claims the one link that a user can be sent at a time."""
    now = timezone.now()
    may_ask = Q(email_asked_at=None) | Q(email_asked_at__lte=now - BETWEEN_REQUESTS)
    return bool(User.objects.filter(may_ask, pk=user.pk).update(email_asked_at=now))


def ask_to_confirm(user: User, address: str) -> None:
    if not may_be_written_to(user):
        raise Refusal("A link was sent less than ten minutes ago. Look for it, or wait before asking again.")
    link = reverse("confirm_email", args=[signing.dumps([user.pk, address], salt=_SALT)])
    mail.send(address, "Follow this link to get your notices by email.", link, "If you did not ask, ignore this.")


def confirm(user: User, token: str) -> None:
    try:
        user_id, address = signing.loads(token, salt=_SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        raise Refusal("That link is damaged, or more than three days old. Ask for a new one.") from None
    if user_id != user.pk:
        raise Refusal("That link is for another account.")
    User.objects.filter(pk=user.pk).update(email=address, email_asked_at=None)
