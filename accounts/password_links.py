"""This module makes the one-time link for a forgotten password, which comes by email or from the site's owner."""

from django.contrib.auth.tokens import default_token_generator
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts import rate_limits
from accounts.models import User, name_key
from accounts.notices import mail
from rules.refusal import Refusal
from rules.words import folded

LINKS_AN_HOUR = 3


def reset_path(user: User) -> str:
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[who, default_token_generator.make_token(user)])


def send_reset_link(name_or_address: str) -> None:
    """Emails a password link to each active account with this name or address.

    The limit goes by what was typed and not by account, so that nobody learns who has an address here.
    """
    if rate_limits.is_too_often(f"reset:{folded(name_or_address)}", LINKS_AN_HOUR, 3600):
        raise Refusal(
            f"That has been asked for {LINKS_AN_HOUR} times this hour, so nothing more was sent. "
            "Look for an earlier email, or try later."
        )
    meant = Q(name_key=name_key(name_or_address)) | Q(email__iexact=name_or_address)
    for user in User.objects.filter(meant, is_active=True).exclude(email=""):
        text = f"Follow this link within three days to choose a new password for {user}."
        mail.send(user.email, text, reset_path(user), "If you did not ask, ignore this.")
