"""This module makes and checks the one-time link that creates the owner's account."""

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Role, User
from rules.refusal import Refusal


def _token() -> str | None:
    # Derived from the secret key, so a restart prints the same link and there is nothing more to store.
    if User.objects.filter(role=Role.OWNER).exists():
        return None
    return salted_hmac("accounts.owner", "link", algorithm="sha256").hexdigest()[:32]


def owner_path() -> str | None:
    token = _token()
    return reverse("create_owner", args=[token]) if token else None


def opens_the_site(token: str) -> bool:
    expected = _token()
    return expected is not None and constant_time_compare(token, expected)


def make_owner(user: User) -> User:
    user.role = Role.OWNER
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Refusal("The owner's account has just been created. Sign in to it.") from None
    return user
