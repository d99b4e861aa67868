"""This module sets and removes a user's email address.

It counts once its reader has followed a link, and the old one hears of a change.
"""

from datetime import timedelta

from django.core import signing
from django.db.models import F
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts import rate_limits
from accounts.models import User
from accounts.notices import mail
from rules.refusal import Refusal

LINKS_AN_HOUR = 6  # enough to mend a typing mistake, and too few to pester a stranger
LINK_LASTS = timedelta(days=3)
_SALT = "accounts.addresses.confirm"  # links that are already sent were signed with it


def warn(user: User, text: str) -> None:
    """Tells the user of a change to the account itself. Stopping the emails does not stop these."""
    mail.send(user.email, text, reverse("account"), "If that was not you, tell the site's owner at once.")


def _password_mark(user: User) -> str:
    return salted_hmac(_SALT, user.password, algorithm="sha256").hexdigest()[:16]


def ask_to_confirm(user: User, address: str) -> None:
    if address == user.email:
        raise Refusal("That is your address already.")
    if rate_limits.is_too_often(f"confirm:{user.pk}", LINKS_AN_HOUR, 3600):
        raise Refusal(f"You have asked for {LINKS_AN_HOUR} links this hour, so no more was sent. Try later.")
    token = signing.dumps([user.pk, address, user.email_version, _password_mark(user)], salt=_SALT)
    link = reverse("confirm_email", args=[token])

    def tell_of_failure() -> None:
        text = f"The link could not be sent to {address}. Check the address, and ask again."
        user.notices.create(text=text, link=reverse("account"))

    text, footer = "Follow this link to get your notices by email.", "If you did not ask, ignore this."
    mail.send(address, text, link, footer, if_undelivered=tell_of_failure)


def _replace(user: User, address: str) -> None:
    """Sets the address, which ends every link sent before: a password link is signed with the address too."""
    User.objects.filter(pk=user.pk).update(email=address, wants_email=True, email_version=F("email_version") + 1)


def confirm(user: User, token: str) -> None:
    try:
        user_id, address, version, password_mark = signing.loads(token, salt=_SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        raise Refusal("That link is damaged, or more than three days old. Ask for a new one.") from None
    user = User.objects.locked(user)
    if user_id != user.pk:
        raise Refusal("That link is for another account.")
    if address == user.email:
        raise Refusal("That address is confirmed already, so nothing has changed.")
    if version != user.email_version:
        raise Refusal("That link has been used, or your address has changed since it was sent. Ask for a new one.")
    if password_mark != _password_mark(user):
        raise Refusal("Your password has changed since that link was sent. Ask for a new one.")
    warn(user, f"The email address of {user} is now {address}. Nothing more will come to this one.")
    _replace(user, address)


def remove(user: User) -> None:
    user = User.objects.locked(user)
    warn(user, f"This email address was removed from the account of {user}. Nothing more will come to it.")
    _replace(user, "")
